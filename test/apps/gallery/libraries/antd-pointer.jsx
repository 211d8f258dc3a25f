import { renderWithState } from '../support/react.js';

export const pages = {
  async tree(app) {
    const { Tree } = await import('antd');
    const treeData = Array.from({ length: 300 }, (_, n) => ({ key: n + 1, title: `Folder ${n + 1}` }));
    await renderWithState(app, null, () => <Tree height={300} treeData={treeData} />);
    return () => [...app.querySelectorAll('[role=treeitem]')].some(({ textContent }) => textContent === 'Folder 240');
  },
  async splitter(app) {
    const { Splitter } = await import('antd');
    return renderWithState(app, 300, (_, set) => (
      <Splitter style={{ width: 600, height: 200 }} onResizeEnd={([left]) => set(Math.round(left / 10) * 10)}>
        <Splitter.Panel>Files</Splitter.Panel>
        <Splitter.Panel>Preview</Splitter.Panel>
      </Splitter>
    ));
  },
  async menu(app) {
    const { Dropdown } = await import('antd');
    return renderWithState(app, false, (_, set) => (
      <Dropdown menu={{ items: [{ key: 1, label: 'Rename' }] }} onOpenChange={set}>
        <button type="button">Actions</button>
      </Dropdown>
    ));
  },
  async pinned(app) {
    const { Table } = await import('antd');
    const read = await renderWithState(app, null, (_, set) => {
      const columns = ['Name', 'Town', 'Buyer', 'Note', 'Total'].map((title, index) => ({
        title,
        width: 220,
        fixed: index === 0 ? 'left' : undefined,
        render: () => `${title} one`,
        onCell: () => ({ onClick: () => set(title) }),
      }));
      return <Table style={{ width: 600 }} columns={columns} dataSource={[{ key: 1 }]} scroll={{ x: 1100 }} />;
    });
    app.querySelector('table').parentNode.scrollLeft = 500;
    return read;
  },
};

export const tasks = [
  { name: 'a virtual tree is searched', page: 'tree', call: ['scroll', { to_text: 'Folder 240' }], model: true },
  {
    name: 'a splitter is moved',
    page: 'splitter',
    call: ['drag', { fromSelector: '[role=separator]', dx: 100 }],
    model: 400,
  },
  {
    name: 'a hover opens a menu',
    page: 'menu',
    call: ['hover', { text: 'Actions', expectText: 'Rename' }],
    model: true,
  },
  {
    name: 'a cell under a fixed column is clicked',
    page: 'pinned',
    call: ['click', { text: 'Town one' }],
    model: 'Town',
  },
];
