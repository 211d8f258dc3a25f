import { checking, choosing, fruits } from '../support/choices.js';
import { renderWithState } from '../support/react.js';

const inField = (label, initial, view) => async (app) => {
  const ui = await import('@fluentui/react-components');
  app.style.cssText = 'width: 420px; margin: 30px';
  return renderWithState(app, initial, (value, set) => (
    <ui.FluentProvider theme={ui.webLightTheme}>
      <ui.Field label={label}>{view(ui, value, set)}</ui.Field>
    </ui.FluentProvider>
  ));
};

const list = (kind, initial) =>
  inField('Fruit', initial, ({ Option, [kind]: List }, value, set) => {
    const many = Array.isArray(initial);
    return (
      <List
        multiselect={many}
        defaultSelectedOptions={[initial].flat()}
        {...(kind === 'Dropdown' ? { value: [value].flat().join(', ') } : !many && { defaultValue: initial })}
        onOptionSelect={(_, { selectedOptions }) => set(many ? selectedOptions : selectedOptions[0])}
      >
        {fruits.map((fruit) => (
          <Option key={fruit}>{fruit}</Option>
        ))}
      </List>
    );
  });

export const pages = {
  one: list('Dropdown', 'Apple juice'),
  many: list('Dropdown', ['Apple', 'Cherry']),
  combo: list('Combobox', 'Banana'),
  comboMany: list('Combobox', ['Apple', 'Cherry']),
  tags: inField('Fruit', ['Apple', 'Cherry'], (ui, value, set) => (
    <ui.TagPicker selectedOptions={value} onOptionSelect={(_, { selectedOptions }) => set(selectedOptions)}>
      <ui.TagPickerControl>
        <ui.TagPickerGroup aria-label="Chosen">
          {value.map((fruit) => (
            <ui.Tag key={fruit} value={fruit}>
              {fruit}
            </ui.Tag>
          ))}
        </ui.TagPickerGroup>
        <ui.TagPickerInput />
      </ui.TagPickerControl>
      <ui.TagPickerList>
        {fruits
          .filter((fruit) => !value.includes(fruit))
          .map((fruit) => (
            <ui.TagPickerOption key={fruit} value={fruit}>
              {fruit}
            </ui.TagPickerOption>
          ))}
      </ui.TagPickerList>
    </ui.TagPicker>
  )),
  slider: inField('Zoom', 10, ({ Slider }, value, set) => (
    <Slider step={5} value={value} onChange={(_, data) => set(data.value)} />
  )),
  number: inField('Guests', 3, ({ SpinButton }, value, set) => (
    <SpinButton min={1} max={20} value={value} onChange={(_, data) => set(data.value ?? Number(data.displayValue))} />
  )),
  mixed: inField(undefined, 'mixed', ({ Checkbox }, value, set) => (
    <Checkbox label="All" checked={value} onChange={(_, { checked }) => set(checked)} />
  )),
  radios: inField('Fruit', 'Apple', ({ Radio, RadioGroup }, value, set) => (
    <RadioGroup value={value} onChange={(_, data) => set(data.value)}>
      {fruits.map((fruit) => (
        <Radio key={fruit} value={fruit} label={fruit} />
      ))}
    </RadioGroup>
  )),
  menu: inField(undefined, [], (ui, value, set) => (
    <ui.Menu checkedValues={{ fruit: value }} onCheckedValueChange={(_, { checkedItems }) => set(checkedItems)}>
      <ui.MenuTrigger>
        <ui.MenuButton>Fruit</ui.MenuButton>
      </ui.MenuTrigger>
      <ui.MenuPopover>
        <ui.MenuList>
          {fruits.map((fruit) => (
            <ui.MenuItemCheckbox key={fruit} name="fruit" value={fruit}>
              {fruit}
            </ui.MenuItemCheckbox>
          ))}
        </ui.MenuList>
      </ui.MenuPopover>
    </ui.Menu>
  )),
};

export const tasks = [
  choosing('an option whose label begins another', 'one', 'Apple'),
  choosing('the exact set in a dropdown', 'many', ['Cherry', 'Banana']),
  choosing('a combobox that holds another choice', 'combo', 'Damson'),
  choosing('the exact set in a combobox that does not show it', 'comboMany', ['Cherry', 'Banana']),
  choosing('the exact set of tags', 'tags', ['Cherry', 'Banana']),
  choosing('a group of radio buttons', 'radios', 'Cherry'),
  choosing('a menu of boxes', 'menu', ['Banana', 'Damson'], {
    call: ['select', { text: 'Fruit', values: ['Banana', 'Damson'] }],
  }),
  { name: 'a slider', page: 'slider', call: ['type', { label: 'Zoom', text: '65' }], model: 65 },
  { name: 'a spin button', page: 'number', call: ['type', { label: 'Guests', text: '12' }], model: 12 },
  checking('a mixed box is cleared', 'mixed', false),
];
