import { renderWithState } from '../support/react.js';

export const pages = {
  async context(app) {
    const { ContextMenu } = await import('radix-ui');
    return renderWithState(app, false, (_, set) => (
      <ContextMenu.Root onOpenChange={set}>
        <ContextMenu.Trigger>Report</ContextMenu.Trigger>
        <ContextMenu.Content>
          <ContextMenu.Item>Rename</ContextMenu.Item>
        </ContextMenu.Content>
      </ContextMenu.Root>
    ));
  },
  async card(app) {
    const { HoverCard } = await import('radix-ui');
    return renderWithState(app, false, (_, set) => (
      <HoverCard.Root onOpenChange={set}>
        <HoverCard.Trigger href="#author">Author</HoverCard.Trigger>
        <HoverCard.Content>Joined in May</HoverCard.Content>
      </HoverCard.Root>
    ));
  },
  async toast(app) {
    const { Toast } = await import('radix-ui');
    return renderWithState(app, true, (open, set) => (
      <Toast.Provider duration={60_000}>
        <Toast.Root open={open} onOpenChange={set} style={{ width: 300, padding: 20 }}>
          <Toast.Title id="toast">Draft kept</Toast.Title>
        </Toast.Root>
        <Toast.Viewport />
      </Toast.Provider>
    ));
  },
};

export const tasks = [
  {
    name: 'a right click opens a context menu',
    page: 'context',
    call: ['click', { text: 'Report', button: 'right' }],
    model: true,
  },
  {
    name: 'a hover opens a card',
    page: 'card',
    call: ['hover', { text: 'Author', expectText: 'Joined in May' }],
    model: true,
  },
  { name: 'a toast is swiped away', page: 'toast', call: ['drag', { fromSelector: '#toast', dx: 200 }], model: false },
];
