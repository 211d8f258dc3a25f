import { boxOf } from '../dom/layout.js';
import { queryAll } from '../dom/tree.js';
import type { Line, OutlineOptions } from '../protocol/core.js';
import { findBackdrop } from '../structure/modal.js';
import { handleOf } from '../targets/handles.js';
import { Walk } from './outline-walk.js';
import type { Entry } from './outline-writer.js';

export interface Outline {
  entries: Entry[];
  omitted: boolean;
  modal: boolean;
  budget: number;
  scroll: string;
}

export function outlineOf(roots: Element[], options: OutlineOptions, backdrop?: Element): Outline {
  const walk = new Walk(options, backdrop);
  for (const root of roots) walk.root(root);
  // An app whose whole layout is one fixed layer has a backdrop but no modal, and a bare veil has nothing on it.
  if (backdrop && walk.entries.length === 0) return outlineOf(roots, options);
  return {
    entries: walk.entries,
    omitted: walk.omitted,
    modal: backdrop !== undefined,
    budget: options.budget,
    scroll: `${scrollX} ${scrollY}`,
  };
}

export function outlinePage(options: OutlineOptions): Outline {
  if (options.selector !== undefined) return outlineOf(queryAll(options.selector), options);
  return outlineOf(document.documentElement ? [document.documentElement] : [], options, findBackdrop());
}

export function toLine({ element, addressable, ...line }: Entry, withBox = false): Line {
  if (!addressable) return line;
  const handle = line.role === 'row' ? handleOf(element, 'row') : handleOf(element, line.role, line.name);
  return { ...line, handle, box: withBox ? boxOf(element) : undefined };
}
