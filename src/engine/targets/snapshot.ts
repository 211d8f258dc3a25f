import type { Deadline } from '../../base/deadline.js';
import { TsaaganError } from '../../base/errors.js';
import type { Line, OutlineOptions } from '../../page/protocol/core.js';
import type { Frame } from '../session/frame.js';
import { framesBehind, readFrame } from '../session/frames.js';
import type { Tab } from '../session/tab.js';
import { FOLDED_NOTE, formatLine } from './lines.js';
import { noteShown } from './shown.js';
import { withTreeLines } from './tree/outline.js';

const CAP = 12_000;
/** Less than the cap, so that page 2 leaves no gap after a plain snapshot of the top. */
const PAGE_SIZE = 11_000;
const FULL_CAP = 2_000_000;
const REF_LENGTH = 12;
const LEAST_FOLDED = 8;

export interface PlacedLine extends Line {
  frame: Frame;
  /** Gives the ref of what the DOM has no handle for. */
  ref?(): string;
}

export interface SnapshotOptions {
  full?: boolean;
  page?: number;
  selector?: string;
  interactive?: boolean;
}

export interface Snapshot {
  url: string;
  title: string;
  refs: number;
  snapshot: string;
  truncated?: boolean;
}

interface Gathered {
  lines: PlacedLine[];
  omitted: boolean;
  modal: boolean;
  title: string;
}

/** The outline of a frame, with those of its foreign frames set in where they belong. Boxes are each frame's own. */
export async function gatherLines(frame: Frame, options: OutlineOptions, deadline: Deadline): Promise<Gathered> {
  const own = await frame.call('outline', options, deadline);
  const children = await framesBehind(
    frame,
    own.lines.flatMap((line) => line.foreignFrame ?? []),
    deadline,
  );
  let { omitted } = own;
  const parts = await Promise.all(
    own.lines.map(async (line): Promise<PlacedLine[]> => {
      if (line.foreignFrame === undefined) return [{ ...line, frame }];
      const child = children.get(line.foreignFrame);
      const inner =
        child &&
        (await readFrame(child, deadline, (at, limit) => gatherLines(at, { ...options, selector: undefined }, limit)));
      if (!inner) return [{ ...line, frame, states: ['opaque'] }];
      omitted ||= inner.omitted;
      const nested = inner.lines.map((each) => ({
        ...each,
        depth: each.depth + line.depth + 1,
        away: each.away + line.away,
      }));
      return [{ ...line, frame }, ...nested];
    }),
  );
  return { ...own, lines: parts.flat(), omitted };
}

function sizeOf(line: PlacedLine): number {
  return line.depth * 2 + 3 + formatLine(line).length + (line.handle || line.ref ? REF_LENGTH : 0);
}

/** As many lines as fit, nearest to the viewport first, and controls ahead of long texts. In document order. */
function nearestLines(lines: PlacedLine[], cap: number): PlacedLine[] {
  const remoteness = (line: Line): number => line.away + (line.name.length > 200 ? 0.5 : 0);
  const kept = new Set<PlacedLine>();
  let room = cap;
  for (const line of lines.toSorted((a, b) => remoteness(a) - remoteness(b))) {
    const size = sizeOf(line);
    if (size > room && size < 300) break;
    if (size > room) continue;
    room -= size;
    kept.add(line);
  }
  return lines.filter((line) => kept.has(line));
}

function paginate(lines: PlacedLine[], size: number): PlacedLine[][] {
  const pages: PlacedLine[][] = [];
  let room = 0;
  for (const line of lines) {
    const pieces =
      line.name.length > size / 2 ? (line.name.match(new RegExp(`.{1,${size / 2}}`, 'gsu')) ?? []) : [line.name];
    for (const piece of pieces.map((name) => ({ ...line, name }))) {
      if (sizeOf(piece) > room) {
        pages.push([]);
        room = size;
      }
      room -= sizeOf(piece);
      pages.at(-1)?.push(piece);
    }
  }
  return pages;
}

async function gatherPage(tab: Tab, options: SnapshotOptions, size: number, deadline: Deadline): Promise<Gathered> {
  const { selector, interactive, page = 1 } = options;
  for (let budget = size * (page + 0.3); ; budget *= 2) {
    const gathered = await gatherLines(
      tab.top,
      { budget: Math.ceil(budget), fromTop: true, selector, interactive },
      deadline,
    );
    const pages = paginate(gathered.lines, size);
    if (gathered.omitted && pages.length <= page) continue;
    if (page > Math.max(1, pages.length))
      throw new TsaaganError(
        'not_found',
        `There is no page ${page}: the snapshot has ${pages.length}.`,
        'Ask for an earlier one.',
      );
    return { ...gathered, lines: pages[page - 1] ?? [], omitted: pages.length > page };
  }
}

/** Rows that hold no control say nothing in a list of controls. */
function withoutBareRows(lines: PlacedLine[]): PlacedLine[] {
  return lines.filter(
    (line, index) => line.role !== 'row' || line.folded || (lines[index + 1]?.depth ?? 0) > line.depth,
  );
}

/** Says what the lines cannot show, and how to see it. */
function opaqueNote(tab: Tab, lines: PlacedLine[]): string[] {
  const how = 'use `snapshot mode=vision` or `extract`, or act by text=';
  if (tab.scriptless && lines.length > 0)
    return ['(The browser lets no script in, so this is only what is in or near the view.)'];
  if (tab.scriptless) return [`(The browser lets no script into this page. To see it, ${how}.)`];
  if (tab.top.surface === 'pdf') return [`(This is a PDF, which is opaque. To see it, ${how}.)`];
  const isOpaque = ({ states }: Line): boolean => states?.includes('opaque') ?? false;
  return lines.some(isOpaque) ? [`(What is marked opaque has only pixels. To see inside, ${how}.)`] : [];
}

export async function takeSnapshot(tab: Tab, options: SnapshotOptions, deadline: Deadline): Promise<Snapshot> {
  const { selector, interactive, full, page } = options;
  const paged = full || page !== undefined;
  const gathered = paged
    ? await gatherPage(tab, options, full ? FULL_CAP : PAGE_SIZE, deadline)
    : await gatherLines(
        tab.top,
        {
          budget: CAP * (interactive ? 2 : 1),
          selector,
          interactive,
          fold: selector === undefined ? LEAST_FOLDED : undefined,
        },
        deadline,
      );
  const own = interactive ? withoutBareRows(gathered.lines) : gathered.lines;
  const isWhole = selector === undefined && page === undefined;
  const wanted = isWhole ? await withTreeLines(tab, own, { interactive, modal: gathered.modal }, deadline) : own;
  const lines = paged ? wanted : nearestLines(wanted, CAP);
  const truncated = gathered.omitted || lines.length < wanted.length;

  const mint = tab.session.refs.minter(gathered.lines.flatMap((line) => line.handle ?? []));
  const text = lines.map(
    (line) =>
      `${'  '.repeat(line.depth)}- ${formatLine(line, line.handle ? mint(line.frame, line.handle) : line.ref?.())}`,
  );
  noteShown(tab, lines);
  if (lines.some((line) => line.folded)) text.push(FOLDED_NOTE);
  if (truncated && paged) text.push(`(More follows: page=${(page ?? 1) + 1}.)`);
  else if (truncated)
    text.push('(Only what is near the viewport is shown. For the rest: find, scroll, selector=, page=N or full=true.)');
  text.push(...opaqueNote(tab, lines));
  const refs = lines.filter((line) => line.handle ?? line.ref).length;
  return {
    url: tab.top.url,
    title: gathered.title,
    refs,
    snapshot: text.join('\n'),
    truncated: truncated || undefined,
  };
}
