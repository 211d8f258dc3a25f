import { checking, choosing, depots, fruits } from '../support/choices.js';

const page = (name, initial, props) => async (app) => {
  window.process = { env: {} };
  const [{ createVuetify }, components, { aliases, mdi }, { createApp, h, ref }] = await Promise.all([
    import('vuetify'),
    import('vuetify/components'),
    import('vuetify/iconsets/mdi-svg'),
    import('vue'),
    import('vuetify/styles'),
  ]);
  const value = ref(initial);
  const update = (next) => {
    value.value = next;
  };
  const field = () => h(components[name], { ...props, modelValue: value.value, 'onUpdate:modelValue': update });
  createApp(() => h(components.VApp, () => h('div', { style: 'width: 420px; margin: 30px' }, field())))
    .use(createVuetify({ icons: { aliases, sets: { mdi } } }))
    .mount(app);
  return () => JSON.parse(JSON.stringify(value.value));
};

const list = { label: 'Fruit', items: fruits };

export const pages = {
  one: page('VSelect', 'Apple juice', list),
  virtual: page('VSelect', 'Depot 3', { ...list, items: depots }),
  many: page('VSelect', ['Apple', 'Cherry'], { ...list, multiple: true }),
  searched: page('VAutocomplete', 'Depot 3', { ...list, items: depots }),
  chips: page('VAutocomplete', ['Apple', 'Cherry'], { ...list, multiple: true, chips: true, closableChips: true }),
  slider: page('VSlider', 10, { label: 'Zoom', step: 5 }),
  range: page('VRangeSlider', [50, 70], { step: 1 }),
  number: page('VNumberInput', 3, { label: 'Guests' }),
  code: page('VOtpInput', '111111'),
  toggle: page('VSwitch', false, { label: 'All' }),
};

const typing = (name, page, args, model) => ({ name, page, call: ['type', args], model });

export const tasks = [
  choosing('an option whose label begins another', 'one', 'Apple'),
  choosing('a virtual list', 'virtual', 'Depot 212'),
  choosing('the exact set', 'many', ['Cherry', 'Banana']),
  choosing('a searched list', 'searched', 'Depot 21'),
  choosing('the exact set of chips', 'chips', ['Cherry', 'Banana']),
  typing('a slider', 'slider', { label: 'Zoom', text: '65' }, 65),
  typing('both thumbs', 'range', { selector: '#app', text: '5, 25' }, [5, 25]),
  typing('a number', 'number', { label: 'Guests', text: '12' }, 12),
  typing('a second code', 'code', { selector: '#app', text: '480913' }, '480913'),
  checking('a switch', 'toggle', true),
];
