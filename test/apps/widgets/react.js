import { createElement as h, useState } from 'react';
import { createRoot } from 'react-dom/client';
import Select from 'react-select';

const flavours = ['Vanilla bean', 'Vanilla', 'Chocolate', 'Pistachio'].map((label) => ({
  label,
  value: label.toLowerCase(),
}));

function App() {
  const [state, setState] = useState({ name: 'old', day: '', size: 's', agreed: false, rows: ['Ann', 'Bob', 'Cy'] });
  const set = (key, value) => setState((before) => ({ ...before, [key]: value }));
  const field = (label, tag, key, props, ...children) => {
    const property = props?.type === 'checkbox' ? 'checked' : 'value';
    const onChange = ({ target }) => set(key, target[property]);
    return h('label', null, label, h(tag, { ...props, [property]: state[key], onChange }, ...children));
  };
  const archive = (index) => set('rows', state.rows.toSpliced(index, 1));
  window.model = () => state;

  return h(
    'main',
    null,
    field('Name', 'input', 'name'),
    field('Day', 'input', 'day', { type: 'date' }),
    field('Size', 'select', 'size', null, h('option', { value: 's' }, 'Small'), h('option', { value: 'l' }, 'Large')),
    field('Agreed', 'input', 'agreed', { type: 'checkbox' }),
    h('input', { 'aria-label': 'Frozen', value: 'fixed', onChange: () => undefined }),
    h(Select, {
      'aria-label': 'Flavour',
      options: flavours,
      menuPortalTarget: document.body,
      onChange: ({ value }) => set('flavour', value),
    }),
    h(Select, {
      'aria-label': 'Toppings',
      options: flavours,
      isMulti: true,
      onChange: (chosen) =>
        set(
          'toppings',
          chosen.map(({ value }) => value),
        ),
    }),
    // Keyed by position, so that React hands each row's nodes on to the next row.
    h(
      'ul',
      null,
      state.rows.map((row, key) =>
        h('li', { key }, row, h('button', { type: 'button', onClick: () => archive(key) }, 'Archive')),
      ),
    ),
  );
}

createRoot(document.getElementById('app')).render(h(App));
