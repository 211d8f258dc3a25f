import type { TableColumn, TableRow } from '../protocol/tables.js';

export type RowContent = Pick<TableRow, 'cells' | 'links' | 'spanning'>;

/** Rows under columns, however the page marks them up. It holds only while the page cannot change. */
export interface Table {
  root: Element;
  /** The same for each page of one table. */
  shape: string;
  /** In document order, hidden ones too. A grid may draw one row in several parts. */
  rows: Element[];
  /** How much data it seems to hold, for choosing among tables. */
  size: number;
  /** Whether it has a header, or is marked up as a table. */
  hasColumns: boolean;
  headerRows: number;
  footer: Element[];
  /** A row that is none, such as a spacer or a repeated header, gives nothing. */
  read(rows: Element[], links: boolean): { columns: TableColumn[]; contents: (RowContent | undefined)[] };
}
