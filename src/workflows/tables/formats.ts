import { stringify } from 'csv-stringify/sync';
import { TsaaganError } from '../../base/errors.js';

export type TableFormat = 'csv' | 'json';

const TABLE_ARGUMENTS = ['all', 'next', 'links', 'limit', 'path'] as const;

type ExtractArguments = { format?: string; query?: string; page: number; path?: string } & Partial<
  Record<(typeof TABLE_ARGUMENTS)[number], unknown>
>;

/** The format of the table that the arguments of `extract` ask for, if they ask for one. */
export function tableFormatOf(args: ExtractArguments): TableFormat | undefined {
  const given = TABLE_ARGUMENTS.find((name) => args[name]);
  const format = args.format ?? (given && (/\.json$/i.test(args.path ?? '') ? 'json' : 'csv'));
  if (format !== 'csv' && format !== 'json') {
    if (given)
      throw new TsaaganError(
        'bad_usage',
        `\`${given}\` is for tables, and not for ${format}.`,
        'Use format=csv or format=json.',
      );
    return undefined;
  }
  if (args.query !== undefined || args.page > 1)
    throw new TsaaganError(
      'bad_usage',
      '`query` and `page` are for text, and not for a table.',
      'Pick the table with selector=, and take all its pages with all=true.',
    );
  if (/\.(xlsx?|ods|numbers|tsv)$/i.test(args.path ?? ''))
    throw new TsaaganError(
      'bad_usage',
      `The file would hold ${format.toUpperCase()}, which its name does not say.`,
      `End the name with .${format}. Spreadsheets open CSV.`,
    );
  return format;
}

/** Full-width signs start a formula too, where a spreadsheet is set to an East Asian language. */
const FORMULA_START = /^\s*[=+\-@＝＋－＠]/;
/** An amount, a percentage or a lone dash. None has an operator or a name that a spreadsheet could run. */
const SIGNED_NUMBER = /^(?:-+|[+-] ?\p{Sc}? ?(?:\d+(?:[,.' ’]\d+)*|\.\d+)(?:e[+-]?\d+)? ?[%\p{Sc}]?)$/iu;
/** Not `007`, not what a double would round, and not `1.000`, which is a thousand in much of the world. */
const PLAIN_NUMBER = /^(?!-?[1-9]\d{0,2}\.\d{3}$)-?(?:0|[1-9]\d*)(?:\.\d+)?$/;
const MOST_DIGITS = 15;

const asText = (cell: string): string => (FORMULA_START.test(cell) && !SIGNED_NUMBER.test(cell) ? `'${cell}` : cell);

export function csvLines(rows: string[][]): string {
  // Where a spreadsheet splits at semicolons or tabs, what follows one would be a cell of its own.
  return stringify(
    rows.map((row) => row.map(asText)),
    { quoted_match: /[;\t]/, quoted_empty: rows[0]?.length === 1 },
  );
}

/** A number keeps its digits as the page wrote them. */
export function jsonObject(names: string[], row: string[]): string {
  const value = (cell: string): string =>
    PLAIN_NUMBER.test(cell) && cell.replace(/\D/g, '').length <= MOST_DIGITS ? cell : JSON.stringify(cell);
  return `{${names.map((name, at) => `${JSON.stringify(name)}:${value(row[at] ?? '')}`).join(',')}}`;
}

export function formatTable(format: TableFormat, names: string[], rows: string[][]): string {
  if (format === 'json') return `[${rows.map((row) => `\n${jsonObject(names, row)}`).join(',')}\n]`;
  return csvLines([names, ...rows.map((row) => names.map((_, at) => row[at] ?? ''))]).replace(/\n$/, '');
}
