export const pages = {
  async table(app) {
    const { TabulatorFull } = await import('tabulator-tables');
    await import('tabulator-tables/dist/css/tabulator.css');
    const columns = [
      { title: 'Name', field: 'name', editor: 'input', width: 150 },
      { title: 'Note', field: 'note', editor: 'textarea', formatter: 'textarea', width: 150 },
    ];
    const table = new TabulatorFull(app, { data: [{ name: 'Bolt', note: 'old' }], columns });
    await new Promise((resolve) => table.on('tableBuilt', resolve));
    return () => table.getData()[0];
  },
};

const typing = (field, text) => ['type', { selector: `.tabulator-cell[tabulator-field=${field}]`, text }];

export const tasks = [
  {
    name: 'a cell that opens on one click',
    page: 'table',
    call: typing('name', 'Nut'),
    model: { name: 'Nut', note: 'old' },
  },
  {
    name: 'a cell of two lines',
    page: 'table',
    call: typing('note', 'One\nTwo'),
    model: { name: 'Bolt', note: 'One\nTwo' },
  },
];
