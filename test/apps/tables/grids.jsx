import { renderWithState } from '../gallery/support/react.js';
import { NAMES, recordsOf, rowsOf, wideNames, wideRows } from './data.js';

// Each page draws a table, and its model is the names and the rows that it was given.

const later = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const page = (draw, names, rows) => async (app) => {
  await draw(app, names, recordsOf(rows));
  return () => [names, ...rows];
};
const narrow = (draw, count) => page(draw, NAMES, rowsOf(count));
const wide = (draw, count) => page(draw, wideNames, wideRows(count));

const agGrid = (optionsFor) => async (app, names, records) => {
  const { AllCommunityModule, ModuleRegistry, createGrid } = await import('ag-grid-community');
  ModuleRegistry.registerModules([AllCommunityModule]);
  app.style.height = '400px';
  const columnDefs = names.map((headerName, n) => ({ headerName, field: `c${n}`, pinned: n === 0 && 'left' }));
  createGrid(app, { columnDefs, ...optionsFor(records) });
};

const antd = (props) => async (app, names, records) => {
  const { Table } = await import('antd');
  const columns = names.map((title, n) => ({ title, dataIndex: `c${n}`, width: 200 }));
  await renderWithState(app, null, () => <Table rowKey="id" columns={columns} dataSource={records} {...props} />);
};

const tabulator = (options) => async (app, names, data) => {
  const { TabulatorFull } = await import('tabulator-tables');
  await import('tabulator-tables/dist/css/tabulator.css');
  const columns = names.map((title, n) => ({ title, field: `c${n}`, width: 150 }));
  const table = new TabulatorFull(app, { data, columns, ...options });
  await new Promise((resolve) => table.on('tableBuilt', resolve));
};

const handsontable = (options) => async (app, colHeaders, data) => {
  const { default: Handsontable } = await import('handsontable');
  const columns = colHeaders.map((_, n) => ({ data: `c${n}` }));
  const licenseKey = 'non-commercial-and-evaluation';
  new Handsontable(app, { data, colHeaders, columns, height: 300, width: 700, colWidths: 140, licenseKey, ...options });
};

async function muiTable(app, names, records) {
  const { Table, TableBody, TableCell, TableHead, TablePagination, TableRow } = await import('@mui/material');
  const row = (cells, key) => (
    <TableRow key={key}>
      {cells.map((cell) => (
        <TableCell key={cell}>{cell}</TableCell>
      ))}
    </TableRow>
  );
  await renderWithState(app, 1, (at, turn) => (
    <>
      <Table size="small">
        <TableHead>{row(names)}</TableHead>
        <TableBody>
          {records.slice(at * 25, at * 25 + 25).map(({ id, ...cells }) => row(Object.values(cells), id))}
        </TableBody>
      </Table>
      <TablePagination
        component="div"
        count={records.length}
        rowsPerPage={25}
        page={at}
        onPageChange={(_, to) => turn(to)}
      />
    </>
  ));
}

const muiGrid = (props) => async (app, names, records) => {
  const { DataGrid } = await import('@mui/x-data-grid');
  app.style.height = '420px';
  const columns = names.map((headerName, n) => ({ headerName, field: `c${n}`, width: 150 }));
  await renderWithState(app, null, () => <DataGrid rows={records} columns={columns} {...props} />);
};

const dataTables = (options) => async (app, names, data) => {
  const { default: DataTable } = await import('datatables.net');
  const columns = names.map((title, n) => ({ title, data: `c${n}` }));
  new DataTable(app.appendChild(document.createElement('table')), { data, columns, order: [], ...options });
};

async function gridJs(app, names, data) {
  const { Grid } = await import('gridjs');
  await import('gridjs/dist/theme/mermaid.css');
  const columns = names.map((name, n) => ({ name, id: `c${n}` }));
  new Grid({ columns, data: () => later(300).then(() => data), sort: true, pagination: { limit: 15 } }).render(app);
}

async function mountVue(app, plugin, render) {
  const { createApp, h, ref, resolveComponent } = await import('vue');
  const state = ref(1);
  const tag = (name, ...rest) => h(resolveComponent(name), ...rest);
  createApp({ render: () => render(tag, state) })
    .use(plugin)
    .mount(app);
}

const elementPlus = (render) => async (app, names, records) => {
  const { default: plugin } = await import('element-plus');
  await import('element-plus/dist/index.css');
  await mountVue(app, plugin, (tag, state) => render(tag, names, records, state));
};

const elementPages = (tag, names, records, at) => [
  tag('ElTable', { data: records.slice(at.value * 10 - 10, at.value * 10), height: 300 }, () =>
    names.map((label, n) => tag('ElTableColumn', { label, prop: `c${n}` })),
  ),
  tag('ElPagination', {
    total: records.length,
    layout: 'prev, pager, next',
    currentPage: at.value,
    'onUpdate:currentPage': (to) => Object.assign(at, { value: to }),
  }),
];

async function reactAria(app, names, records) {
  const { Cell, Column, Row, Table, TableBody, TableHeader, TableLayout, Virtualizer } = await import(
    'react-aria-components'
  );
  await renderWithState(app, null, () => (
    <Virtualizer layout={TableLayout} layoutOptions={{ rowHeight: 30, headingHeight: 30 }}>
      <Table aria-label="Clients" style={{ height: 300, width: 700, overflow: 'auto' }}>
        <TableHeader>
          {names.map((name, n) => (
            <Column key={name} width={200} isRowHeader={n === 0}>
              {name}
            </Column>
          ))}
        </TableHeader>
        <TableBody items={records}>
          {(record) => (
            <Row>
              {names.map((name, n) => (
                <Cell key={name}>{record[`c${n}`]}</Cell>
              ))}
            </Row>
          )}
        </TableBody>
      </Table>
    </Virtualizer>
  ));
}

const fetchedInBlocks = (records) => ({
  rowModelType: 'infinite',
  cacheBlockSize: 40,
  datasource: {
    getRows: ({ startRow, endRow, successCallback }) =>
      later(250).then(() =>
        successCallback(records.slice(startRow, endRow), endRow >= records.length ? records.length : -1),
      ),
  },
});

export const pages = {
  'AG Grid, virtual rows': narrow(
    agGrid((rowData) => ({ rowData })),
    500,
  ),
  'AG Grid, virtual columns': wide(
    agGrid((rowData) => ({ rowData })),
    60,
  ),
  'AG Grid, pages that scroll': narrow(
    agGrid((rowData) => ({ rowData, pagination: true, paginationPageSize: 50, rowSelection: { mode: 'multiRow' } })),
    130,
  ),
  'AG Grid, fetched in blocks': narrow(agGrid(fetchedInBlocks), 150),
  'Ant Design, pages': narrow(antd({ rowSelection: {} }), 64),
  'Ant Design, a fixed head': narrow(antd({ scroll: { y: 240 }, pagination: { pageSize: 50 } }), 101),
  'Ant Design, virtual rows': narrow(antd({ virtual: true, scroll: { x: 600, y: 300 }, pagination: false }), 200),
  'MUI Table, from its second page': narrow(muiTable, 76),
  'Tabulator, virtual rows': narrow(tabulator({ height: 300 }), 400),
  'Tabulator, virtual columns': wide(tabulator({ height: 300, renderHorizontal: 'virtual' }), 60),
  'Tabulator, pages': narrow(tabulator({ pagination: true, paginationSize: 10 }), 73),
  'Handsontable, virtual rows': narrow(handsontable({}), 300),
  'Handsontable, virtual columns and fixed rows': wide(handsontable({ fixedRowsTop: 1, fixedColumnsStart: 1 }), 60),
  'MUI Data Grid, pages that scroll': narrow(muiGrid({ checkboxSelection: true }), 230),
  'MUI Data Grid, virtual columns': wide(muiGrid({}), 60),
  'DataTables, pages': narrow(dataTables({}), 57),
  'DataTables, a fixed head': narrow(dataTables({ scrollY: 200, pageLength: 25 }), 57),
  'Grid.js, pages': narrow(gridJs, 52),
  'Element Plus, pages': narrow(elementPlus(elementPages), 93),
  'React Aria, virtual rows': narrow(reactAria, 150),
  'React Aria, virtual columns': wide(reactAria, 40),
};
