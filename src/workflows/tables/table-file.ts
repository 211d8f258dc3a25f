import { createReadStream, createWriteStream } from 'node:fs';
import { type FileHandle, open, rename, rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { parse } from 'csv-parse';
import { writeNewFile } from '../../base/output-file.js';
import { csvLines, jsonObject, type TableFormat } from './formats.js';

const JSON_END = '\n]\n';
/** Excel takes a CSV file for UTF-8 only if it begins with this. */
const BYTE_ORDER_MARK = '\ufeff';
const NOT_ASCII = /[^\0-\x7f]/;

/** A file that takes rows as they come, and is valid after each batch of them. */
export class TableFile {
  private size = 0;
  private rows = 0;
  private names: string[] = [];
  /** What the file begins with, and whether that has to be mended at the end. */
  private head?: { columns: number; marked: boolean };
  private needsMark = false;

  private constructor(
    readonly path: string,
    private readonly format: TableFormat,
    private readonly handle: FileHandle,
  ) {}

  static async create(path: string, format: TableFormat): Promise<TableFile> {
    await writeNewFile(path, format === 'json' ? `[${JSON_END}` : '', 'Give another path, or move that file away.');
    return new TableFile(path, format, await open(path, 'r+'));
  }

  async append(names: string[], rows: string[][]): Promise<void> {
    if (names.length === 0) return;
    this.names = names;
    const text = this.format === 'csv' ? this.csv(rows) : this.json(rows);
    const bytes = Buffer.from(this.format === 'csv' ? text : text + JSON_END);
    for (let done = 0; done < bytes.length; )
      done += (await this.handle.write(bytes, done, bytes.length - done, this.size + done)).bytesWritten;
    this.size += Buffer.byteLength(text);
    this.rows += rows.length;
  }

  async close(): Promise<void> {
    // A full disk leaves half a row.
    if (this.format === 'csv') await this.handle.truncate(this.size);
    await this.handle.close();
    const { head } = this;
    if (head && (head.columns < this.names.length || head.marked !== this.needsMark)) await this.rewrite();
  }

  async discard(): Promise<void> {
    await this.handle.close();
    await rm(this.path, { force: true });
  }

  private json(rows: string[][]): string {
    const lines = rows.map((row, at) => `${this.rows + at > 0 ? ',' : ''}\n${jsonObject(this.names, row)}`);
    return (this.size === 0 ? '[' : '') + lines.join('');
  }

  private csv(rows: string[][]): string {
    const text = csvLines(this.head ? rows : [this.names, ...rows]);
    this.needsMark ||= NOT_ASCII.test(text + this.names.join());
    if (this.head) return text;
    this.head = { columns: this.names.length, marked: this.needsMark };
    return (this.needsMark ? BYTE_ORDER_MARK : '') + text;
  }

  /** Later rows brought more columns, or the first letter that is not ASCII. */
  private async rewrite(): Promise<void> {
    const { names, needsMark } = this;
    const draft = `${this.path}.${process.pid}.tmp`;
    async function* mend(rows: AsyncIterable<string[]>): AsyncIterable<string> {
      yield (needsMark ? BYTE_ORDER_MARK : '') + csvLines([names]);
      for await (const row of rows) yield csvLines([names.map((_, at) => row[at] ?? '')]);
    }
    try {
      const rows = parse({ bom: true, from: 2, relax_column_count: true });
      await pipeline(createReadStream(this.path), rows, mend, createWriteStream(draft, { flags: 'wx', mode: 0o600 }));
      await rename(draft, this.path);
    } finally {
      await rm(draft, { force: true });
    }
  }
}
