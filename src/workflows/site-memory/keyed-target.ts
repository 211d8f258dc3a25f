import { messageOf, TsaaganError } from '../../base/errors.js';
import { didYouMean } from '../../base/suggest.js';
import type { Act } from '../../engine/actions/act.js';
import type { DaemonCall, Result } from '../../engine/call.js';
import { findTarget, type Target, type TargetSpec } from '../../engine/targets/targets.js';
import type { Want } from '../../page/protocol/core.js';
import { type Durable, resolveExactly, toDurable } from '../durable-target.js';
import { withWarning } from '../with-warning.js';
import { changeMemory, hostOf, readMemory, savedTarget } from './site-memory.js';

declare module '../../engine/call.js' {
  interface CallState {
    /** The keyed targets of each call, to be stored if it succeeds. */
    keysUsed?: { host: string; key: string; learnt?: Durable }[];
  }
}

/** A target by the name that it was given on this site. With `given` too, that is used, and takes the name. */
export async function resolveByKey(act: Act, key: string, given: TargetSpec | undefined, want: Want): Promise<Target> {
  await act.ask({ frame: act.tab.top }, 'state', undefined);
  const host = hostOf(act.tab.top.url);
  const memory = readMemory(host);
  const saved = savedTarget(memory, key);
  let target: Target;
  if (given) target = await findTarget(act, given, want);
  else if (saved?.text !== undefined)
    target = await findTarget(act, { query: { text: saved.text, within: saved.within, nth: saved.nth } }, want);
  else if (saved) target = await resolveExactly(act, saved, want);
  else {
    const hint = `${didYouMean(key, Object.keys(memory.selectors))}Give a target beside \`key\` once, and it is remembered.`;
    throw new TsaaganError('not_found', `Nothing is remembered as ${JSON.stringify(key)} on ${host}.`, hint);
  }
  act.notes.cacheHit = !given;
  const learnt = given && (await toDurable(act, target, want));
  if (given && !learnt) act.warnings.push('The key was not stored: nothing tells that target from others like it.');
  else act.call.state.keysUsed = [...(act.call.state.keysUsed ?? []), { host, key, learnt }];
  // A key that was looked up stands for its stored target, row and all.
  return { asked: undefined, ...target };
}

/** An outlet: remembers the keyed targets of an action that was seen to work. */
export function captureKeys(result: Result, call: DaemonCall): Result {
  const worked = result.ok && (result.verify as { effect?: string } | undefined)?.effect === 'changed';
  try {
    for (const { host, key, learnt } of (worked && call.state.keysUsed) || []) {
      changeMemory(host, (memory) => {
        const saved = savedTarget(memory, key);
        memory.selectors[key] = {
          ...(learnt ? { ...learnt, auto: true } : saved),
          hits: (saved?.hits ?? 0) + 1,
          ts: Date.now(),
        };
      });
    }
    return result;
  } catch (error) {
    return withWarning(result, `The key was not stored: ${messageOf(error)}`);
  }
}
