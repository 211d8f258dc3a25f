import { checking, choosing, depots, fruits } from '../support/choices.js';
import { renderWithState } from '../support/react.js';

const page = (initial, view) => async (app) => {
  const radix = await import('radix-ui');
  return renderWithState(app, initial, (value, set) => view(radix, value, set));
};
const panel = { background: 'white', border: '1px solid', maxHeight: 300 };
const select = (labels) =>
  page(labels[1], ({ Select }, value, set) => (
    <Select.Root value={value} onValueChange={set}>
      <Select.Trigger aria-label="Fruit">
        <Select.Value />
      </Select.Trigger>
      <Select.Portal>
        <Select.Content position="popper" style={panel}>
          <Select.Viewport>
            {labels.map((label) => (
              <Select.Item key={label} value={label}>
                <Select.ItemText>{label}</Select.ItemText>
                <Select.ItemIndicator>✓</Select.ItemIndicator>
              </Select.Item>
            ))}
          </Select.Viewport>
        </Select.Content>
      </Select.Portal>
    </Select.Root>
  ));
const menu = (initial, items) =>
  page(initial, ({ DropdownMenu: Menu }, value, set) => (
    <Menu.Root>
      <Menu.Trigger>Fruit</Menu.Trigger>
      <Menu.Portal>
        <Menu.Content style={panel}>{items(Menu, value, set)}</Menu.Content>
      </Menu.Portal>
    </Menu.Root>
  ));

export const pages = {
  one: select(fruits),
  long: select(depots),
  radios: menu('Apple', (Menu, value, set) => (
    <Menu.RadioGroup value={value} onValueChange={set}>
      {fruits.map((fruit) => (
        <Menu.RadioItem key={fruit} value={fruit}>
          {fruit}
        </Menu.RadioItem>
      ))}
    </Menu.RadioGroup>
  )),
  boxes: menu(['Apple'], (Menu, value, set) =>
    fruits.map((fruit) => (
      <Menu.CheckboxItem
        key={fruit}
        checked={value.includes(fruit)}
        onCheckedChange={(on) => set(on ? [...value, fruit] : value.filter((each) => each !== fruit))}
      >
        {fruit}
      </Menu.CheckboxItem>
    )),
  ),
  mixed: page('indeterminate', ({ Checkbox }, value, set) => (
    <Checkbox.Root aria-label="All" checked={value} onCheckedChange={set} style={{ width: 24, height: 24 }} />
  )),
};

export const tasks = [
  choosing('a list', 'one', 'Apple'),
  choosing('a long list', 'long', 'Depot 277'),
  choosing('a menu whose button never shows the choice', 'radios', 'Damson'),
  choosing('the exact set of a menu that closes each time', 'boxes', ['Banana', 'Cherry']),
  checking('a mixed box is cleared', 'mixed', false),
];
