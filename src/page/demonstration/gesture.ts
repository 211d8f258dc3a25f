import { onEvent } from '../dom/scopes.js';
import { checksum } from '../dom/text.js';
import { viewEntries } from '../effects/changes.js';
import { finish, forgetEffects, joinAction, observe, report, startObserving } from '../effects/effects.js';
import type { Change, Observation } from '../protocol/core.js';
import type { Deed, Effect, Gesture } from '../protocol/demonstration.js';
import { pageAddress } from '../structure/address.js';
import { retell, tell, watching } from './outbox.js';

// Follows the latest gesture until the next. A person moves on at once, and what that reveals is no effect of it.

const QUIET_MS = 100;
const LONGEST_EFFECT_MS = 5000;
/** A request that begins this soon after the input is taken for its effect. */
const REQUEST_MS = 250;
const MOST_CHANGES = 12;

export interface Following {
  element: Element;
  /** Brings the gesture up to date with the page. */
  refine?(gesture: Gesture): void;
  /** Whether it counts though no line of the page has changed. `stirred` says that something else there has. */
  matters?(stirred: boolean): boolean;
}

interface Current extends Following {
  gesture: Gesture;
  inputAt: number;
  url: string;
  view: string;
  version: number;
  changedAt: number;
  reported: boolean;
  /** What had changed by the time that the pointer moved on. */
  early: Change[];
  movedOn: boolean;
  requested: boolean;
  stirred?: boolean;
  over: boolean;
}

let current: Current | undefined;
let inSight = new WeakSet<Element>();

/** Adds a listener for the person's own input, while they are watched. A page cannot make such an event. */
export function onInput<Name extends keyof WindowEventMap>(
  names: readonly Name[],
  listener: (event: WindowEventMap[Name]) => void,
): void {
  onEvent(names, (event) => event.isTrusted && watching() && listener(event), { passive: true });
}

export function latest(): (Following & { gesture: Gesture }) | undefined {
  return current;
}

/** Whether the element showed before the pointer set out for it. */
export function wasInSight(element: Element): boolean {
  return inSight.has(element);
}

export function noteSight(): void {
  inSight = new WeakSet(viewEntries().flatMap(({ element, states }) => (states?.includes('offscreen') ? [] : element)));
}

function viewChecksum(): string {
  const lasting = (state: string): boolean => /^(checked|pressed|selected|expanded)$/.test(state);
  const lines = viewEntries().map(({ role, name, value, states }) => [role, name, value, states?.filter(lasting)]);
  return checksum(lines.join());
}

const textOfChange = ({ sign, line }: Change): string => `${sign}${line.role}${line.name}`;
const isAnswer = ({ sign, line }: Change): boolean =>
  sign === '+' && (line.message !== undefined || /dialog|heading/.test(line.role));

export function briefly(changes: Change[]): Change[] {
  return changes.slice(0, MOST_CHANGES).map(({ sign, line: { role, name, value, message, states } }) => ({
    sign,
    line: { role, name, value, message, states, depth: 0, away: 0 },
  }));
}

function takeEffect(taken: Current, { promised, effect, invalid }: Observation): Effect {
  const all = report().changes.filter(({ line }) => line.role !== 'selection');
  if (!taken.movedOn) {
    taken.early = all;
    taken.stirred ||= effect === 'seen' || effect === 'subtle';
    noteSight();
  }
  const early = new Set(taken.early.map(textOfChange));
  const changes = all.filter((change) => isAnswer(change) || early.has(textOfChange(change)));
  const url = window === top && pageAddress() !== taken.url ? pageAddress() : undefined;
  const changed = changes.length > 0 || url !== undefined;
  const idle =
    !changed && taken.early.length === 0 && !promised && !taken.requested && !taken.matters?.(taken.stirred === true);
  const views: Effect['views'] = [taken.view, taken.requested ? '' : viewChecksum()];
  const marksField = all.some(({ sign, line }) => sign !== '-' && line.states?.includes('invalid'));
  return {
    changed,
    idle,
    invalid: invalid !== undefined || marksField || undefined,
    changes: briefly(changes),
    url,
    views,
    opensTab: promised === 'tab' || undefined,
  };
}

/** Looks at what has come of the latest gesture. With `now`, it does not wait for the page to rest. */
export function review(now = false): void {
  const taken = current;
  if (!taken) return;
  taken.refine?.(taken.gesture);
  if (!taken.over && taken.gesture.kind !== 'text') {
    const observation = observe();
    const time = performance.now();
    taken.requested ||= observation.requests.some(({ afterMs }) => afterMs >= 0 && afterMs < REQUEST_MS);
    if (observation.version !== taken.version)
      Object.assign(taken, { version: observation.version, changedAt: time, reported: false });
    taken.over = time - taken.inputAt > LONGEST_EFFECT_MS && !observation.busy && !observation.promised;
    if (now || taken.over || (!taken.reported && time - taken.changedAt > QUIET_MS)) {
      taken.gesture.effect = takeEffect(taken, observation);
      taken.reported = true;
    }
  }
  retell(taken.gesture);
}

export function conclude(): void {
  if (!current) return;
  review(true);
  current = undefined;
  finish();
}

/** Call before the page sees the input. */
export function begin(deed: Deed, details: Partial<Omit<Gesture, 'kind'>>, following: Following): Gesture {
  conclude();
  const gesture = tell(deed, details);
  joinAction(gesture.id);
  startObserving(following.element);
  // Leaving a field sends `change`, which is not this gesture's doing.
  forgetEffects();
  const time = performance.now();
  const progress = { version: -1, changedAt: time, reported: false, movedOn: false, requested: false, over: false };
  current = { ...following, ...progress, gesture, inputAt: time, url: pageAddress(), view: viewChecksum(), early: [] };
  return gesture;
}

/** Makes another kind of gesture of one that has been told. */
export function turnInto(gesture: Gesture, deed: Deed, details: Partial<Omit<Gesture, 'kind'>> = {}): void {
  Object.assign(gesture, deed, details);
}

/** The button or key has come up. What the page does at once is taken before the pointer can move on. */
export function noteRelease(): void {
  const taken = current;
  if (!taken) return;
  Object.assign(taken, { movedOn: false, over: false, reported: false, inputAt: performance.now() });
  setTimeout(() => current === taken && review(true));
}

export function noteMovingOn(): void {
  if (current) current.movedOn = true;
}
