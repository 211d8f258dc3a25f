import { checking, choosing, depots, fruits } from '../support/choices.js';
import { renderWithState } from '../support/react.js';

const page = (initial, view) => async (app) => {
  const [mantine] = await Promise.all([import('@mantine/core'), import('@mantine/core/styles.css')]);
  return renderWithState(app, initial, (value, onChange) => (
    <mantine.MantineProvider>
      <div style={{ width: 420 }}>{view(mantine, { label: 'Fruit', value, onChange })}</div>
    </mantine.MantineProvider>
  ));
};

export const pages = {
  one: page('Cherry', ({ Select }, props) => <Select {...props} data={fruits} />),
  searched: page(null, ({ Select }, props) => <Select {...props} searchable limit={5} data={depots} />),
  grouped: page(null, ({ Select }, props) => (
    <Select
      {...props}
      data={[
        { group: 'Stone', items: ['Cherry', 'Damson'] },
        { group: 'Other', items: ['Apple'] },
      ]}
    />
  )),
  many: page(['Apple', 'Cherry'], ({ MultiSelect }, props) => <MultiSelect {...props} data={fruits} />),
  hiding: page(['Apple'], ({ MultiSelect }, props) => (
    <MultiSelect {...props} searchable hidePickedOptions data={fruits} />
  )),
  segments: page('Apple', ({ SegmentedControl }, { label, ...props }) => (
    <SegmentedControl {...props} aria-label={label} data={fruits} />
  )),
  mixed: page('mixed', ({ Checkbox }, { value, onChange }) => (
    <Checkbox
      label="All"
      indeterminate={value === 'mixed'}
      checked={value === true}
      onChange={({ target }) => onChange(target.checked)}
    />
  )),
};

export const tasks = [
  choosing('a list', 'one', 'Banana'),
  choosing('the chosen option, which a click would clear', 'one', 'Cherry', { quick: true }),
  choosing('a list that shows five matches', 'searched', 'Depot 212'),
  choosing('a list in groups', 'grouped', 'Apple'),
  choosing('the exact set of pills', 'many', ['Cherry', 'Damson']),
  choosing('a list that hides what is chosen', 'hiding', ['Banana', 'Apple juice']),
  choosing('a segmented control', 'segments', 'Banana'),
  checking('a mixed box is ticked', 'mixed', true),
];
