import { asTsaaganError, TsaaganError } from '../../base/errors.js';
import { TABLE_ROWS } from '../../base/limits.js';
import { newOutputPath } from '../../base/output-file.js';
import { signOfMore } from '../../base/table-part.js';
import type { Call } from '../../engine/call.js';
import type { TableColumn, TableRow } from '../../page/protocol/tables.js';
import { redactor } from '../../safety/secrets/redactor.js';
import { Columns } from './columns.js';
import { formatTable, type TableFormat } from './formats.js';
import { OpenTable, type TableRequest } from './open-table.js';
import { TableFile } from './table-file.js';
import { type RowSink, Traversal } from './traversal.js';

const FIRST_ROWS = 5;
const PROGRESS_MS = 500;

export interface ExtractTableOptions extends TableRequest {
  format: TableFormat;
  all?: boolean;
  path?: string;
  limit?: number;
  /** The most characters that a reply may hold. */
  room: number;
}

export interface ExtractedTable {
  text: string;
  rows: number;
  total?: number;
  complete?: boolean;
  stopped?: string;
  pages?: number;
  path?: string;
  footer?: string[];
  warning?: string;
}

/** Keeps the rows for the reply while they fit in it, and writes them to a file if one is asked for or needed. */
class Output implements RowSink {
  count = 0;
  records = 0;
  file?: TableFile;
  private readonly columns = new Columns();
  private kept: string[][] = [];
  private keptSize = 0;
  private toldAt = performance.now();

  constructor(
    private readonly call: Call,
    private readonly options: ExtractTableOptions,
  ) {}

  get isFull(): boolean {
    return this.count >= (this.options.limit ?? TABLE_ROWS);
  }

  get text(): string {
    const { format, path, room } = this.options;
    const isWhole = path === undefined && this.keptSize <= room;
    const rows = isWhole
      ? this.kept
      : this.kept.slice(0, FIRST_ROWS).map((row) => row.map((cell) => cell.slice(0, 200)));
    return formatTable(format, this.columns.names, rows);
  }

  async open(): Promise<TableFile> {
    const { format, path = newOutputPath('downloads', format) } = this.options;
    this.file = await TableFile.create(path, format);
    await this.file.append(redactor.value(this.columns.names), this.kept);
    return this.file;
  }

  async take(columns: TableColumn[], found: TableRow[]): Promise<void> {
    const { limit = TABLE_ROWS, room, format } = this.options;
    const taken = found.slice(0, limit - this.count);
    const rows = redactor.value(this.columns.arrange(columns, taken));
    const { names } = this.columns;
    const fitted = this.keptSize <= room;
    if (fitted) this.keptSize += formatTable(format, names, rows).length;
    const file = this.file ?? (this.keptSize > room ? await this.open() : undefined);
    await file?.append(redactor.value(names), rows);
    if (fitted) this.kept = this.kept.concat(rows);
    this.count += rows.length;
    this.records += taken.filter(({ spanning }) => !spanning).length;
    if (performance.now() - this.toldAt < PROGRESS_MS) return;
    this.toldAt = performance.now();
    this.call.caller.onProgress?.(`${this.count} rows`);
  }
}

/** The total that the page states, if it states one. One that counts the header is given without it. */
function statedTotal({ pager, view, totals }: Traversal, { records }: Output): number | undefined {
  const stated = pager.total ?? [...totals].at(-1);
  const total = pager.isFirm || records <= (stated ?? 0) ? stated : undefined;
  const range = view?.rowCount;
  if (total !== undefined || !range) return total;
  // A grid may count only the rows of its present page.
  return records > range.most ? undefined : Math.max(range.least, records);
}

/** Why a traversal that came to an end cannot have seen every row. */
function shortfallOf({ pager }: Traversal, count: number, total?: number): string | undefined {
  if (total !== undefined) return count < total ? `the page states ${total}` : undefined;
  if (pager.page !== undefined && pager.page < (pager.pages ?? 0))
    return `this is page ${pager.page} of ${pager.pages}`;
  return undefined;
}

export async function extractTable(call: Call, options: ExtractTableOptions): Promise<ExtractedTable> {
  const { all, path, limit, next } = options;
  const table = await OpenTable.find(call, options);
  const output = new Output(call, options);
  const traversal = new Traversal(table, output);
  const summary = (): ExtractedTable => ({
    text: output.text,
    rows: output.count,
    total: statedTotal(traversal, output),
    pages: traversal.pages > 1 ? traversal.pages : undefined,
    path: output.file?.path,
    footer: traversal.view?.footer.length ? traversal.view.footer : undefined,
  });
  if (next !== undefined) {
    await table.read();
    const pager = await table.pager();
    if (!pager.next && !pager.isLast && !pager.back)
      throw new TsaaganError(
        'not_found',
        `Nothing near the table is named or matches ${JSON.stringify(next)}.`,
        'Give next= the text or the CSS selector of the control that leads to the next page.',
      );
  }
  if (all || path !== undefined) await output.open();
  let stopped: string | undefined;
  try {
    stopped = all ? await traversal.readAll() : await traversal.readDrawn().then(() => undefined);
  } catch (error) {
    const { code, message, hint, details } = asTsaaganError(error);
    if (output.count === 0) await output.file?.discard().then(() => Promise.reject(error));
    await output.file?.close();
    const { verify: _, via: __, target: ___, ...rest } = details;
    throw new TsaaganError(code, `${message} The ${output.count} rows before that are kept.`, hint, {
      ...rest,
      ...summary(),
      complete: false,
    });
  } finally {
    table.release();
  }
  await output.file?.close();

  const result = { ...summary(), stopped };
  const { rows, total } = result;
  const doubtful = traversal.pages === 1 && total === undefined ? traversal.pager.doubtful : undefined;
  const shortfall = shortfallOf(traversal, output.records, total);
  const isCut = output.isFull && rows !== total;
  if (all && (isCut ? limit === undefined : shortfall)) {
    const cause = isCut
      ? `A table may have at most ${TABLE_ROWS.toLocaleString('en')} rows`
      : `Only ${output.records} rows were found, and ${shortfall}`;
    const hint = isCut
      ? 'Narrow it with a filter of the page, and take it in parts.'
      : 'If the table has a pager, name its control with next=.';
    throw new TsaaganError(isCut ? 'too_large' : 'expectation_failed', `${cause}. Those are kept.`, hint, {
      ...result,
      complete: false,
    });
  }
  const part = isCut
    ? 'limit= was reached'
    : all
      ? undefined
      : (shortfall ?? signOfMore(traversal.view, traversal.pager));
  const isUnsure = traversal.isUnsure && total === undefined;
  const changed = traversal.totals.size > 1 && !traversal.pager.loadsMore;
  const isOver = output.records > (total ?? rows);
  const warnings = [
    part && `These ${rows} rows are a part: ${part}.${all ? '' : ' Add all=true for the whole table.'}`,
    isUnsure && `The table may have more rows: it ended because ${stopped}.`,
    doubtful &&
      `${JSON.stringify(doubtful)} may lead to more rows, and was not pressed. If it does, add all=true next=${JSON.stringify(doubtful)}.`,
    changed &&
      `The page's total changed meanwhile (${[...traversal.totals].slice(0, 5).join(', ')}), so rows may be missing or doubled.`,
    isOver && `That is more rows than the ${total} that the page states.`,
    table.others.length > 0 && `The page has other tables: ${table.others.join('; ')}.`,
  ];
  const isDoubtful = isUnsure || doubtful || changed || isOver || (!all && total === undefined);
  return {
    ...result,
    complete: part ? false : isDoubtful ? undefined : true,
    warning: warnings.filter(Boolean).join(' ') || undefined,
  };
}
