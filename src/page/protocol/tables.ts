import type { Found, NodeId } from './core.js';

// A table here is anything that repeats rows: a `table`, an ARIA grid, or a list of cards.

/** How to find the same table again, once the page has drawn it anew. */
export interface TableAddress {
  selector?: string;
  node?: NodeId;
  /** Its kind and its columns, and which of the tables with that shape it is. */
  shape?: string;
  ordinal?: number;
}

export interface TableColumn {
  key: string;
  /** Empty where the page gives none. */
  name: string;
  /** Its place from the left, in a table. The fields of cards come as they are met. */
  order?: number;
  /** It has no name, and holds only buttons and links. */
  controls?: boolean;
}

export interface TableRow {
  node: NodeId;
  /** Its place among the rows that are drawn, and in the whole grid if the page states that. */
  at: number;
  index?: number;
  /** In the content of what scrolls it, in CSS pixels. */
  top: number;
  left: number;
  height: number;
  /** By the keys of their columns. */
  cells: Record<string, string>;
  links?: Record<string, string>;
  /** One cell across all columns, such as the heading of a group. */
  spanning?: boolean;
}

/** Where a row was, for when its node has gone. */
export interface RowPlace {
  node?: NodeId;
  at: number;
}

/** One axis of what scrolls the rows. */
export interface ScrollAxis {
  node: NodeId;
  at: number;
  max: number;
  size: number;
  /** The page keeps room there for what it has not drawn. */
  undrawnBefore: boolean;
  undrawnAfter: boolean;
}

export interface TableView {
  address: TableAddress;
  columns: TableColumn[];
  rows: TableRow[];
  /** How many rows are drawn. Of a long table, `rows` is a slice. */
  drawn: number;
  /** Where the slice ends among them. */
  end: number;
  hasMoreDrawn: boolean;
  /** Checksums of its first rows, and of the slice. */
  start: string;
  content: string;
  footer: string[];
  /** What `aria-rowcount` allows, as not every page counts its header in it. */
  rowCount?: { least: number; most: number };
  vertical: ScrollAxis;
  /** Only where columns are drawn as they come into view. */
  horizontal?: Pick<ScrollAxis, 'node' | 'at' | 'max' | 'size'> & { columns: number; hasGap: boolean };
  busy: boolean;
  /** A hidden page is told of no scrolling. */
  hidden: boolean;
}

export interface Pager {
  next?: Found;
  /** It adds rows, and does not replace them. */
  loadsMore?: boolean;
  /** Leads to the first page, or towards it. */
  back?: Found;
  /** The pager has a way on, which is disabled or marks this page as the last. */
  isLast?: boolean;
  /** The name of a control that may lead to more rows, but may as well do something else. */
  doubtful?: string;
  /** What the page says of where it is. */
  position: string;
  page?: number;
  pages?: number;
  total?: number;
  /** The total is that of a range. A bare "25 rows" may be the size of a page. */
  isFirm?: boolean;
}

export interface TablesApi {
  /** Without a `shape` it fails if several tables are about as likely. `size` compares those of several frames. */
  findTable(address: TableAddress): { address?: TableAddress; size: number; others: string[]; foreignFrames: NodeId[] };
  /** Null if the table is not there. A long one is read from the row `from`. */
  readTable(options: { address: TableAddress; from?: RowPlace; links: boolean }): TableView | null;
  /** `next` is the text or the selector of the control that leads on. */
  readPager(options: { address: TableAddress; next?: string }): Pager;
  /** Why one of the largest tables is only a part of its data, if it is. */
  tablePart(options: { selector?: string }): string | undefined;
  scrollTable(options: { node: NodeId; x?: number; y?: number }): void;
}
