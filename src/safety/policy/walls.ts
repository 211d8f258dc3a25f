import type { Deadline } from '../../base/deadline.js';
import { TsaaganError, tolerate } from '../../base/errors.js';
import type { Guard } from '../../engine/hooks.js';
import { isPassive } from '../../engine/hooks.js';
import type { Frame } from '../../engine/session/frame.js';
import { acrossFrames } from '../../engine/session/frames.js';
import type { Tab } from '../../engine/session/tab.js';
import type { Wall } from '../../page/protocol/trust.js';
import { readOpaqueText } from '../../vision/vision.js';
import { siteOf } from '../secrets/sites.js';
import { pacer } from './pace-guard.js';
import { wallInText } from './wall-text.js';

declare module '../../engine/session/tab.js' {
  interface TabState {
    /** Where the person said that they had dealt with the wall, though it still shows. */
    wallWaived?: { document?: string };
  }
}

export function waiveWall(tab: Tab): void {
  tab.state.wallWaived = { document: tab.top.document };
}

const isWaived = ({ state: { wallWaived }, top }: Tab): boolean => !!wallWaived && wallWaived.document === top.document;

/** The wall that these frames, or the top one, last reported. */
export function knownWall(tab: Tab, frames: Frame[] = []): Wall | undefined {
  return isWaived(tab) ? undefined : [tab.top, ...frames].find(({ wall }) => wall)?.wall;
}

/** By the page's structure, or by its pixels where the browser lets no script in. */
export async function lookForWall(tab: Tab, deadline: Deadline): Promise<Wall | undefined> {
  const seen = await acrossFrames(tab.top, deadline, (frame, within) =>
    frame.call('lookForWall', undefined, within),
  ).catch(tolerate('scripting_off'));
  if (seen)
    return knownWall(
      tab,
      seen.answers.map(({ frame }) => frame),
    );
  return isWaived(tab) ? undefined : wallInText(await readOpaqueText({ tab, deadline }, { images: true }));
}

export function slowDownFor(wall: Wall, tab: Tab): void {
  const site = siteOf(tab.top.url);
  if (site && !pacer().report(site).why) pacer().noteWall(site, `The site showed ${wall.signal}.`);
}

export function adviceOn({ kind }: Wall): string {
  return kind === 'rate_limit'
    ? 'Wait as long as the site asks, then `reload`.'
    : 'Call `handoff`, so that the person can deal with it. Do not try to solve it or to get round it.';
}

export function refuseAt(wall: Wall, tab: Tab): never {
  slowDownFor(wall, tab);
  throw new TsaaganError(
    'needs_human',
    `The page shows ${wall.signal}, and takes no input from Tsaagan.`,
    adviceOn(wall),
    { wall },
  );
}

export const wallGuard: Guard = {
  /** Finding the target brought word of any wall, so the page is asked again only if there was one. */
  async approve({ tab, deadline }, intent): Promise<void> {
    if (intent.input === 'navigation' || isPassive(intent) || isWaived(tab)) return;
    const { surroundings, frame = tab.top } = intent.target ?? {};
    const doubtful = tab.scriptless ? !surroundings?.length : knownWall(tab, [frame]);
    const wall = doubtful ? await lookForWall(tab, deadline) : surroundings && wallInText(surroundings);
    if (wall) refuseAt(wall, tab);
  },

  async review(act, outcome): Promise<void> {
    const wall = outcome.state && knownWall(act.tab, outcome.newDocument ? [] : [...act.frames]);
    if (!wall) return;
    slowDownFor(wall, act.tab);
    Object.assign(act.notes, { wall, abuse: wall.signal });
    act.warnings.push(`The page shows ${wall.signal}. ${adviceOn(wall)}`);
  },
};
