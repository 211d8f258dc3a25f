import { boxOf } from '../dom/layout.js';
import { queryAll } from '../dom/tree.js';
import type { Line, OutlineOptions } from '../protocol/core.js';
import { readingOnce } from '../structure/memo.js';
import { findBackdrop } from '../structure/modal.js';
import { handleOf } from '../targets/handles.js';
import { foldItems } from './outline-items.js';
import { Walk } from './outline-walk.js';
import type { Entry } from './outline-writer.js';

export interface Outline {
  entries: Entry[];
  omitted: boolean;
  modal: boolean;
  /** The modal hides some of the page, so it is more than an app's fixed layout. */
  covers: boolean;
  /** It has no lines that only head others. */
  ungrouped?: boolean;
  budget: number;
  scroll: string;
}

export function outlineOf(roots: Element[], options: OutlineOptions, backdrop?: Element): Outline {
  const walk = new Walk(options, backdrop);
  readingOnce(() => {
    for (const root of roots) walk.root(root);
  });
  // An app whose whole layout is one fixed layer has a backdrop but no modal, and a bare veil has nothing on it.
  if (backdrop && walk.entries.length === 0) return outlineOf(roots, options);
  if (walk.covers) for (const entry of walk.entries) if (entry.region !== 'message') entry.region = 'layer';
  return {
    entries: walk.entries,
    omitted: walk.omitted,
    modal: backdrop !== undefined,
    covers: walk.covers,
    ungrouped: options.interactive,
    budget: options.budget,
    scroll: `${scrollX} ${scrollY}`,
  };
}

export function outlinePage(options: OutlineOptions): Outline {
  if (options.selector !== undefined) return outlineOf(queryAll(options.selector), options);
  return outlineOf(document.documentElement ? [document.documentElement] : [], options, findBackdrop());
}

export function toLine({ element, addressable, items, header, ...rest }: Entry, withBox = false): Line {
  const line = { ...rest, repeated: items?.some(({ lines }) => lines.length > 2) || undefined };
  if (!addressable) return line;
  const handle =
    line.role === 'row' || line.role === 'separator'
      ? handleOf(element, line.role === 'row' ? 'row' : undefined)
      : handleOf(element, line.role, line.name);
  return { ...line, handle, box: withBox ? boxOf(element) : undefined };
}

/** What can be acted on, and what is needed to tell such things apart. */
const isInteractive = ({ control, role }: Entry): boolean => control || /^(iframe|row|canvas|listitem)$/.test(role);

export function linesOf({ entries }: Outline, { fold, interactive, boxes }: OutlineOptions): Line[] {
  const lines = fold ? foldItems(entries, fold) : entries;
  return (interactive ? lines.filter(isInteractive) : lines).map((entry) => toLine(entry, boxes));
}
