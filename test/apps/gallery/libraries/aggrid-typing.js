export const pages = {
  async grid(app) {
    const { AllCommunityModule, createGrid, ModuleRegistry } = await import('ag-grid-community');
    ModuleRegistry.registerModules([AllCommunityModule]);
    app.style.cssText = 'width: 700px; height: 300px';
    const rowData = [
      { sku: 'A-1', name: 'Bolt', price: 4 },
      { sku: 'A-2', name: 'Nut', price: 2 },
    ];
    const valueFormatter = ({ value }) => `$${value.toLocaleString('en', { minimumFractionDigits: 2 })}`;
    const columnDefs = [
      { field: 'sku' },
      { field: 'name', editable: true },
      { field: 'price', editable: true, valueFormatter },
    ];
    createGrid(app, { rowData, columnDefs });
    return () => rowData.map((row) => Object.values(row).join());
  },
};

const cell = (column) => `[row-index="1"] [col-id=${column}]`;

export const tasks = [
  {
    name: 'a text cell',
    page: 'grid',
    call: ['type', { selector: cell('name'), text: 'Wing nut' }],
    model: ['A-1,Bolt,4', 'A-2,Wing nut,2'],
    quick: true,
  },
  {
    name: 'a number that the cell formats',
    page: 'grid',
    call: ['type', { selector: cell('price'), text: '1250.5', submit: true }],
    model: ['A-1,Bolt,4', 'A-2,Nut,1250.5'],
    reply: { verify: { value: '$1,250.50' } },
  },
  {
    name: 'a cell that cannot be edited',
    page: 'grid',
    call: ['type', { selector: cell('sku'), text: 'B-7' }],
    model: ['A-1,Bolt,4', 'A-2,Nut,2'],
    fails: 'not_editable',
  },
];
