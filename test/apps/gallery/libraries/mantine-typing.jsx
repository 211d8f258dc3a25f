import { renderWithState } from '../support/react.js';

const pageOf = (initial, view) => async (app) => {
  const mantine = await import('@mantine/core');
  await import('@mantine/core/styles.css');
  app.style.cssText = 'width: 400px; margin: 40px';
  return renderWithState(app, initial, (value, set) => (
    <mantine.MantineProvider>{view(mantine, value, set)}</mantine.MantineProvider>
  ));
};

export const pages = {
  slider: pageOf(0.2, ({ Slider }, value, set) => (
    <Slider thumbLabel="Opacity" max={1} step={0.01} value={value} onChange={set} />
  )),
  range: pageOf([20, 60], ({ RangeSlider }, value, set) => <RangeSlider value={value} onChange={set} />),
  number: pageOf(5, ({ NumberInput }, value, set) => (
    <NumberInput label="Price" prefix="$" thousandSeparator="," value={value} onChange={set} />
  )),
  code: pageOf([], ({ PinInput }, sent, set) => (
    <PinInput defaultValue="1111" onComplete={(code) => set([...sent, code])} />
  )),
};

export const tasks = [
  { name: 'a slider in hundredths', page: 'slider', call: ['type', { label: 'Opacity', text: '0.57' }], model: 0.57 },
  { name: 'both thumbs', page: 'range', call: ['type', { selector: '#app', text: '35 to 80' }], model: [35, 80] },
  { name: 'a formatted number', page: 'number', call: ['type', { label: 'Price', text: '12500.5' }], model: 12500.5 },
  { name: 'a code in two groups', page: 'code', call: ['type', { selector: '#app', text: '48 09' }], model: ['4809'] },
];
