import { hasCode, TsaaganError, tolerate } from '../../base/errors.js';
import type { Query, Want } from '../../page/protocol/core.js';
import { findOnce } from '../targets/perception.js';
import { findMatches, resolveTarget, type Target, type TargetSpec, targetOf } from '../targets/targets.js';
import type { Act } from './act.js';
import { pointAt } from './pointing.js';
import { searchByScrolling, searchOpaquePane } from './scroll-search.js';
import { scrollsUnseen } from './scrolling.js';

const MOST_REDRAWS = 3;
const PAINT_MS = 500;

/** Finds a target, if need be by pointing at the row that shows it only then. */
export async function findByHovering(act: Act, spec: TargetSpec, want: Want = 'any'): Promise<Target> {
  return resolveTarget(act, spec, want).catch(async (error: unknown) => {
    const { within, text, label, name = text ?? label }: Query = 'query' in spec ? spec.query : {};
    if (!hasCode(error, 'not_found') || within === undefined || name === undefined || act.tab.scriptless) throw error;
    const found = await act.ask({ frame: act.tab.top }, 'rowHiding', { name, within });
    if (!found) throw error;
    const row = targetOf(act.tab.top, found);
    act.deadline.note('pointing at the row, which has such a control hidden');
    const permit = await act.input.permit({ input: 'scroll' });
    await permit.clearWay((device) => pointAt(act, device, row, { press: false }));
    return resolveTarget(act, spec, want);
  });
}

/** Finds a text, scrolling for it through the list in or around `list`, or else through any in the page. */
export async function findByScrolling(act: Act, text: string, list?: Target): Promise<Target> {
  const search = { query: { text }, first: true };
  const look = async (effort: 'quick' | 'usual', tries = MOST_REDRAWS): Promise<Target | undefined> => {
    const target = (await findOnce(act, { ...search, want: 'any', effort })).choose?.();
    if (target?.source !== 'dom') return target;
    const aim = await target.locate(act, { press: false }).catch(tolerate('stale_ref'));
    // A list that a script moves may hold the text where no scrolling of ours can show it.
    if (aim && 'obstacle' in aim && aim.obstacle === 'not_visible') return undefined;
    // Scrolling to a row of a virtual list may draw it in another element.
    if (!(await act.ask(target, 'painted', true)))
      await act.deadline.within(PAINT_MS).poll(() => act.ask(target, 'painted', false));
    const [now] = (await findMatches(act.tab, search.query, 'any', 1, act.deadline)).matches;
    return now?.match.node === target.found.node || tries === 0 ? target : look(effort, tries - 1);
  };
  const shown = await look('usual');
  const place = { frame: list?.frame ?? act.tab.top, node: list?.found.node };
  const { found, unfinished } =
    shown || scrollsUnseen(act, list)
      ? { found: shown, unfinished: false }
      : await searchByScrolling(act, place, () => look('quick'));
  if (found) return found;
  if (unfinished) {
    const message = `The time ran out before ${JSON.stringify(text)} showed, and the list goes on.`;
    throw new TsaaganError(
      'not_found',
      message,
      'Repeat the call to search on from here, or allow more with timeout=MS.',
    );
  }
  // What is in a PDF or an opaque frame is found only by scrolling, so that comes before any waiting.
  return resolveTarget(act, { ...search, hurried: true }).catch(async (error: unknown) => {
    if (!hasCode(error, 'not_found')) throw error;
    const target = await searchOpaquePane(act, () => look('usual'));
    if (!target && !act.call.hasExplicitTimeout) throw error;
    return target ?? resolveTarget(act, search);
  });
}
