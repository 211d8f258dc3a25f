export const pages = {
  async grid(app) {
    const { AllCommunityModule, ModuleRegistry, createGrid } = await import('ag-grid-community');
    ModuleRegistry.registerModules([AllCommunityModule]);
    app.style.height = '400px';
    let clicked = '';
    createGrid(app, {
      columnDefs: [
        { field: 'item', pinned: 'left' },
        { field: 'price' },
        { field: 'note' },
        { colId: 'open', cellRenderer: () => '<button>Open</button>' },
      ],
      rowData: Array.from({ length: 50 }, (_, n) => ({ item: `Lamp ${n}`, price: 40 + (n % 2) })),
      onCellClicked: ({ column, data }) => {
        clicked = `${column.getColId()} ${data.item}`;
      },
    });
    return () => clicked;
  },
};

const click = (name, args, model) => ({ name, page: 'grid', call: ['click', args], model });

export const tasks = [
  click('an empty cell beside a pinned name', { within: 'Lamp 3', column: 'Note' }, 'note Lamp 3'),
  click('a button beside a pinned name', { text: 'Open', within: 'Lamp 1' }, 'open Lamp 1'),
];
