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
  column: z.string().optional(),
  nth: z.number().int().min(1).optional(),
  /** All there is to go by for something with no name. Otherwise it only breaks a tie. */
  selector: z.string().optional(),
  /** What OCR read, for a target that is only pixels. */
  text: z.string().optional(),
});

export type Durable = z.infer<typeof durableSchema>;

const APPEARING_MS = 3000;
const MOST_ROUNDS = 8;
const QUIET_MS = 500;
const MOST_LISTED = 8;

async function equalsOf(act: Act, query: Query, want: Want): Promise<Matches['matches']> {
  const { matches } = await findMatches(act.tab, { ...query, exact: true }, want, MOST_LISTED, act.deadline, act);
  return matches.filter(({ match }) => match.rank === matches[0]?.match.rank);
}

/** The stored form of a target, checked to find it alone. Nothing if there is none. Ask before any input. */
export async function toDurable(
  act: Act,
  target: Target,
  want: Want,
  entered: string[] = [],
): Promise<Durable | undefined> {
  const { found, source, asked, frame } = target;
  if (source !== 'dom') return { text: found.name, within: asked?.within, nth: asked?.nth };
  const { x, fromX, toX } = act.call.args;
  const hasOffset = (x ?? fromX ?? toX) !== undefined;
  const durable = await act.ask(target, 'durableOf', { node: found.node, want, asked, entered, hasOffset });
  if (!durable || (!frame.host && frame.children.size === 0)) return durable ?? undefined;
  // A frame cannot see the equals that other frames have.
  const isIt = (each: Matches['matches'][number]): boolean => each.frame === frame && each.match.node === found.node;
  const equals = await equalsOf(act, { ...durable, nth: undefined }, want);
  if (equals.every((each) => each.frame === frame)) return durable;
  for (let nth = 1; nth <= equals.length; nth++)
    if ((await equalsOf(act, { ...durable, nth }, want)).some(isIt)) return { ...durable, nth };
  return undefined;
}

async function hasBeenQuiet(act: Act, ms: number): Promise<boolean> {
  const state = await act.ask({ frame: act.tab.top }, 'state', undefined).catch(tolerate('document_gone'));
  return state?.ready === 'complete' && state.lastRequestAgoMs >= ms;
}

/** A replay comes much sooner than the person or the model did, so it waits for as long as the page is loading. */
async function awaitEquals(act: Act, query: Query, want: Want): Promise<Matches['matches'] | undefined> {
  const look = async (): Promise<Matches['matches'] | undefined> => {
    const equals = await equalsOf(act, query, want).catch(tolerate('document_gone'));
    return equals?.length ? equals : undefined;
  };
  const atOnce = await look();
  if (atOnce) return atOnce;
  if (act.call.hasExplicitTimeout) return act.deadline.within(act.deadline.remainingMs * 0.9).poll(look);
  for (let round = 0; round < MOST_ROUNDS; round++) {
    act.allowMore(APPEARING_MS);
    if (await act.deadline.within(APPEARING_MS).poll(look)) {
      // An app that is still starting shows its controls before they work.
      act.allowMore(APPEARING_MS);
      await act.deadline.within(APPEARING_MS).poll(() => hasBeenQuiet(act, QUIET_MS));
      const found = await look();
      if (found) return found;
    } else if (await hasBeenQuiet(act, APPEARING_MS)) break;
  }
  return undefined;
}

/** Finds the one element with that whole name in that row. Nothing that is merely like it will do. */
export async function resolveExactly(act: Act, query: Query, want: Want): Promise<Target> {
  const found = await awaitEquals(act, query, want);
  const [first, second] = found ?? [];
  if (first && !second) return { ...targetOf(first.frame, first.match), expected: true };
  const { role = 'element', name = '', selector, within, column, nth } = query;
  const subject = [
    mention({ role, name, markup: name ? undefined : selector }),
    nth && `number ${nth}`,
    column && `under ${JSON.stringify(column)}`,
    within && `in a row with ${JSON.stringify(within)}`,
  ]
    .filter(Boolean)
    .join(' ');
  if (!found)
    throw new TsaaganError('not_found', `There is no ${subject}.`, 'Take a `snapshot` to see what the page has now.');
  throw new TsaaganError(
    'ambiguous_target',
    `There is more than one ${subject}.`,
    'Add `within` with a cell of its row, or `nth`.',
    { candidates: found.map(({ ref, match }) => listed(ref, match)) },
  );
}
