import type { Act } from '../../engine/actions/act.js';
import { humanKeyPause } from '../../engine/actions/controls/text-entry.js';
import type { DaemonCall } from '../../engine/call.js';
import type { Guard } from '../../engine/hooks.js';
import { isPassive } from '../../engine/hooks.js';
import { siteOf } from '../secrets/sites.js';
import { type Pace, Pacer } from './pace.js';
import { rulesOf } from './rules.js';

const GLIDE_MS = 350;
const NOTICED_WAIT_MS = 1000;

let shared: Pacer | undefined;
/** The site whose turn an action has had. One turn covers all of its input. */
const turns = new WeakMap<Act, string>();

export function pacer(): Pacer {
  shared ??= new Pacer();
  return shared;
}

/** Waits for the site's next turn, and says how long that took. */
export async function awaitTurn({ caller, deadline }: DaemonCall, site: string, usual?: Pace): Promise<number> {
  const waitMs = pacer().book(site, usual);
  if (waitMs >= NOTICED_WAIT_MS) caller.onProgress?.(`Waiting ${Math.round(waitMs / 1000)} s for ${site}`);
  if (waitMs > 0) await deadline.pause(waitMs);
  return waitMs;
}

export const paceGuard: Guard = {
  async approve(act, intent): Promise<void> {
    if (turns.has(act) || isPassive(intent)) return;
    const site = siteOf((intent.input === 'navigation' && intent.url) || act.tab.top.url);
    if (!site) return;
    turns.set(act, site);
    const usual = rulesOf(act.session).pace;
    const { remainingMs } = act.deadline;
    const waitedMs = await awaitTurn(act.call, site, usual);
    const { pace } = pacer().report(site, usual);
    if (pace === 'human') act.pacing = { keyPauseMs: humanKeyPause, glideMs: GLIDE_MS };
    if (pace === 'fast' && waitedMs === 0) return;
    act.deadline = act.deadline.extendedBy(remainingMs - act.deadline.remainingMs);
    Object.assign(act.notes, { pace, waitedMs });
  },

  async review(act, outcome): Promise<void> {
    const here = siteOf(act.tab.top.url);
    const site = turns.get(act);
    for (const { status, url, resource, retryAfter } of outcome.failures) {
      const refusing = status === 429 && siteOf(url);
      if (refusing && (resource === 'document' || refusing === here)) pacer().noteTooManyRequests(refusing, retryAfter);
    }
    if (site) pacer().finish(site, rulesOf(act.session).pace);
  },
};
