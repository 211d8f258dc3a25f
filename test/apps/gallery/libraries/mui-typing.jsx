import { renderWithState } from '../support/react.js';

const sliderFrom = (initial, props) => async (app) => {
  const { Slider } = await import('@mui/material');
  app.style.cssText = 'width: 400px; margin: 40px';
  return renderWithState(app, initial, (value, set) => (
    <Slider value={value} onChange={(_, next) => set(next)} {...props} />
  ));
};

export const pages = {
  async text(app) {
    const { TextField } = await import('@mui/material');
    return renderWithState(app, 'old', (value, set) => (
      <TextField label="Notes" multiline value={value} onChange={({ target }) => set(target.value)} />
    ));
  },
  slider: sliderFrom(30, { 'aria-label': 'Volume' }),
  range: sliderFrom([20, 40], { getAriaLabel: (index) => ['Lowest', 'Highest'][index] }),
};

export const tasks = [
  {
    name: 'a growing text area takes two lines',
    page: 'text',
    call: ['type', { label: 'Notes', text: 'One\nTwo' }],
    model: 'One\nTwo',
  },
  { name: 'a slider', page: 'slider', call: ['type', { label: 'Volume', text: '73' }], model: 73 },
  { name: 'one thumb of two', page: 'range', call: ['type', { label: 'Highest', text: '55' }], model: [20, 55] },
  {
    name: 'both thumbs, past where they were',
    page: 'range',
    call: ['type', { selector: '#app', text: '60, 90' }],
    model: [60, 90],
    quick: true,
  },
];
