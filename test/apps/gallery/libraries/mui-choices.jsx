import { checking, choosing, depots, fruits } from '../support/choices.js';
import { renderWithState } from '../support/react.js';

const page = (initial, view) => async (app) => {
  const mui = await import('@mui/material');
  return renderWithState(app, initial, (value, set) => <div style={{ width: 420 }}>{view(mui, value, set)}</div>);
};
const select = (initial, props = {}, icon = null) =>
  page(initial, ({ MenuItem, TextField }, value, set) => (
    <TextField
      select
      fullWidth
      label="Fruit"
      value={value}
      slotProps={{ select: props }}
      onChange={({ target }) => set(target.value)}
    >
      {fruits.map((fruit) => (
        <MenuItem key={fruit} value={fruit}>
          {icon}
          {fruit}
        </MenuItem>
      ))}
    </TextField>
  ));
const autocomplete = (initial, props) =>
  page(initial, ({ Autocomplete, TextField }, value, set) => (
    <Autocomplete
      {...props}
      value={value}
      onChange={(_, next) => set(next)}
      renderInput={(input) => <TextField {...input} label="Fruit" />}
    />
  ));

export const pages = {
  one: select('Cherry'),
  icons: select(
    '',
    {},
    <span role="img" aria-label="fresh">
      🌱&nbsp;
    </span>,
  ),
  many: select(['Apple', 'Cherry'], { multiple: true }),
  summed: select(['Apple'], { multiple: true, renderValue: ({ length }) => `${length} chosen` }),
  searched: autocomplete('Depot 3', { options: depots }),
  chips: autocomplete(['Apple', 'Cherry'], { options: fruits, multiple: true }),
  native: page('Apple', ({ NativeSelect }, value, set) => (
    <NativeSelect value={value} inputProps={{ 'aria-label': 'Fruit' }} onChange={({ target }) => set(target.value)}>
      {fruits.map((fruit) => (
        <option key={fruit}>{fruit}</option>
      ))}
    </NativeSelect>
  )),
  radios: page('Apple', ({ FormControlLabel, Radio, RadioGroup }, value, set) => (
    <RadioGroup aria-label="Fruit" value={value} onChange={(_, next) => set(next)}>
      {fruits.map((fruit) => (
        <FormControlLabel key={fruit} value={fruit} label={fruit} control={<Radio />} />
      ))}
    </RadioGroup>
  )),
  mixed: page('mixed', ({ Checkbox, FormControlLabel }, value, set) => (
    <FormControlLabel
      label="All"
      control={
        <Checkbox indeterminate={value === 'mixed'} checked={value === true} onChange={(_, next) => set(next)} />
      }
    />
  )),
  switch: page(true, ({ FormControlLabel, Switch }, value, set) => (
    <FormControlLabel label="All" control={<Switch checked={value} onChange={(_, next) => set(next)} />} />
  )),
};

export const tasks = [
  choosing('a menu', 'one', 'Apple juice'),
  choosing('an option with an icon', 'icons', 'Damson'),
  choosing('the exact set of a menu', 'many', ['Cherry', 'Damson'], { quick: true }),
  choosing('a menu that shows only a count', 'summed', ['Banana', 'Cherry']),
  choosing('an autocomplete', 'searched', 'Depot 250'),
  choosing('an autocomplete keeps its choice after a miss', 'searched', 'Depot 999', {
    model: 'Depot 3',
    fails: 'not_found',
  }),
  choosing('the exact set of chips', 'chips', ['Cherry', 'Elderberry']),
  choosing('a native list under React', 'native', 'Apple juice'),
  choosing('a group of radio buttons', 'radios', 'Cherry'),
  checking('a mixed box is cleared', 'mixed', false),
  checking('a switch is turned off', 'switch', false),
];
