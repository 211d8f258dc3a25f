import { renderWithState } from '../support/react.js';

const people = ['Ann', 'Ann Lee', 'Bob', 'Cy'].map((name, key) => ({ key, name, team: key % 2 ? 'Red' : 'Blue' }));

export const pages = {
  async table(app) {
    const { Button, Table } = await import('antd');
    return renderWithState(app, '', (value, set) => {
      const onCell = (title) => (person) => ({ onClick: () => set(`${title} ${person.name}`) });
      const columns = [
        { title: 'Name', dataIndex: 'name', fixed: 'left', sorter: true },
        { title: 'Team', dataIndex: 'team', onCell: onCell('Team') },
        { title: 'Note', onCell: onCell('Note'), render: () => '' },
        {
          title: '',
          render: (_, { name }) => name !== 'Ann' && <Button onClick={() => set(`Open ${name}`)}>Open</Button>,
        },
      ];
      return <Table columns={columns} dataSource={people} scroll={{ y: 400 }} footer={() => value} />;
    });
  },
  async cards(app) {
    const { Button, Card } = await import('antd');
    return renderWithState(app, '', (value, set) => (
      <div style={{ display: 'flex' }}>
        {people.map(({ key, name, team }) => (
          <Card
            key={key}
            title={name}
            actions={
              name === 'Cy'
                ? []
                : [
                    <Button key="open" onClick={() => set(name)}>
                      Open
                    </Button>,
                  ]
            }
          >
            {team}
          </Card>
        ))}
        <p>{value}</p>
      </div>
    ));
  },
  async tree(app) {
    const { Tree } = await import('antd');
    const files = (folder) => ['Plan', 'Notes'].map((title) => ({ title, key: `${folder}/${title}` }));
    const treeData = ['Docs', 'Art'].map((title) => ({ title, key: title, children: files(title) }));
    return renderWithState(app, [], (value, set) => (
      <Tree treeData={treeData} defaultExpandAll selectedKeys={value} onSelect={set} />
    ));
  },
};

const click = (name, page, args, model, fails) => ({ name, page, call: ['click', args], model, fails });

export const tasks = [
  click('a button in a row', 'table', { text: 'Open', within: 'Bob' }, 'Open Bob'),
  click('a row with no button', 'table', { text: 'Open', within: 'Ann' }, '', 'not_found'),
  { ...click('an empty cell under a fixed head', 'table', { within: 'Ann', column: 'Note' }, 'Note Ann'), quick: true },
  click('a text that two rows share', 'table', { text: 'Open', within: 'Red' }, '', 'ambiguous_target'),
  click('a button in a card', 'cards', { text: 'Open', within: 'Ann' }, 'Ann'),
  click('a card with no button', 'cards', { text: 'Open', within: 'Cy' }, '', 'not_found'),
  click('the second of two equal nodes', 'tree', { text: 'Plan', nth: 2 }, ['Art/Plan']),
];
