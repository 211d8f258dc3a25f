import { renderWithState } from '../support/react.js';

const sliderFrom = (initial, props) => async (app) => {
  const { Slider } = await import('radix-ui');
  return renderWithState(app, initial, (value, set) => (
    <Slider.Root
      value={value}
      onValueChange={set}
      style={{ display: 'flex', position: 'relative', width: 300, height: 200 }}
      {...props}
    >
      <Slider.Track style={{ flex: 1, background: '#ddd' }} />
      {initial.map((key) => (
        <Slider.Thumb key={key} style={{ display: 'block', width: 20, height: 20, background: '#333' }} />
      ))}
    </Slider.Root>
  ));
};

export const pages = {
  long: sliderFrom([100], { max: 1000, orientation: 'vertical' }),
  range: sliderFrom([25, 75]),
  async code(app) {
    const { unstable_OneTimePasswordField: Code } = await import('radix-ui');
    return renderWithState(app, '111111', (value, set) => (
      <Code.Root value={value} onValueChange={set}>
        {[1, 2, 3, 4, 5, 6].map((key) => (
          <Code.Input key={key} style={{ width: 24, height: 24 }} />
        ))}
      </Code.Root>
    ));
  },
};

export const tasks = [
  {
    name: 'an upright slider, 637 steps on',
    page: 'long',
    call: ['type', { role: 'slider', text: '737' }],
    model: [737],
  },
  { name: 'one thumb of two', page: 'range', call: ['type', { label: 'Minimum', text: '40' }], model: [40, 75] },
  {
    name: 'a second code',
    page: 'code',
    call: ['type', { label: 'Character 1 of 6', text: '480913' }],
    model: '480913',
  },
];
