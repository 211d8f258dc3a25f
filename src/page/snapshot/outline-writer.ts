import type { Region } from '../../base/salience.js';
import { unshadowed } from '../dom/shadowing.js';
import { clip, textOf, tidy } from '../dom/text.js';
import { is, lineageOf } from '../dom/tree.js';
import type { Line, OutlineOptions } from '../protocol/core.js';
import { OutlineBudget } from './outline-budget.js';
import type { ItemLines } from './outline-items.js';

/** A line, with the element behind it. Its handle is made only if it leaves the page, as that is the costly part. */
export interface Entry extends Line {
  element: Element;
  addressable?: boolean;
  /** The rows, cards or options that it is in, innermost first. */
  items?: ItemLines[];
  /** A row that names the columns. */
  header?: boolean;
}

export interface Context {
  depth: number;
  away: number;
  cursor: string;
  /** Text here is invisible, or is already some control's name. */
  muted: boolean;
  transparent: boolean;
  behindModal: boolean;
  /** It stays in place whatever is scrolled. */
  fixed: boolean;
  offscreen: boolean;
  region?: Region;
}

const PROSE_TAGS = new Set(['p', 'label', 'legend', 'body', 'pre', 'caption', 'b', 'strong', 'em']);
const TEXT_LIMIT = 2000;
const SHORT_TEXT = 60;

/** Collects the lines of an outline, and joins running text into one. */
export abstract class OutlineWriter {
  readonly entries: Entry[] = [];
  readonly budget: OutlineBudget;
  omitted = false;
  /** A modal hides some of the page. */
  covers = false;
  private run?: { text: string; first: Text; owner: Element; context: Context };

  constructor(readonly options: OutlineOptions) {
    this.budget = new OutlineBudget(options);
  }

  /** Adds the lines of an element's content. */
  abstract children(element: Element, context: Context): void;

  /** Adds the lines of an element's content one level deeper, and returns them. */
  nested(element: Element, context: Context): Entry[] {
    const start = this.entries.length;
    this.children(element, { ...context, depth: context.depth + 1 });
    this.flush();
    return this.entries.slice(start);
  }

  add(element: Element, context: Context, line: Partial<Entry> & Pick<Entry, 'role' | 'name'>): Entry {
    const entry = { element, depth: context.depth, away: Math.abs(context.away), region: context.region, ...line };
    if (context.offscreen) entry.states = [...(entry.states ?? []), 'offscreen'];
    this.entries.push(entry);
    this.budget.spend(context.away, line.name.length + (line.value?.length ?? 0) + (line.addressable ? 22 : 10));
    return entry;
  }

  /** Takes back some of the latest lines, because another says the same. */
  drop(lines: Entry[], { away }: Context): void {
    for (const line of lines) {
      this.entries.splice(this.entries.lastIndexOf(line), 1);
      this.budget.spend(away, line.addressable ? -20 : -8);
    }
  }

  /** Keeps words apart that are joined into one run. */
  protected space(): void {
    if (this.run) this.run.text += ' ';
  }

  flush(): void {
    if (!this.run) return;
    const { text, owner, context } = this.run;
    this.run = undefined;
    const name = tidy(text);
    if (!/[^\s|·•,/-]/.test(name)) return;
    const limit = this.options.fromTop ? this.options.budget : TEXT_LIMIT;
    if (name.length > limit) this.omitted = true;
    // Nothing shows whether a script listens to a short text that stands alone, so it gets a ref.
    const alone = name.length <= SHORT_TEXT && !PROSE_TAGS.has(owner.localName) && owner.childElementCount < 4;
    const addressable = alone && textOf(owner, SHORT_TEXT) === name;
    // A slot has no box, so a search for the text gives the element around it.
    const holder = lineageOf(owner, 4).find((element) => !is(element, 'slot')) ?? owner;
    this.add(holder, context, { role: 'text', name: clip(name, limit), addressable });
  }

  protected text(node: Text, parent: Element, context: Context): void {
    this.covers ||= context.behindModal && node.data.trim() !== '';
    if (context.muted || context.transparent || context.behindModal) return;
    const text = node.data.slice(0, Math.max(TEXT_LIMIT * 4, this.options.fromTop ? this.options.budget + 1 : 0));
    if (!this.run) {
      if (text.trim()) this.run = { text, first: node, owner: parent, context };
      return;
    }
    this.run.text += text;
    if (!text.trim()) return;
    for (let at: Element | null = this.run.owner; at; at = at.contains(node) ? null : unshadowed(at, 'parentElement'))
      this.run.owner = at;
  }
}
