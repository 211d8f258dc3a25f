import type { TablesApi } from '../protocol/tables.js';
import { readingOnce } from '../structure/memo.js';
import { findTable, tableAt } from './find.js';
import { pagerOf } from './pager.js';
import { tablePart } from './part.js';
import { readTable, scrollTable } from './read.js';

export const tables: TablesApi = {
  findTable: (address) => readingOnce(() => findTable(address)),
  readTable: (options) => readingOnce(() => readTable(options)),
  readPager: ({ address, next }) =>
    readingOnce(() => {
      const table = tableAt(address);
      return table ? pagerOf(table, next) : { position: '' };
    }),
  scrollTable,
  tablePart,
};
