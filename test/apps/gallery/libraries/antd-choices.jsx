import { checking, choosing, depots, fruits } from '../support/choices.js';
import { renderWithState } from '../support/react.js';

const options = (labels) => labels.map((label) => ({ label, value: label }));
const inForm = (initial, field) => async (app) => {
  const antd = await import('antd');
  return renderWithState(app, initial, (value, onChange) => (
    <antd.Form layout="vertical" style={{ width: 420 }}>
      <antd.Form.Item label="Fruit" htmlFor="fruit">
        {field(antd, { id: 'fruit', value, onChange })}
      </antd.Form.Item>
    </antd.Form>
  ));
};
const places = [
  { label: 'Asia', value: 'asia', children: [{ label: 'Japan', value: 'jp', children: options(['Nara', 'Osaka']) }] },
  { label: 'Europe', value: 'eu', children: [{ label: 'Wales', value: 'wls', children: options(['Bangor']) }] },
];

export const pages = {
  one: inForm('Apple juice', ({ Select }, props) => <Select {...props} options={options(fruits)} />),
  virtual: inForm('Depot 150', ({ Select }, props) => <Select {...props} options={options(depots)} />),
  searched: inForm(undefined, ({ Select }, props) => <Select {...props} showSearch options={options(depots)} />),
  many: inForm(['Apple', 'Cherry'], ({ Select }, props) => (
    <Select {...props} mode="multiple" options={options(fruits)} />
  )),
  summed: inForm(['Apple', 'Cherry', 'Damson'], ({ Select }, props) => (
    <Select {...props} mode="multiple" maxTagCount={1} options={options(fruits)} />
  )),
  cascade: inForm([], ({ Cascader }, props) => <Cascader {...props} options={places} />),
  tree: inForm(undefined, ({ TreeSelect }, props) => <TreeSelect {...props} showSearch treeData={places} />),
  async modal(app) {
    const { Modal, Select } = await import('antd');
    return renderWithState(app, { open: true, fruit: [] }, (state, set) => (
      <Modal open={state.open} title="Order" onCancel={() => set({ ...state, open: false })}>
        <Select
          aria-label="Fruit"
          mode="multiple"
          style={{ width: 300 }}
          options={options(fruits)}
          value={state.fruit}
          onChange={(fruit) => set({ ...state, fruit })}
        />
      </Modal>
    ));
  },
  async mixed(app) {
    const { Checkbox } = await import('antd');
    return renderWithState(app, 'mixed', (value, set) => (
      <Checkbox
        indeterminate={value === 'mixed'}
        checked={value === true}
        onChange={({ target }) => set(target.checked)}
      >
        All
      </Checkbox>
    ));
  },
};

export const tasks = [
  choosing('an option whose label begins another', 'one', 'Apple', { quick: true }),
  choosing('an option that is not there', 'one', 'Quince', { model: 'Apple juice', fails: 'not_found' }),
  choosing('a virtual list, below', 'virtual', 'Depot 190'),
  choosing('a virtual list, above', 'virtual', 'Depot 12'),
  choosing('a searched list', 'searched', 'Depot 27'),
  choosing('the exact set of chips', 'many', ['Cherry', 'Banana'], { quick: true }),
  choosing('one more chip', 'many', 'Damson', { model: ['Apple', 'Cherry', 'Damson'] }),
  choosing('the exact set, where chips are summed up', 'summed', ['Apple', 'Banana']),
  choosing('a cascade', 'cascade', 'Asia > Japan > Osaka', { model: ['asia', 'jp', 'Osaka'] }),
  choosing('a leaf of a tree', 'tree', 'Bangor'),
  choosing('a list in a modal, which stays open', 'modal', ['Banana'], { model: { open: true, fruit: ['Banana'] } }),
  checking('a mixed box is cleared', 'mixed', false),
];
