import { choosing, depots, fruits } from '../support/choices.js';
import { drawSelect } from '../support/select-markup.js';

const page = (labels, chosen, settings) => async (app) => {
  const [{ default: Choices }] = await Promise.all([
    import('choices.js'),
    import('choices.js/public/assets/styles/choices.css'),
  ]);
  const { select, read } = drawSelect(app, labels, chosen);
  new Choices(select, settings);
  return read;
};

export const pages = {
  one: page(fruits, 'Apple juice'),
  long: page(depots, 'Depot 3', { searchEnabled: false }),
  removable: page(fruits, ['Apple juice', 'Cherry'], { removeItemButton: true }),
  empty: page(fruits, []),
  bare: page(fruits, ['Apple', 'Cherry']),
};

export const tasks = [
  choosing('an option whose label begins another', 'one', 'Apple'),
  choosing('a long list with no search', 'long', 'Depot 212'),
  choosing('the exact set, by remove buttons', 'removable', ['Apple', 'Cherry']),
  choosing('the first option, which is lit, in an empty field', 'empty', ['Apple']),
  choosing('the exact set, with no remove buttons', 'bare', ['Banana', 'Cherry']),
];
