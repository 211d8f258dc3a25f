import { checking, choosing, depots, fruits } from '../support/choices.js';

const options = (labels) => labels.map((label) => ({ label, value: label }));
const places = [
  { label: 'Asia', value: 'asia', children: [{ label: 'Japan', value: 'jp', children: options(['Nara', 'Osaka']) }] },
  { label: 'Europe', value: 'eu', children: [{ label: 'Wales', value: 'wls', children: options(['Bangor']) }] },
];

/** `view` gets the library, Vue's `h` and the props that bind the model. */
const inForm = (label, initial, view) => async (app) => {
  const [el, { createApp, h, ref }] = await Promise.all([
    import('element-plus'),
    import('vue'),
    import('element-plus/dist/index.css'),
  ]);
  const value = ref(initial);
  const update = (next) => {
    value.value = next;
  };
  const field = () => view(el, h, { modelValue: value.value, 'onUpdate:modelValue': update });
  const form = () => h(el.ElForm, { style: 'width: 460px; margin: 30px' }, () => h(el.ElFormItem, { label }, field));
  createApp(form).mount(app);
  return () => JSON.parse(JSON.stringify(value.value));
};

const select = (initial, more) =>
  inForm('Fruit', initial, ({ ElSelect, ElOption }, h, props) =>
    h(ElSelect, { ...props, ...more }, () => options(fruits).map((option) => h(ElOption, option))),
  );

export const pages = {
  one: select('Apple juice'),
  many: select(['Apple', 'Cherry'], { multiple: true }),
  filtered: select('', { filterable: true }),
  virtual: inForm('Fruit', 'Depot 3', ({ ElSelectV2 }, h, props) =>
    h(ElSelectV2, { ...props, options: options(depots) }),
  ),
  cascade: inForm('Fruit', [], ({ ElCascader }, h, props) => h(ElCascader, { ...props, options: places })),
  slider: inForm('Zoom', 10, ({ ElSlider }, h, props) => h(ElSlider, { ...props, step: 5 })),
  number: inForm('Guests', 3, ({ ElInputNumber }, h, props) => h(ElInputNumber, { ...props, min: 1, max: 20 })),
  date: inForm('Due', '2027-01-05', ({ ElDatePicker }, h, props) =>
    h(ElDatePicker, { ...props, valueFormat: 'YYYY-MM-DD' }),
  ),
  picked: inForm('Due', '2027-01-05', ({ ElDatePicker }, h, props) =>
    h(ElDatePicker, { ...props, valueFormat: 'YYYY-MM-DD', editable: false }),
  ),
  rate: inForm('Stars', 1, ({ ElRate }, h, props) => h(ElRate, props)),
  toggle: inForm('All', false, ({ ElSwitch }, h, props) => h(ElSwitch, props)),
  mixed: inForm('', 'mixed', ({ ElCheckbox }, h, props) =>
    h(ElCheckbox, {
      ...props,
      label: 'All',
      modelValue: props.modelValue === true,
      indeterminate: props.modelValue === 'mixed',
    }),
  ),
};

const typing = (name, page, label, text, model) => ({ name, page, call: ['type', { label, text }], model });

export const tasks = [
  choosing('an option whose label begins another', 'one', 'Apple'),
  choosing('the exact set of tags', 'many', ['Cherry', 'Banana']),
  choosing('a filtered list', 'filtered', 'Damson'),
  choosing('a virtual list', 'virtual', 'Depot 212'),
  choosing('a cascade', 'cascade', 'Asia > Japan > Osaka', { model: ['asia', 'jp', 'Osaka'] }),
  typing('a slider', 'slider', 'Zoom', '65', 65),
  typing('a number', 'number', 'Guests', '12', 12),
  typing('a date', 'date', 'Due', '2027-03-14', '2027-03-14'),
  typing('a date years back that can only be picked', 'picked', 'Due', '2019-11-01', '2019-11-01'),
  typing('a rating', 'rate', 'Stars', '4', 4),
  checking('a switch', 'toggle', true),
  checking('a mixed box is cleared', 'mixed', false),
];
