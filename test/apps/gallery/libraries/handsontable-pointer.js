function sheetWith(read, prepare) {
  return async (app) => {
    const { default: Handsontable } = await import('handsontable');
    const data = Array.from({ length: 300 }, (_, row) => [...'ABCDEFGHIJ'].map((column) => `${column}${row + 1}x`));
    const sheet = new Handsontable(app, {
      data,
      width: 600,
      height: 350,
      colWidths: 100,
      rowHeaders: true,
      colHeaders: true,
      fixedColumnsStart: 1,
      viewportColumnRenderingOffset: 10,
      licenseKey: 'non-commercial-and-evaluation',
    });
    await prepare?.(sheet);
    return () => read(sheet);
  };
}

const selection = (sheet) => sheet.getSelectedLast();

export const pages = {
  plain: sheetWith(selection),
  scrolled: sheetWith(selection, (sheet) => sheet.scrollViewportTo({ col: 2, horizontalSnap: 'start' })),
  editing: sheetWith((sheet) => [sheet.getActiveEditor()?.isOpened(), selection(sheet)]),
  rows: sheetWith((sheet) => sheet.getFirstPartiallyVisibleRow() <= 249 && sheet.getLastPartiallyVisibleRow() >= 249),
};

export const tasks = [
  {
    name: 'a cell just below the view is clicked',
    page: 'plain',
    call: ['click', { text: 'C13x' }],
    model: [12, 2, 12, 2],
  },
  { name: 'a drag selects a range', page: 'plain', call: ['drag', { from: 'B2x', to: 'D5x' }], model: [1, 1, 4, 3] },
  {
    name: 'a cell under the fixed column is clicked',
    page: 'scrolled',
    call: ['click', { text: 'B3x' }],
    model: [2, 1, 2, 1],
  },
  {
    name: 'a double click opens the editor',
    page: 'editing',
    call: ['click', { text: 'C4x', double: true }],
    model: [true, [3, 2, 3, 2]],
  },
  { name: 'a row far down is scrolled to', page: 'rows', call: ['scroll', { to_text: 'C250x' }], model: true },
];
