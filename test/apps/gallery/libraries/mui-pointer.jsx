import { renderWithState } from '../support/react.js';

export const pages = {
  async slider(app) {
    const { Slider } = await import('@mui/material');
    return renderWithState(app, 20, (value, set) => (
      <Slider
        aria-label="Volume"
        step={10}
        value={value}
        sx={{ width: 400, margin: 5 }}
        onChange={(_, next) => set(next)}
      />
    ));
  },
  async dial(app) {
    const { SpeedDial, SpeedDialAction } = await import('@mui/material');
    return renderWithState(app, false, (open, set) => (
      <SpeedDial ariaLabel="Create" icon="+" open={open} onOpen={() => set(true)}>
        <SpeedDialAction icon="N" slotProps={{ tooltip: { title: 'Note' } }} />
      </SpeedDial>
    ));
  },
  async drawer(app) {
    const { Button, Drawer } = await import('@mui/material');
    return renderWithState(app, 0, (clicks, set) => (
      <Drawer open anchor="right" transitionDuration={1800} slotProps={{ transition: { appear: true } }}>
        <Button onClick={() => set(clicks + 1)}>Apply {clicks > 0 && 'again'}</Button>
      </Drawer>
    ));
  },
};

export const tasks = [
  {
    name: "a slider's thumb is dragged",
    page: 'slider',
    call: ['drag', { fromSelector: '[aria-label=Volume]', dx: 200 }],
    model: 70,
  },
  {
    name: 'a hover opens a speed dial',
    page: 'dial',
    call: ['hover', { role: 'button', name: 'Create' }],
    model: true,
  },
  { name: 'a button in a slow drawer is clicked', page: 'drawer', call: ['click', { text: 'Apply' }], model: 1 },
];
