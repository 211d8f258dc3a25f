import { choosing, depots, fruits } from '../support/choices.js';
import { drawSelect } from '../support/select-markup.js';

const page = (labels, chosen, settings) => async (app) => {
  const [{ default: $ }, { default: install }] = await Promise.all([
    import('jquery'),
    import('select2'),
    import('select2/dist/css/select2.css'),
  ]);
  // It still calls these, which jQuery 4 has dropped.
  Object.assign($, { isArray: Array.isArray, trim: (text) => String(text ?? '').trim() });
  install(window, $);
  const { select, read } = drawSelect(app, labels, chosen);
  $(select).select2(settings);
  return read;
};

export const pages = {
  one: page(fruits, 'Apple juice', { allowClear: true, placeholder: 'Choose' }),
  typed: page(depots, 'Depot 3', { minimumInputLength: 3 }),
  many: page(fruits, ['Apple', 'Cherry']),
};

export const tasks = [
  choosing('an option whose label begins another', 'one', 'Apple'),
  choosing('a list that is empty until it is searched', 'typed', 'Depot 21'),
  choosing('the exact set', 'many', ['Banana', 'Cherry']),
];
