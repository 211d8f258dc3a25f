function gridWith(count, options, read) {
  return async (app) => {
    const { AllCommunityModule, createGrid, ModuleRegistry } = await import('ag-grid-community');
    ModuleRegistry.registerModules([AllCommunityModule]);
    Object.assign(app.style, { width: '700px', height: '400px' });
    const rowData = Array.from({ length: count }, (_, n) => ({
      name: `Order ${n + 1}`,
      town: `Town ${n + 1}`,
      buyer: `Buyer ${n + 1}`,
      note: `Note ${n + 1}`,
    }));
    const columnDefs = [
      { field: 'name', pinned: 'left', rowDrag: options.rowDragManaged },
      { field: 'town', editable: true },
      { field: 'buyer' },
      { field: 'note', width: 400 },
    ];
    const api = createGrid(app, { rowData, columnDefs, ...options });
    await new Promise((resolve) => api.addEventListener('firstDataRendered', resolve));
    if (options.suppressColumnVirtualisation) api.ensureColumnVisible('note', 'end');
    return () => read(api);
  };
}

const names = (api) =>
  Array.from({ length: 5 }, (_, row) => api.getDisplayedRowAtIndex(row).data.name.slice(6)).join('');
const showsRow = (row) => (api) => {
  const { top, bottom } = api.getVerticalPixelRange();
  const { rowTop } = api.getDisplayedRowAtIndex(row - 1);
  return rowTop >= top - 20 && rowTop < bottom - 20;
};

export const pages = {
  long: gridWith(500, {}, showsRow(420)),
  rows: gridWith(5, { rowDragManaged: true }, names),
  columns: gridWith(5, {}, (api) => api.getAllGridColumns().map((column) => column.getColId())),
  width: gridWith(5, {}, (api) => Math.round(api.getColumn('town').getActualWidth() / 10) * 10),
  editing: gridWith(5, {}, (api) => api.getEditingCells().map(({ rowIndex }) => rowIndex)),
  scrolled: gridWith(5, { suppressColumnVirtualisation: true }, (api) => api.getFocusedCell()?.column.getColId()),
};

export const tasks = [
  { name: 'a row far down is scrolled to', page: 'long', call: ['scroll', { to_text: 'Order 420' }], model: true },
  {
    name: 'a row is moved by its handle',
    page: 'rows',
    call: ['drag', { from: 'Order 1', to: 'Order 4' }],
    model: '23415',
  },
  {
    name: 'a column is moved',
    page: 'columns',
    call: ['drag', { from: 'Buyer', to: 'Town' }],
    model: ['name', 'buyer', 'town', 'note'],
  },
  {
    name: 'a column is widened',
    page: 'width',
    call: ['drag', { fromSelector: '[col-id=town] .ag-header-cell-resize', dx: 60 }],
    model: 260,
  },
  {
    name: 'a double click edits a cell',
    page: 'editing',
    call: ['click', { text: 'Town 3', double: true }],
    model: [2],
  },
  {
    name: 'a cell behind the pinned column is clicked',
    page: 'scrolled',
    call: ['click', { text: 'Town 2' }],
    model: 'town',
  },
];
