import { choosing, depots, fruits } from '../support/choices.js';

function tomSelect(labels, chosen, settings = {}) {
  return async (app) => {
    const [{ default: TomSelect }] = await Promise.all([
      import('tom-select'),
      import('tom-select/dist/css/tom-select.css'),
    ]);
    app.style.cssText = 'width: 420px; margin: 30px';
    app.innerHTML = `<label for="fruit">Fruit</label><select id="fruit" ${Array.isArray(chosen) ? 'multiple' : ''}></select>`;
    const options = labels.map((label) => new Option(label, label, false, [chosen].flat().includes(label)));
    app.lastChild.append(new Option('', ''), ...options);
    const made = new TomSelect(app.lastChild, settings);
    return () => made.getValue();
  };
}

const fetchDepots = (query, give) =>
  setTimeout(() => give(depots.filter((text) => text.includes(query)).map((text) => ({ text, value: text }))), 200);
const withPrice = ({ text }) => `<div><b>${text}</b> <small>€${text.length}.00 a crate</small></div>`;

export const pages = {
  one: tomSelect(fruits, 'Apple juice'),
  capped: tomSelect(depots, 'Depot 3'),
  removable: tomSelect(fruits, ['Apple', 'Cherry'], { plugins: ['remove_button'] }),
  bare: tomSelect(fruits, ['Apple', 'Cherry']),
  boxes: tomSelect(fruits, ['Apple', 'Cherry'], { plugins: ['checkbox_options'] }),
  inner: tomSelect(depots, 'Depot 3', { plugins: ['dropdown_input'] }),
  remote: tomSelect([], '', { load: fetchDepots }),
  priced: tomSelect(fruits, '', { render: { option: withPrice } }),
  creating: tomSelect(fruits, 'Banana', { create: true }),
};

export const tasks = [
  choosing('an option whose label begins another', 'one', 'Apple'),
  choosing('an option past the fifty that are drawn', 'capped', 'Depot 212'),
  choosing('the exact set, by remove buttons', 'removable', ['Cherry', 'Banana']),
  choosing('the exact set, with no remove buttons', 'bare', ['Cherry', 'Banana']),
  choosing('the exact set, by boxes', 'boxes', ['Cherry', 'Banana']),
  choosing('a search field inside the list', 'inner', 'Depot 212'),
  choosing('options that are fetched', 'remote', 'Depot 27'),
  choosing('an option with a second text', 'priced', 'Cherry'),
  choosing('an option that is not there is not made', 'creating', 'Quince', { model: 'Banana', fails: 'not_found' }),
];
