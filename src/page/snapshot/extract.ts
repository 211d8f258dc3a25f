import { PAGE_NESTING } from '../../base/limits.js';
import { clipsAll } from '../dom/layout.js';
import { clip, isInline, squeezed, type TextMatcher, textMatcher, tidy, UNREAD_TAGS } from '../dom/text.js';
import { childrenOf, is, isElement, isFrame, isText } from '../dom/tree.js';
import type { Extracted, NodeId, PageApi } from '../protocol/core.js';
import { cellsOf } from '../tables/grids.js';
import { idOf } from '../targets/handles.js';
import { select } from '../targets/search.js';

// Converters of HTML see neither shadow roots nor what is hidden, so this reads the page as it is drawn.

const ROW = 'tr, [role=row]';
const TABLE = 'table, [role=table], [role=grid], [role=treegrid]';

/** In a fence that is longer than any in the code. */
function fenced(code: string): string {
  const longest = (code.match(/`{3,}/g) ?? []).reduce((most, { length }) => Math.max(most, length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}\n${code}\n${fence}`;
}

class Reader {
  readonly blocks: string[] = [];
  readonly tables: string[][][] = [];
  readonly foreignFrames: NodeId[] = [];
  size = 0;
  private run = '';
  private prefix = '';
  /** Inside a cell or a link, where blocks run on as one line. */
  private inline = 0;
  private heading?: string;
  private table?: {
    header?: string[];
    rows: string[][];
    shown: string[][];
    reaching: { text: string; rows: number }[];
  };

  constructor(
    private readonly markdown: boolean,
    private readonly from: number,
    private readonly limit: number,
    private readonly words: TextMatcher[],
  ) {}

  private wanted(text: string): boolean {
    return this.words.every((word) => word.holds(`${this.sectionTitle} ${text}`));
  }

  private sectionTitle = '';

  private emit(block: string): void {
    // A match comes with the heading that it stands under.
    if (this.heading) this.blocks.push(this.heading);
    this.heading = undefined;
    this.blocks.push(block);
    this.size += block.length + 1;
  }

  flush(): void {
    if (this.inline > 0) {
      this.run += ' ';
      return;
    }
    const text = tidy(this.run);
    this.run = '';
    if (!text) return;
    if (this.wanted(text)) this.emit(this.prefix + text);
    this.prefix = '';
  }

  /** A search reads all. Otherwise a run need only pass the limit, so that it is known to go on. */
  private add(text: string): void {
    const room = this.words.length > 0 ? text.length : this.limit * 2 - this.run.length;
    if (room > 0) this.run += squeezed(text, room);
  }

  private lineOf(element: Element, depth: number): string {
    const outer = this.run;
    this.run = '';
    this.inline++;
    this.children(element, depth, true);
    this.inline--;
    const line = tidy(this.run);
    this.run = outer;
    return line;
  }

  private row(row: Element, table: NonNullable<Reader['table']>, depth: number): void {
    const texts: string[] = [];
    const { reaching } = table;
    const fillFromAbove = (): void => {
      for (let above = reaching[texts.length]; above && above.rows > 0; above = reaching[texts.length]) {
        above.rows--;
        texts.push(above.text);
      }
    };
    let room = this.words.length > 0 ? Number.POSITIVE_INFINITY : this.limit;
    for (const cell of cellsOf(row)) {
      if (room < 0) break;
      fillFromAbove();
      const [text, span] = [this.lineOf(cell, depth), (cell as HTMLTableCellElement).colSpan ?? 1];
      const rows = ((cell as HTMLTableCellElement).rowSpan ?? 1) - 1;
      for (const part of [text, ...Array<string>(span - 1).fill('')])
        reaching[texts.push(part) - 1] = { text: part, rows };
      room -= text.length + span;
    }
    fillFromAbove();
    if (!row.nextElementSibling) table.reaching = [];
    const isFirst = !table.header;
    table.header ??= texts;
    if (texts.every((text) => text === '') || !this.wanted(texts.join(' '))) return;
    for (const line of isFirst || table.rows.length > 0 ? [texts] : [table.header, texts]) {
      table.rows.push(line);
      if (this.size >= this.from && table.shown.push(line.map((text) => clip(text, this.limit - this.from))) === 1)
        this.tables.push(table.shown);
      const joined = line.map((text) => text.replaceAll('|', '\\|')).join(' | ');
      if (!this.markdown) this.emit(joined);
      else this.emit(`| ${joined} |${table.rows.length === 1 ? `\n|${' --- |'.repeat(line.length)}` : ''}`);
    }
  }

  private children(element: Element, depth: number, visible: boolean): void {
    let items = 0;
    for (const child of childrenOf(element)) {
      if (this.size > this.limit) return;
      if (isText(child) && visible) this.add(child.data);
      else if (isElement(child)) this.read(child, depth + 1, is(child, 'li') ? ++items : 0);
    }
  }

  read(element: Element, depth = 0, ordinal = 0): void {
    if (UNREAD_TAGS.has(element.localName) || is(element, 'textarea')) return;
    const style = getComputedStyle(element);
    const boxed = style.display !== 'contents' && !is(element, 'body') && !is(element, 'html');
    if (
      style.display === 'none' ||
      (boxed && style.overflow !== 'visible' && clipsAll(element.getBoundingClientRect(), style))
    )
      return;
    if (depth > PAGE_NESTING) {
      this.run += ' [nested too deeply to read] ';
      return;
    }
    if (isFrame(element) && !element.contentDocument) this.foreignFrames.push(idOf(element));
    const level = /^h([1-6])$/.exec(element.localName)?.[1];
    const block = !isInline(style.display) || is(element, 'br') || element.localName === 'text';
    const breaks = block && !style.display.startsWith('inline-');
    if (breaks) this.flush();
    else if (block) this.run += ' ';

    if (is(element, 'select')) this.run += [...element.selectedOptions].map(({ label }) => label).join(', ');
    else if (is(element, 'img')) this.run += element.alt && this.markdown ? `![${element.alt}]` : '';
    else if (is(element, 'a') && this.markdown && /^https?:/.test(element.href)) {
      const label = this.lineOf(element, depth);
      if (label) this.run += `[${label.replace(/[[\]]/g, '\\$&')}](${element.href.replace(/[()]/g, '\\$&')})`;
    } else if (this.inline > 0) this.children(element, depth, style.visibility === 'visible');
    else if (level) this.section(this.lineOf(element, depth), Number(level));
    else if (is(element, 'pre')) {
      const code = element.textContent.slice(0, this.words.length > 0 ? undefined : this.limit * 2).trimEnd();
      if (code && this.wanted(code)) this.emit(this.markdown ? fenced(code) : code);
    } else if (this.table && element.matches(ROW) && !element.querySelector(TABLE))
      this.row(element, this.table, depth);
    else {
      const outer = this.table;
      if (element.matches(TABLE)) this.table = { rows: [], shown: [], reaching: [] };
      if (is(element, 'li'))
        this.prefix =
          element.parentElement?.localName === 'ol'
            ? `${ordinal || [...element.parentElement.children].indexOf(element) + 1}. `
            : '- ';
      this.children(element, depth, style.visibility === 'visible');
      this.table = outer;
    }
    if (breaks) this.flush();
    else if (block) this.run += ' ';
    if (is(element, 'li')) this.prefix = '';
  }

  private section(title: string, level: number): void {
    if (!title) return;
    const line = this.markdown ? `${'#'.repeat(level)} ${title}` : title;
    this.sectionTitle = title;
    this.heading = undefined;
    if (this.wanted('')) this.emit(line);
    else this.heading = line;
  }
}

export const extract: PageApi['extract'] = ({ markdown, from, limit, query, selector }): Extracted => {
  const words = tidy(query ?? '')
    .split(' ')
    .filter(Boolean)
    .map(textMatcher);
  const reader = new Reader(markdown, from, limit, words);
  const roots = selector === undefined ? [document.documentElement] : select(selector);
  for (const root of roots) {
    reader.read(root);
    reader.flush();
  }
  const continues = (block: string, next = ''): boolean =>
    !markdown || (/^(\||- |\d+\. )/.test(block) && /^(\||- |\d+\. )/.test(next));
  const text = reader.blocks
    .map((block, index, all) => block + (continues(block, all[index + 1]) ? '\n' : '\n\n'))
    .join('')
    .trimEnd();
  return {
    text: text.slice(0, limit),
    tables: reader.tables,
    more: text.length > limit || reader.size > limit,
    roots: roots.length,
    foreignFrames: reader.foreignFrames,
  };
};
