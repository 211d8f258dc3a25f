export const pages = {
  async sheet(app) {
    const { default: Handsontable } = await import('handsontable');
    const data = [
      ['Bolt', 4],
      ['Nut', 2],
    ];
    new Handsontable(app, {
      data,
      colHeaders: ['Item', 'Count'],
      columns: [{}, { type: 'numeric', allowInvalid: false }],
      height: 200,
      licenseKey: 'non-commercial-and-evaluation',
    });
    return () => data.map((row) => row.join());
  },
};

const cell = (row, column) => `.ht_master tbody tr:nth-child(${row}) td:nth-child(${column})`;
const typing = (row, column, text) => ['type', { selector: cell(row, column), text }];

export const tasks = [
  { name: 'a text cell', page: 'sheet', call: typing(1, 1, 'Hex bolt'), model: ['Hex bolt,4', 'Nut,2'] },
  { name: 'a cell is emptied', page: 'sheet', call: typing(2, 1, ''), model: ['Bolt,4', ',2'] },
  {
    name: 'two cells as a form',
    page: 'sheet',
    call: ['fill_form', { fields: [1, 2].map((row) => ({ selector: cell(row, 2), value: `${row}0` })) }],
    model: ['Bolt,10', 'Nut,20'],
  },
  {
    name: 'a value that the column rejects',
    page: 'sheet',
    call: typing(1, 2, 'many'),
    model: ['Bolt,4', 'Nut,2'],
    fails: 'value_mismatch',
  },
];
