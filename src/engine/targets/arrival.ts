// The reply after a navigation or a scroll: what is in sight now, less what the caller has just read.

import { condense } from '../../base/condense.js';
import type { Deadline } from '../../base/deadline.js';
import { isField, mostSalient, rowsCutAfter } from '../../base/salience.js';
import type { Tab } from '../session/tab.js';
import { CUT_NOTE, FOLDED_NOTE, formatChange } from './lines.js';
import { forgetShown, noteShown, wasShown } from './shown.js';
import { gatherLines, type PlacedLine } from './snapshot.js';

const ROOM = 2200;
const LEAST_FOLDED = 3;
const JOINED = { link: 3, button: 5, tab: 3, option: 5, text: 4 };
/** Enough to reach the end of most forms and lists. */
const BELOW_VIEWPORT = 7000;
const LEAST_RUN = 3;

const isTelling = ({ group, region, role, name, value, control, states }: PlacedLine): boolean =>
  group ? region === 'layer' && /dialog/.test(role) : Boolean(name || value || control || states?.includes('opaque'));

/**
 * The site's frame: menus, and any run of lines, that the last page had too. A message is always told, and so is a
 * form, unless it was just sent and its own page has come back.
 */
function repeatedLines(tab: Tab, lines: PlacedLine[], isSamePage: boolean): Set<PlacedLine> {
  const isContent = (line: PlacedLine): boolean =>
    line.region !== 'frame' &&
    (line.region !== undefined ||
      /^(row|listitem)$/.test(line.role) ||
      (!isSamePage && (isField(line) || line.role === 'heading')));
  const known = lines.map((line) => !isContent(line) && wasShown(tab, line));
  const isInRun = (index: number): boolean =>
    Array.from({ length: LEAST_RUN }, (_, back) => index - back).some(
      (start) => start >= 0 && known.slice(start, start + LEAST_RUN).filter(Boolean).length === LEAST_RUN,
    );
  const endsForm = (line: PlacedLine, index: number): boolean =>
    line.role === 'button' &&
    lines.slice(Math.max(0, index - 2), index).some((other) => isContent(other) && isField(other));
  return new Set(
    lines.filter(
      (line, index) => known[index] && (line.region === 'frame' || (isInRun(index) && !endsForm(line, index))),
    ),
  );
}

function format(tab: Tab, fresh: PlacedLine[], page: PlacedLine[], omitted: boolean): string[] {
  const runs = new Map<PlacedLine, PlacedLine[]>();
  const lines = condense(fresh, JOINED, (run, line) => {
    const whole = { ...line, frame: run[0].frame, depth: 0, away: 0 };
    runs.set(whole, run);
    return whole;
  });
  const shown = mostSalient(lines, ROOM);
  noteShown(
    tab,
    shown.flatMap((line) => runs.get(line) ?? line),
  );
  const mint = tab.session.refs.minter(page.flatMap((line) => line.handle ?? []));
  const gaps = rowsCutAfter(lines, shown);
  return [
    ...shown.flatMap((line) => formatChange(line.frame, { sign: '+', line, rowsCut: gaps.get(line) }, mint)),
    ...(shown.some((line) => line.folded) ? [FOLDED_NOTE] : []),
    ...(omitted || shown.length < lines.length ? [CUT_NOTE] : []),
  ];
}

/** What waits off the screen is told only as part of a row, where it mostly shows once the pointer is there. */
function onScreen(lines: PlacedLine[]): PlacedLine[] {
  let row: PlacedLine | undefined;
  return lines.filter((line) => {
    if (!row || line.depth <= row.depth) row = line.role === 'row' ? line : undefined;
    return isTelling(line) && (!line.states?.includes('offscreen') || (row && !row.states?.includes('offscreen')));
  });
}

export async function describeNewPage(tab: Tab, deadline: Deadline, isSamePage = false): Promise<string[]> {
  const { lines, omitted } = await gatherLines(tab.top, { budget: BELOW_VIEWPORT, fold: LEAST_FOLDED }, deadline);
  const page = onScreen(lines);
  const known = repeatedLines(tab, page, isSamePage);
  const repeated = known.size < LEAST_RUN ? new Set<PlacedLine>() : known;
  forgetShown(tab);
  noteShown(tab, [...repeated]);
  const names = [...repeated].map(({ name }) => name).filter(Boolean);
  const span = [names[0], names.at(-1)].map((name) => JSON.stringify(name?.slice(0, 30) ?? '')).join(' to ');
  const frame = repeated.size > 0 ? [`= ${repeated.size} lines as on the last page, ${span}`] : [];
  return [
    ...frame,
    ...format(
      tab,
      page.filter((line) => !repeated.has(line)),
      page,
      omitted,
    ),
  ];
}

export async function describeScrolledView(tab: Tab, deadline: Deadline): Promise<string[]> {
  const page = onScreen((await gatherLines(tab.top, { budget: 0, fold: LEAST_FOLDED }, deadline)).lines);
  const known = page.map((line) => wasShown(tab, line));
  // The controls of a new row read like those of every other.
  const fresh = page.filter(
    (line, index) =>
      !known[index] || (line.control && line.repeated && known.slice(Math.max(0, index - 3), index).includes(false)),
  );
  return format(tab, fresh, page, false);
}
