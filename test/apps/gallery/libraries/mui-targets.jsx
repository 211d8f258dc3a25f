import { renderWithState } from '../support/react.js';

export const pages = {
  async list(app) {
    const { Checkbox, IconButton, List, ListItem, ListItemButton, ListItemText } = await import('@mui/material');
    return renderWithState(app, '', (value, set) => (
      <List subheader={`Last: ${value}`}>
        {['Inbox', 'Drafts', 'Sent'].map((name) => (
          <ListItem key={name} secondaryAction={<IconButton aria-label="More" onClick={() => set(`More ${name}`)} />}>
            <Checkbox onChange={() => set(`Tick ${name}`)} />
            <ListItemButton>
              <ListItemText primary={name} secondary="3 messages" />
            </ListItemButton>
          </ListItem>
        ))}
      </List>
    ));
  },
};

export const tasks = [
  {
    name: 'an icon beside a row that is a button',
    page: 'list',
    call: ['click', { text: 'More', within: 'Sent' }],
    model: 'More Sent',
  },
  {
    name: 'a box with no label',
    page: 'list',
    call: ['check', { role: 'checkbox', within: 'Drafts' }],
    model: 'Tick Drafts',
  },
];
