import { z } from 'zod';
import { TsaaganError, tolerate } from '../base/errors.js';
import { cellsOf, joinCells } from '../base/rows.js';
import type { Act } from '../engine/actions/act.js';
import { listed } from '../engine/session/refs.js';
import { mention } from '../engine/targets/lines.js';
import { findByQuery } from '../engine/targets/perception.js';
import { findMatches, type Matches, type Target, targetOf } from '../engine/targets/targets.js';
import type { Query, Want } from '../page/protocol/core.js';

/** A target as it is stored: by what it is to a reader, so that it outlasts new markup. */
export const durableSchema = z.object({
  role: z.string().optional(),
  name: z.string().optional(),
  /** Cells that its row must have, with ` | ` between them. */
  within: z.string().optional(),
  column: z.string().optional(),
  nth: z.number().int().min(1).optional(),
  /** All there is to go by for something with no name. Otherwise it only breaks a tie. */
  selector: z.string().optional(),
  /** What OCR read, for a target that is only pixels. */
  text: z.string().optional(),
});

export type Durable = z.infer<typeof durableSchema>;

const APPEARING_MS = 3000;
const MOST_COMPARED = 200;

const comparable = (text: string): string =>
  text
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .replace(/( ?[:*])+$/, '')
    .trim();

/** Its place among equals or under a column means something only with the very words that were asked. */
const isCounted = ({ nth, column }: Query): boolean => nth !== undefined || column !== undefined;

/** The stored form of a target that was resolved from `asked`. It keeps as much of the row as the caller relied on. */
export function toDurable({ found, source, asked }: Target): Durable {
  if (asked && isCounted(asked)) {
    const { role, selector, within, column, nth } = asked;
    return { role, name: asked.name ?? asked.text ?? asked.label, selector, within, column, nth };
  }
  const byWords = asked !== undefined && asked.selector === undefined;
  const relied = cellsOf(asked?.within).map(comparable);
  const named = cellsOf(found.row).filter((cell) => relied.some((part) => comparable(cell).includes(part)));
  // Words that are in no cell of the row named a region around it.
  const cells = named.length > 0 ? named : cellsOf(asked?.within ?? (byWords ? '' : found.row));
  const within = joinCells(cells) || undefined;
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
  const search = async (query: Query): Promise<Matches['matches']> =>
    (await findMatches(act.tab, query, want, MOST_COMPARED, act.deadline, act)).matches;
  const named = async (row?: string): Promise<Matches['matches']> =>
    (await search({ ...(name === undefined ? { selector } : { text: name }), within: row, exact: true })).filter(
      ({ match }) => name === undefined || comparable(match.name) === comparable(name),
    );
  let placed = await named(within);
  if (placed.length === 0 && within !== undefined) {
    // A field that has moved is still that field. A button in another row is not that button.
    const [only, other] = await named();
    if (only && !other && (only.match.row === '' || (only.match.field && only.match.field !== 'toggle')))
      placed = [only];
  }
  const sameRole = placed.filter(({ match }) => match.role === (role ?? match.role));
  // A button may have become a link, but a heading with its words is not it.
  const fitting =
    sameRole.length > 0 ? sameRole : placed.filter(({ match }) => !['text', 'heading', 'row'].includes(match.role));
  const inFront = fitting.filter(({ match }) => match.rank < 4);
  const best = inFront.length > 0 ? inFront : fitting;
  if (best.length < 2 || selector === undefined || name === undefined) return best;
  const selected = new Set((await search({ selector })).map(({ ref }) => ref));
  const tied = best.filter(({ ref }) => selected.has(ref));
  return tied.length > 0 ? tied : best;
}

/** Finds the one element with that whole name in that row. Nothing that is merely like it will do. */
export async function resolveExactly(act: Act, query: Query, want: Want): Promise<Target> {
  if (isCounted(query)) return findByQuery(act, { query, want }, { patienceMs: APPEARING_MS });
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
    'Add `within` with a cell of its row, or `nth`.',
    { candidates },
  );
}
