import { TsaaganError } from '../../base/errors.js';
import type { Pager, TableColumn, TableRow, TableView } from '../../page/protocol/tables.js';
import type { OpenTable } from './open-table.js';
import { joinColumns, rowsAfter } from './overlap.js';

/** How long a page may take to draw after a scroll, to begin fetching at the end of a list, and to show a new page. */
const DRAWING_MS = 400;
const ENDING_MS = 1200;
const TURNING_MS = 6000;
const PAGE_SHARE = 0.8;
const MOST_RETRIES = 4;
const KEPT_ROWS = 4;

export interface RowSink {
  /** Without the headings of groups, which a page leaves out of its total. */
  readonly records: number;
  /** It takes no more rows. */
  readonly isFull: boolean;
  take(columns: TableColumn[], rows: TableRow[]): Promise<void>;
}

const isVirtual = ({ vertical, horizontal, rowCount, drawn }: TableView): boolean =>
  vertical.undrawnBefore ||
  vertical.undrawnAfter ||
  horizontal !== undefined ||
  (vertical.max > 1 && (rowCount?.least ?? 0) > drawn);
const isBlank = ({ cells }: TableRow): boolean => !Object.values(cells).some(Boolean);
const widthOf = ({ cells }: TableRow): number => Object.keys(cells).length;
const lost = (what: string): TsaaganError =>
  new TsaaganError(
    'missed',
    `The table could not be followed: ${what}.`,
    'Try again when it is at rest, or in a larger window.',
  );

/** Goes through a table from its first row to its last: down each page, and then to the next. */
export class Traversal {
  pages = 1;
  pager: Pager = { position: '' };
  view!: TableView;
  /** It stopped with no sign that the table ends there. */
  isUnsure = false;
  /** Each total that the page stated. More than one means that the data changed meanwhile. */
  readonly totals = new Set<number>();
  /** The last rows taken from the present page. */
  private taken: TableRow[] = [];
  private recycles = false;
  private grows = false;
  private hasBlankRows = false;
  private lastStart?: string;

  constructor(
    private readonly table: OpenTable,
    private readonly sink: RowSink,
  ) {}

  /** Takes what is drawn now, and sends no input. */
  async readDrawn(): Promise<void> {
    await this.begin();
    await this.takeDrawn(this.view.rows);
  }

  /** Takes every row, and says why it stopped. */
  async readAll(): Promise<string> {
    await this.begin();
    await this.rewind();
    const seen = new Set<string>();
    for (let isNewPage = true; ; this.pages++) {
      const mark = `${this.view.content} ${this.pager.position}`;
      if (isNewPage && seen.has(mark)) return this.unsure('the pager led back to an earlier page');
      seen.add(mark);
      await this.readPage(isNewPage);
      if (this.sink.isFull) return 'the row limit was reached';
      await this.awaitPager();
      const { next, isLast } = this.pager;
      if (!next) {
        await this.table.requireNoWall();
        if (this.view.vertical.undrawnAfter)
          return this.unsure('no more rows were drawn, though the page keeps room for more');
        return isLast ? 'the last page was read' : 'no more rows came';
      }
      if (this.hasTotal) return 'the stated total was reached';
      const turned = await this.turn(next);
      if (!turned) return this.unsure(`${JSON.stringify(next.name)} brought no more rows`);
      if (this.view.rows.every(({ spanning }) => spanning)) return 'the next page was empty';
      isNewPage = turned === 'replaced';
    }
  }

  private get hasTotal(): boolean {
    return this.pager.isFirm === true && this.sink.records === this.pager.total;
  }

  private unsure(why: string): string {
    this.isUnsure = true;
    return why;
  }

  /** A pager may be disabled or hidden until a little after its rows have come. */
  private async awaitPager(): Promise<void> {
    await this.readPager();
    if (this.pages === 1 || this.pager.next || this.sink.records === this.pager.total) return;
    await this.table.step.within(ENDING_MS).poll(async () => {
      await this.readPager();
      return this.pager.next;
    });
  }

  /** A new page may scroll to its top, or change its pager, before its rows come. */
  private async goToTop(): Promise<void> {
    const { table } = this;
    const { content, vertical } = this.view;
    if (this.recycles && vertical.at > 0) {
      await table.scroll(vertical, { y: 0 }, this.view);
      const isAtTop = (view: TableView): boolean => view.content !== content && !view.vertical.undrawnBefore;
      this.view = await table.settled(isAtTop, vertical.undrawnBefore ? ENDING_MS : DRAWING_MS);
    }
    const startOf = ({ rows }: TableView): string => JSON.stringify(rows.slice(0, 5).map(({ cells }) => cells));
    if (startOf(this.view) === this.lastStart)
      this.view = await table.settled((view) => startOf(view) !== this.lastStart, TURNING_MS);
    this.lastStart = startOf(this.view);
  }

  private async begin(): Promise<void> {
    this.view = await this.table.settled(({ rows }) => rows.length > 0, DRAWING_MS);
    await this.readPager();
  }

  private async readPager(): Promise<void> {
    this.pager = await this.table.pager();
    if (this.pager.total !== undefined) this.totals.add(this.pager.total);
  }

  private async rewind(): Promise<void> {
    const seen = new Set<string>();
    while (this.pager.back && !seen.has(this.view.content + this.pager.position)) {
      seen.add(this.view.content + this.pager.position);
      if (!(await this.turn(this.pager.back))) return;
    }
  }

  /** Presses a control of the pager, and tells what became of the rows. */
  private async turn(control: NonNullable<Pager['next']>): Promise<'replaced' | 'added' | undefined> {
    const { table, pager } = this;
    const before = this.view;
    await table.press(control);
    const hasAdded = (view: TableView): boolean =>
      (pager.loadsMore || (view.start === before.start && view.drawn > before.drawn)) &&
      Boolean(this.newRows(view)?.length || view.vertical.max > before.vertical.max + 50);
    const isOther = (view: TableView): boolean =>
      view.rows.some((row) => !row.spanning && !isBlank(row)) &&
      (view.start !== before.start || (view.content !== before.content && view.rows[0]?.at === before.rows[0]?.at)) &&
      !pager.loadsMore;
    this.view = await table.settled((view) => hasAdded(view) || isOther(view), TURNING_MS, this.taken.at(-1));
    await this.readPager();
    if (hasAdded(this.view)) return 'added';
    // Two pages may say the same, and only the pager tells.
    if (!isOther(this.view) && (pager.loadsMore || this.pager.position === pager.position)) return undefined;
    this.taken = [];
    if (this.view.rows[0] && this.view.rows[0].at > 0) this.view = await table.settled(() => true, 0);
    return 'replaced';
  }

  private newRows(view: TableView, skipsGaps = false): TableRow[] | undefined {
    return rowsAfter(this.taken, view.rows, { recycles: this.recycles, skipsGaps });
  }

  private async take(rows: TableRow[]): Promise<void> {
    const [only] = this.view.rows;
    // "No records found" is no record.
    const isNotice = this.view.rows.length === 1 && only?.spanning;
    await this.sink.take(this.view.columns, isNotice ? [] : rows);
    this.taken = [...this.taken, ...rows].slice(-KEPT_ROWS);
  }

  /** Takes these rows, and those of the slices that follow. */
  private async takeDrawn(rows: TableRow[]): Promise<void> {
    await this.take(rows);
    while (this.view.hasMoreDrawn && !this.sink.isFull) {
      const { end, start } = this.view;
      this.view = await this.table.settled(() => true, 0, { at: end });
      if (this.view.start !== start) throw lost('its rows changed meanwhile');
      await this.take(this.view.rows.filter(({ at }) => at >= end));
    }
  }

  private async readPage(fromTop: boolean): Promise<void> {
    this.recycles ||= isVirtual(this.view);
    if (fromTop) await this.goToTop();
    for (let retries = 0, position = -1; !this.sink.isFull; ) {
      if (this.view.horizontal) await this.readAcross();
      const rows = this.newRows(this.view, retries >= MOST_RETRIES - 1);
      const isStuck = !rows || (rows.length === 0 && this.view.vertical.at === position);
      if (isStuck && ++retries > MOST_RETRIES) throw lost('its next row could not be told');
      position = this.view.vertical.at;
      if (rows) await this.takeDrawn(rows);
      if (rows?.length) retries = 0;
      if (!rows) await this.stepBack(retries);
      else if (!(await this.stepDown())) return;
    }
  }

  /** The scroll went too far, as it may where a page only guesses the heights of its rows. */
  private async stepBack(retries: number): Promise<void> {
    const { vertical } = this.view;
    const last = this.taken.at(-1) as TableRow;
    await this.table.scroll(
      vertical,
      { y: Math.min(last.top, vertical.at) - (vertical.size / 3) * retries },
      this.view,
    );
    this.view = await this.table.settled((view) => this.newRows(view) !== undefined, ENDING_MS, last);
  }

  /** Brings further rows into the page. False at the end of them. */
  private async stepDown(): Promise<boolean> {
    const { table, view, pager } = this;
    const { vertical } = view;
    const last = this.taken.at(-1);
    if (!last || this.sink.isFull || this.hasTotal) return false;
    // A page of a pager has all its rows, unless it draws them as they come into view.
    if (!this.recycles && (pager.next || pager.isLast)) return false;
    const isCounted = view.rowCount !== undefined && (last.index ?? 0) >= view.rowCount.most;
    const narrowest = view.horizontal ? 0 : Math.min(...this.taken.map(widthOf));
    const isPending = (row: TableRow): boolean => !this.hasBlankRows && isBlank(row);
    const hasNew = (now: TableView): boolean => {
      const rows = this.newRows(now);
      // Rows that are still being fetched may be drawn empty.
      return (
        rows !== undefined &&
        rows.length > 0 &&
        !(this.recycles && rows.some((row) => isPending(row) || (!row.spanning && widthOf(row) < narrowest)))
      );
    };
    const mayGoOn = (now: TableView): boolean => this.newRows(now, true)?.length !== 0;
    const lastAtTop = last.top - Math.min(last.height * 2, vertical.size / 4);
    const y = Math.min(
      vertical.max,
      Math.max(lastAtTop, vertical.at + (this.recycles ? last.height : vertical.size * PAGE_SHARE)),
    );
    const isAtEnd = y >= vertical.max - 1;
    if (y > vertical.at + 0.5) await table.scroll(vertical, { y }, view, table.fetched || (this.grows && isAtEnd));
    else if (vertical.max <= 1 && (await table.turnWheel(last, 'down'))) this.recycles = true;
    const isSure = (isCounted && !table.fetched) || (isAtEnd && (pager.next || pager.isLast));
    const isPast = !vertical.undrawnAfter && y > last.top + vertical.size;
    // A list that has grown before is given longer, and longer still where its requests cannot be seen.
    const endingMs = ENDING_MS * (this.grows ? 2 : 1) * (table.tab.channel.sees.requests ? 1 : 2.5);
    this.view = await table.settled(hasNew, isAtEnd && !isSure ? endingMs : isPast ? 0 : DRAWING_MS, last);
    if (this.recycles && this.newRows(this.view)?.some(isPending)) {
      this.view = await table.settled(hasNew, TURNING_MS, last);
      this.hasBlankRows = !hasNew(this.view);
    }
    this.recycles ||= isVirtual(this.view);
    this.grows ||= this.view.vertical.max > vertical.max + vertical.size / 2;
    if (this.view.rows.length > 0 && this.newRows(this.view)?.length === 0 && mayGoOn(this.view) && isAtEnd)
      await this.take(this.newRows(this.view, true) ?? []);
    return (
      mayGoOn(this.view) ||
      (this.view.vertical.at > vertical.at + 0.5 && this.view.vertical.at < this.view.vertical.max - 1)
    );
  }

  /** Scrolls to the far side and joins what it passes. Going to and fro saves the way back. */
  private async readAcross(): Promise<void> {
    const { table } = this;
    let { rows, horizontal: axis } = this.view;
    const columns = new Map(this.view.columns.map((column) => [column.key, column]));
    const goals = axis && axis.at > 1 ? (axis.at < axis.max - 1 ? [axis.max, 0] : [0]) : [axis?.max ?? 0];
    for (const goal of goals) {
      while (axis && Math.abs(goal - axis.at) > 1) {
        const from = axis;
        const reach = from.size * PAGE_SHARE;
        await table.scroll(from, { x: from.at + Math.max(-reach, Math.min(reach, goal - from.at)) }, this.view);
        this.view = await table.settled((view) => !view.horizontal?.hasGap, ENDING_MS);
        rows = joinColumns(rows, this.view.rows);
        for (const column of this.view.columns)
          if (column.name || !columns.has(column.key)) columns.set(column.key, column);
        axis = this.view.horizontal;
        if (axis?.at === from.at) break;
      }
    }
    const drawn = new Set(rows.flatMap(({ cells }) => Object.keys(cells)));
    if (rows.length > 0 && drawn.size < (axis?.columns ?? 0))
      throw lost(`only ${drawn.size} of its ${axis?.columns} columns showed`);
    this.view = { ...this.view, rows, columns: [...columns.values()] };
  }
}
