import { checking, choosing, depots, fruits } from '../support/choices.js';
import { renderWithState } from '../support/react.js';

const inField = (label, initial, view) => async (app) => {
  const ui = await import('@headlessui/react');
  return renderWithState(app, initial, (value, onChange) => (
    <ui.Field>
      <style>{'[role=listbox]{background:white;width:220px;min-height:20px;--anchor-max-height:200px}'}</style>
      <ui.Label>{label}</ui.Label> {view(ui, { value, onChange })}
    </ui.Field>
  ));
};

const listbox = (initial) =>
  inField('Fruit', initial, (ui, props) => (
    <ui.Listbox {...props} multiple={Array.isArray(initial)}>
      <ui.ListboxButton>{Array.isArray(initial) ? `${props.value.length} chosen` : props.value}</ui.ListboxButton>
      <ui.ListboxOptions anchor="bottom start">
        {fruits.map((fruit) => (
          <ui.ListboxOption key={fruit} value={fruit}>
            {fruit}
          </ui.ListboxOption>
        ))}
      </ui.ListboxOptions>
    </ui.Listbox>
  ));

export const pages = {
  one: listbox('Apple juice'),
  many: listbox(['Apple', 'Cherry']),
  virtual: inField('Fruit', 'Depot 3', (ui, props) => (
    <ui.Combobox {...props} virtual={{ options: depots }}>
      <ui.ComboboxInput />
      <ui.ComboboxOptions anchor="bottom start">
        {({ option }) => <ui.ComboboxOption value={option}>{option}</ui.ComboboxOption>}
      </ui.ComboboxOptions>
    </ui.Combobox>
  )),
  toggle: inField('All', false, ({ Switch }, { value, onChange }) => (
    <Switch checked={value} onChange={onChange} style={{ width: 44, height: 24 }} />
  )),
};

export const tasks = [
  choosing('an option whose label begins another', 'one', 'Apple'),
  choosing('the exact set, shown as a count', 'many', ['Cherry', 'Banana']),
  choosing('a virtual list that typing opens and does not filter', 'virtual', 'Depot 90'),
  checking('a switch', 'toggle', true),
];
