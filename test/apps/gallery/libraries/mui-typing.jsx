import { renderWithState } from '../support/react.js';

export const pages = {
  async text(app) {
    const { TextField } = await import('@mui/material');
    return renderWithState(app, 'old', (value, set) => (
      <TextField label="Notes" multiline value={value} onChange={({ target }) => set(target.value)} />
    ));
  },
};

export const tasks = [
  {
    name: 'a growing text area takes two lines',
    page: 'text',
    call: ['type', { label: 'Notes', text: 'One\nTwo' }],
    model: 'One\nTwo',
    quick: true,
  },
];
