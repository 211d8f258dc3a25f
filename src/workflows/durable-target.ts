import { z } from 'zod';
import { TsaaganError, tolerate } from '../base/errors.js';
import type { Act } from '../engine/actions/act.js';
import { listed } from '../engine/session/refs.js';
import { mention } from '../engine/targets/lines.js';
import { findMatches, type Matches, type Target, targetOf } from '../engine/targets/targets.js';
import type { Query, Want } from '../page/protocol/core.js';

/** A target as it is stored: by what it is to a reader, so that it outlasts new markup. */
export const durableSchema = z.object({
  role: z.string().optional(),
  name: z.string().optional(),
  /** Cells that its row must have, with ` | ` between them. */
  within: z.string().optional(),
  /** All there is to go by for something with no name. Otherwise it only breaks a tie. */
  selector: z.string().optional(),
  /** What OCR read, for a target that is only pixels. */
  text: z.string().optional(),
});

export type Durable = z.infer<typeof durableSchema>;

const CELL_BREAK = ' | ';
const APPEARING_MS = 3000;
const MOST_COMPARED = 200;

const comparable = (text: string): string =>
  text
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .replace(/( ?[:*])+$/, '')
    .trim();

export const cellsOf = (row = ''): string[] => row.split(CELL_BREAK).filter(Boolean);
export const joinCells = (cells: string[]): string | undefined => cells.join(CELL_BREAK) || undefined;

/** The stored form of a target that was resolved from `asked`. It keeps as much of the row as the caller relied on. */
export function toDurable({ found, source, asked }: Target): Durable {
  const byWords = asked !== undefined && asked.selector === undefined;
  const named = cellsOf(found.row).filter((cell) => comparable(cell).includes(comparable(asked?.within ?? '')));
  const within =
    byWords && asked.within === undefined ? undefined : joinCells(named.length > 0 ? named : cellsOf(found.row));
  if (source !== 'dom') return { text: found.name, within: asked?.within };
  if (asked?.selector !== undefined && (found.name === '' || found.role === 'text'))
    return { selector: asked.selector, within: asked.within && within };
  if (found.name === '') return { selector: found.markup, within };
  return { role: found.role, name: found.name, within, selector: asked?.selector };
}

async function candidatesFor(
  act: Act,
  { role, name, within, selector }: Query,
  want: Want,
): Promise<Matches['matches']> {
  const search = async (query: Query): Promise<Matches> =>
    findMatches(act.tab, query, want, MOST_COMPARED, act.deadline, act);
  const query = name === undefined ? { selector } : { text: name.replace(/\s*\S*…$/, '') || name };
  const cells = cellsOf(within).map(comparable);
  let all = await search(query);
  if (all.count > MOST_COMPARED && cells.length > 0) {
    all = await search({
      ...query,
      within: cells.map((cell) => cell.split('…')[0] ?? '').toSorted((a, b) => b.length - a.length)[0],
    });
  }
  const named = all.matches.filter(({ match }) => name === undefined || comparable(match.name) === comparable(name));
  const inRow = named.filter(({ match }) => cells.every((cell) => cellsOf(match.row).map(comparable).includes(cell)));
  // A field that has moved is still that field. A button in another row is not that button.
  const [only] = named;
  const moved =
    named.length === 1 && only && (only.match.row === '' || (only.match.field && only.match.field !== 'toggle'));
  const placed = inRow.length > 0 ? inRow : moved ? named : [];
  const sameRole = placed.filter(({ match }) => match.role === (role ?? match.role));
  // A button may have become a link, but a heading with its words is not it.
  const fitting =
    sameRole.length > 0 ? sameRole : placed.filter(({ match }) => !['text', 'heading', 'row'].includes(match.role));
  const inFront = fitting.filter(({ match }) => match.rank < 4);
  const best = inFront.length > 0 ? inFront : fitting;
  if (best.length < 2 || selector === undefined || name === undefined) return best;
  const selected = new Set((await search({ selector })).matches.map(({ ref }) => ref));
  const tied = best.filter(({ ref }) => selected.has(ref));
  return tied.length > 0 ? tied : best;
}

/** Finds the one element with that whole name in that row. Nothing that is merely like it will do. */
export async function resolveExactly(act: Act, query: Query, want: Want): Promise<Target> {
  const patience = act.call.hasExplicitTimeout ? act.deadline.remainingMs * 0.9 : APPEARING_MS;
  const found = await act.deadline.within(patience).poll(async () => {
    const candidates = await candidatesFor(act, query, want).catch(tolerate('document_gone'));
    return candidates?.length ? candidates : undefined;
  });
  const [first, second] = found ?? [];
  if (first && !second) return targetOf(first.frame, first.match);
  const subject = `${mention({ role: query.role ?? 'element', name: query.name ?? '', markup: query.name ? undefined : query.selector })}${query.within ? ` in a row with ${JSON.stringify(query.within)}` : ''}`;
  if (!found)
    throw new TsaaganError('not_found', `There is no ${subject}.`, 'Take a `snapshot` to see what the page has now.');
  const candidates = found.slice(0, 8).map(({ ref, match }) => listed(ref, match));
  throw new TsaaganError(
    'ambiguous_target',
    `There is more than one ${subject}.`,
    'Add `within` with a cell of its row.',
    { candidates },
  );
}
