import { parse } from 'csv-parse/sync';
import iconv from 'iconv-lite';
import { hasCode, TsaaganError } from '../../base/errors.js';
import { EXPORT_LINE_CHARACTERS, EXPORT_LINES, overLimit } from '../../base/limits.js';
import { webOrigin } from './origins.js';
import { checkSecret, type NewSecret } from './vault.js';
import { DEFAULT_ACCOUNT } from './vault-index.js';

/** Headings in the exports of Chrome, Firefox, Apple Passwords, 1Password and Bitwarden, without case or separators. */
const headings = {
  url: ['url', 'loginuri', 'website', 'urls'],
  username: ['username', 'loginusername'],
  password: ['password', 'loginpassword'],
  totp: ['otpauth', 'logintotp', 'totp', 'onetimepassword'],
};
type Column = keyof typeof headings;
const required: Column[] = ['url', 'username', 'password'];
const DELIMITERS = [',', ';', '\t', '|'];
const MOST_TITLE_LINES = 20;
/** What a spreadsheet leaves of a cell that it took for a formula or a long number. */
const SPREADSHEET_DAMAGE = /^(?:#(?:NAME\?|REF!|VALUE!|ERROR!|DIV\/0!|N\/A)|Err:\d{3}|\d(?:[.,]\d+)?E[+-]\d+)$/;
const MONTH = '(?:jan|f[eé][bv]|m[aä]r|mrz|apr|a[bv]r|ma[yi]|jun|ju[il]|aug|ago|sep|o[ck]t|nov|d[eéi][cz]|ene)\\.?';
/** How a spreadsheet writes a cell that it took for a date or a time, whatever was in it. */
const SPREADSHEET_SPELLING = new RegExp(
  `^(?:\\d\\d?(?:-|\\. ?)${MONTH}(?:[- ]\\d{2,4})?|${MONTH}[- ]\\d\\d|\\d\\d?([/.])\\d\\d?\\1(?:\\d\\d){1,2}|\\d{4}-\\d\\d-\\d\\d|\\d\\d?:\\d\\d:\\d\\d(?: [AP]M)?)$`,
  'i',
);

type Row = Record<Column, string> & { line: number; overflows: boolean };

export interface PasswordExport {
  secrets: NewSecret[];
  skipped: { line: number; reason: string }[];
}

const unreadable = (cause: string): TsaaganError =>
  new TsaaganError(
    'bad_usage',
    cause,
    'Export the passwords as CSV from Chrome, Apple Passwords, 1Password or Bitwarden. Nothing was stored.',
  );

const headingOf = (cell: string): string => cell.toLowerCase().replace(/[^a-z]/g, '');

/** The line and the delimiter that give the most known headings. Spreadsheets add title lines and change delimiters. */
function findHeader(lines: string[]): { at: number; delimiter: string; cells: string[]; columns: Map<Column, number> } {
  const readings = lines.slice(0, MOST_TITLE_LINES).flatMap((line, at) =>
    DELIMITERS.map((delimiter) => {
      const cells = line.split(delimiter);
      const names = cells.map(headingOf);
      const positions = (Object.keys(headings) as Column[]).map(
        (column) => [column, names.findIndex((name) => headings[column].includes(name))] as const,
      );
      return { at, delimiter, cells, columns: new Map(positions.filter(([, position]) => position >= 0)) };
    }),
  );
  const header = readings.reduce((best, reading) => (reading.columns.size > best.columns.size ? reading : best));
  const missing = required.filter((column) => !header.columns.has(column));
  if (missing.length > 0) throw unreadable(`The file has no column for: ${missing.join(', ')}.`);
  return header;
}

function readRows(text: string): Row[] {
  const lines = text.split(/\r\n|\r|\n/, EXPORT_LINES + 1);
  if (lines.length > EXPORT_LINES) throw overLimit('The file', EXPORT_LINES, 'lines');
  if (lines.some(({ length }) => length > EXPORT_LINE_CHARACTERS))
    throw overLimit('A line of the file', EXPORT_LINE_CHARACTERS, 'characters');
  const { at, delimiter, cells, columns } = findHeader(lines);
  // Spaces round a password are part of it, unless the headings show that every cell was padded.
  const trim = cells.some((cell) => cell !== cell.trim());
  const rows: Row[] = [];
  const keep = (record: string[], { lines: read }: { lines: number }): null => {
    const cell = (column: Column): string => record[columns.get(column) ?? -1] ?? '';
    const repeatsHeader = required.every((column) => headings[column].includes(headingOf(cell(column))));
    if (repeatsHeader || record.every((value) => value.trim() === '')) return null;
    rows.push({
      line: at + 1 + read,
      url: cell('url').trim(),
      username: cell('username').trim(),
      password: trim ? cell('password').trim() : cell('password'),
      totp: cell('totp').trim(),
      overflows: record.slice(cells.length).some((value) => value.trim() !== ''),
    });
    return null;
  };
  try {
    parse(lines.slice(at + 1).join('\n'), {
      delimiter,
      trim,
      relax_column_count: true,
      relax_quotes: true,
      on_record: keep,
    });
  } catch (error) {
    // The parser's own message quotes the cell, which may be a password.
    const line = (rows.at(-1)?.line ?? at + 1) + 1;
    throw unreadable(`The file is not valid CSV from line ${line} on (${(error as { code?: string }).code}).`);
  }
  return rows;
}

/** Refuses a cell that may no longer be what the password manager wrote. */
function requireUndamaged(cell: string, what: string): void {
  if (SPREADSHEET_DAMAGE.test(cell)) throw unreadable(`A spreadsheet took its ${what} for a number or a formula.`);
  if (SPREADSHEET_SPELLING.test(cell))
    throw unreadable(`A spreadsheet may have turned its ${what} into a date. If it is right, use \`vault set\`.`);
  if (cell.includes('\ufffd'))
    throw unreadable(`Its ${what} has a letter that cannot be told, as the file is not Unicode. Save it as CSV UTF-8.`);
}

function secretsOf(row: Row): NewSecret[] {
  if (row.overflows) throw unreadable('It has more cells than there are headings.');
  if (row.password === '') throw unreadable('It has no password.');
  requireUndamaged(row.password, 'password');
  requireUndamaged(row.username, 'user name');
  requireUndamaged(row.url.replace(/(?<=[^/]\/)[^/].*/, ''), 'address');
  const origins = [...new Set(row.url.split(/\n|,\s*(?=\w+:\/\/)/).flatMap((address) => webOrigin(address) ?? []))];
  if (origins[0] === undefined) throw unreadable('It has no web address.');
  const owner = {
    service: new URL(origins[0]).host.replace(/^www\./, ''),
    account: row.username || DEFAULT_ACCOUNT,
    origins,
  };
  const secrets: NewSecret[] = [{ ...owner, kind: 'password', secret: row.password }];
  if (row.totp) secrets.push({ ...owner, kind: 'totp', secret: row.totp });
  secrets.forEach(checkSecret);
  return secrets;
}

/** Each row is taken whole or skipped whole. The service is named after the site's host. */
export function readPasswordExport(bytes: Buffer): PasswordExport {
  // Nothing says which older encoding a file is in, so its accented letters are read as U+FFFD.
  const text = iconv.decode(bytes, bytes.subarray(0, 4).includes(0) ? 'utf16' : 'utf8');
  const skipped: PasswordExport['skipped'] = [];
  const byAccount = new Map<string, (NewSecret & { line: number })[]>();
  for (const row of readRows(text)) {
    try {
      for (const secret of secretsOf(row)) {
        const key = `${secret.service} ${secret.account}`.toLowerCase();
        const copy = { ...secret, line: row.line };
        if (!byAccount.get(key)?.push(copy)) byAccount.set(key, [copy]);
      }
    } catch (error) {
      if (!hasCode(error, 'bad_usage')) throw error;
      skipped.push({ line: row.line, reason: error.message });
    }
  }
  const secrets = [...byAccount.values()].flatMap((copies) => {
    const seen = new Set<string>();
    const distinct = copies.filter(
      ({ kind, secret }) => !seen.has(`${kind} ${secret}`) && seen.add(`${kind} ${secret}`),
    );
    if (new Set(distinct.map(({ kind }) => kind)).size === distinct.length) {
      const origins = [...new Set(copies.flatMap((copy) => copy.origins))];
      return distinct.map(({ service, account, kind, secret }) => ({ service, account, kind, secret, origins }));
    }
    const lines = [...new Set(copies.map(({ line }) => line))];
    const reason = `Lines ${lines.slice(0, 3).join(' and ')}${lines.length > 3 ? ' and more' : ''} give different secrets for one account.`;
    for (const line of lines) skipped.push({ line, reason });
    return [];
  });
  return { secrets, skipped: skipped.sort((a, b) => a.line - b.line) };
}
