import { NO_CHANGES } from '../../base/salience.js';
import { showsBusy } from '../dom/busy.js';
import { attend, type Edit, noteBeat, onEdits, rhythmOf, watchedForMs } from '../dom/mutations.js';
import { openSelect } from '../dom/open-select.js';
import { onEvent, onScope } from '../dom/scopes.js';
import { awaitTimers, isResting } from '../dom/timers.js';
import { is, isElement, isFrame } from '../dom/tree.js';
import { disarm, onAcceptedInput } from '../input/guard.js';
import type { Change, Changes, Observation, PageApi, Report } from '../protocol/core.js';
import { followItem } from '../structure/continuity.js';
import {
  hasRoomForEdits,
  markOutdated,
  noteEdit,
  reportChanges,
  takeChanges,
  valuesChanged,
  viewChanged,
  wasInView,
} from './changes.js';
import { noteMessage, takePassedMessages } from './passing-messages.js';
import { expectsMore, type Signs } from './pending.js';
import { finishedRequests, forgetRequestsSince, takeLateFailures } from './requests.js';
import { selectedText } from './selection.js';
import { pageState } from './state.js';
import { forgetValidation, isSubmitting, validationFailure } from './validation.js';

// Decides whether an action did anything, telling its effects from hover styles and from what ticks anyway.

const POINTER_STATE = /focus|hover|ripple|touched|pressed|:?active-state|mouse/i;
/** A one-second clock shows itself within this time. */
const CLOCK_MS = 1150;
/** About how many characters the changes may take, and the late ones. */
const CHANGE_ROOM = 2200;
const LATE_ROOM = 800;
const MOST_EDITED = 500;

interface Action {
  id: string;
  late: Changes;
  /** Messages that the input brought up, and that have gone again. */
  passed: Change[];
  signs: Signs;
  /** What was selected before the input. */
  selection: string;
  lateFailures: string[];
  /** When the input arrived. Nothing before that is an effect. */
  openedAt?: number;
  knewRhythms: boolean;
  version: number;
  seen: boolean;
  caused: Set<Element>;
  /** What each attribute was before the input, as one that is put back has not changed. */
  attributes: Map<Element, Map<string, string | null>>;
  doubts: Map<Element, number>;
  target?: Element;
  keepRow?: () => void;
  promised?: Observation['promised'];
  activation?: MouseEvent;
  followUpAt?: number;
  hovering?: boolean;
  leaving?: boolean;
  ignoresValues?: boolean;
}

let action: Action | undefined;
let inInputTask = false;

export function joinAction(id: string): void {
  if (action?.id === id) return;
  endAction();
  forgetValidation();
  const passed = takePassedMessages(wasInView);
  const late = takeChanges(LATE_ROOM);
  action = {
    id,
    late: { ...late, changes: [...passed, ...late.changes] },
    passed: [],
    signs: {},
    selection: selectedText(),
    lateFailures: [],
    knewRhythms: false,
    version: 0,
    seen: false,
    caused: new Set(),
    attributes: new Map(),
    doubts: new Map(),
  };
}

export function startObserving(target?: Element): void {
  if (!action) return;
  if (action.openedAt === undefined) {
    attend();
    takeChanges(0);
    action.openedAt = performance.now();
    action.knewRhythms = watchedForMs() > CLOCK_MS;
  }
  if (target && target !== action.target) {
    action.keepRow?.();
    action.target = target;
    action.keepRow = followItem(target);
  }
  awaitTimers();
  if (inInputTask) return;
  inInputTask = true;
  void scheduler.postTask(() => (inInputTask = false), { priority: 'user-blocking' });
}

function isHoverArtefact(node: Node): boolean {
  return (
    isElement(node) &&
    (node.getAttribute('role') === 'tooltip' || /ripple|tooltip/i.test(node.getAttribute('class') ?? ''))
  );
}

function judge(edit: Edit, current: Action): void {
  const { element, attribute, tickLike } = edit;
  const rhythm = rhythmOf(element);
  const ambient = inInputTask
    ? (tickLike || attribute === 'style') && rhythm === 'steady'
    : rhythm === 'steady' || (tickLike && rhythm === 'once');
  const firstSeenAt = current.doubts.get(element);
  if (ambient || (firstSeenAt !== undefined && performance.now() - firstSeenAt > 8)) {
    current.doubts.delete(element);
    noteBeat(element);
    return;
  }
  const nodes = [...edit.added, ...edit.removed];
  if (!current.hovering && (isHoverArtefact(element) || (nodes.length > 0 && nodes.every(isHoverArtefact)))) return;
  if (tickLike && !inInputTask && !current.knewRhythms && !current.seen) {
    current.doubts.set(element, firstSeenAt ?? performance.now());
    return;
  }
  current.version++;
  if (!inInputTask) current.followUpAt = performance.now();
  if (current.caused.size < MOST_EDITED) current.caused.add(element);
  for (const node of edit.added) if (isElement(node) && current.caused.size < MOST_EDITED) current.caused.add(node);
  if (attribute === 'aria-expanded' && element.ariaExpanded === 'true' && edit.before !== 'true')
    current.signs.expandedAt = performance.now();
  if (!attribute) {
    current.signs.drawnAt = performance.now();
    current.seen = true;
  } else if (current.attributes.size < MOST_EDITED) {
    const before = current.attributes.get(element) ?? new Map<string, string | null>();
    if (!before.has(attribute)) current.attributes.set(element, before.set(attribute, edit.before));
  }
}

function attributeEffect(current: Action): 'none' | 'subtle' | 'seen' {
  let effect: 'none' | 'subtle' = 'none';
  const essence = (name: string, value: string | null): string | undefined =>
    name === 'class' || name === 'part'
      ? (value ?? '')
          .split(/\s+/)
          .filter((token) => token && !POINTER_STATE.test(token))
          .sort()
          .join()
      : name === 'style'
        ? (value ?? '')
        : value?.toString();
  for (const [element, attributes] of current.attributes) {
    for (const [name, before] of attributes) {
      const incidental =
        (POINTER_STATE.test(name) && name !== 'aria-pressed') ||
        /^(tabindex|aria-describedby|title|data-active)$/.test(name);
      if (incidental || essence(name, before) === essence(name, element.getAttribute(name))) continue;
      if (/^(aria-|hidden|open|disabled)/.test(name)) return 'seen';
      effect = 'subtle';
    }
  }
  return effect;
}

/** A double click selects a word of any text, which shows that it arrived and no more. */
function hasSelected({ selection, activation, target }: Action): boolean {
  const isByProduct = (activation?.detail ?? 0) > 1 && !target?.matches(':read-write');
  return !isByProduct && ![selection, ''].includes(selectedText());
}

/** What the browser will do with a click that the page left alone. */
function promiseOf(click: MouseEvent | undefined, target: Element | undefined): Observation['promised'] {
  const link = target?.closest('a[href]');
  if (!click || click.defaultPrevented || !link || !is(link, 'a') || !/^(https?|blob|data):/.test(link.href))
    return undefined;
  if (link.hasAttribute('download')) return 'download';
  return link.target === '_blank' || click.ctrlKey || click.metaKey || click.button === 1 ? 'tab' : undefined;
}

/** What a hover reveals is its effect, though styles alone may do it. */
export function watchForHover(): void {
  if (action) action.hovering = true;
}

export function forgetEffects(): void {
  forgetValidation();
  if (action) Object.assign(action, { seen: false, attributes: new Map(), doubts: new Map(), ignoresValues: true });
}

/** The `navigate` event is not sent for a step in the history to another site. */
export function watchForLeaving(): void {
  addEventListener('beforeunload', promiseNavigation);
  if (action) action.leaving = true;
}

function promiseNavigation(): void {
  if (action) action.promised = 'navigation';
}

onAcceptedInput(startObserving);
onEdits(
  (edits) => {
    markOutdated();
    for (const edit of edits) {
      noteEdit(edit);
      noteMessage(edit);
      if (action?.openedAt === undefined) noteBeat(edit.element);
      else judge(edit, action);
    }
  },
  () => action !== undefined || hasRoomForEdits(),
);
onEvent(['click', 'auxclick'], (event) => {
  if (action && event.isTrusted) action.activation = event;
});
onScope((scope) => {
  // These change the page with no mutation. Most do not leave their shadow root.
  for (const name of ['input', 'change', 'toggle', 'invalid', 'reset', 'play', 'pause', 'copy', 'cut', 'scroll']) {
    const note = (): void => {
      markOutdated();
      // Leaving a field that was typed in sends `change`, which is no news.
      if (name === 'change' && action?.ignoresValues) return;
      if (name === 'scroll' && action?.openedAt !== undefined && !action.target && !action.hovering)
        action.signs.scrolledAt = performance.now();
      // A scroll event comes a frame late, so an early one is from our own scrolling to the target.
      if (action?.openedAt === undefined || (name === 'scroll' && performance.now() - action.openedAt < 50)) return;
      if (name === 'input') action.signs.typedAt = performance.now();
      action.seen = true;
      action.version++;
    };
    scope.addEventListener(name, note, { capture: true, passive: true });
  }
});
onScope((scope) => {
  // A step in the history may move only a frame.
  const note = ({ target, type }: Event): void => {
    if (!action?.leaving || action.promised || (type === 'load' && !isFrame(target as Element))) return;
    markOutdated();
    action.seen = true;
  };
  scope.addEventListener('load', note, { capture: true });
  if (scope !== document) (scope as Document).defaultView?.addEventListener('popstate', note);
});
window.navigation?.addEventListener('navigate', (event) => {
  if (action?.openedAt === undefined) return;
  if (event.downloadRequest !== null) action.promised = 'download';
  else if (event.destination.sameDocument) action.seen = true;
  else if (/^https?:/.test(event.destination.url)) {
    const current = action;
    current.promised = 'navigation';
    const withdraw = (): void => {
      current.promised = undefined;
    };
    event.signal.addEventListener('abort', withdraw);
    window.navigation.addEventListener('navigatesuccess', withdraw, { once: true });
  }
});

export const observe: PageApi['observe'] = () => {
  if (!action) return { ...pageState(), effect: 'none', version: 0, busy: false, requests: [] };
  const settledDoubt = [...action.doubts.values()].some((seenAt) => performance.now() - seenAt > CLOCK_MS);
  let effect: Observation['effect'] = action.seen || settledDoubt ? 'seen' : attributeEffect(action);
  if (effect === 'none' && (action.hovering ? viewChanged() : !action.ignoresValues && valuesChanged()))
    effect = 'seen';
  if (effect === 'none' && (hasSelected(action) || (action.openedAt !== undefined && openSelect()))) effect = 'subtle';
  if (effect === 'none' && action.doubts.size > 0) effect = 'doubtful';
  const requests = finishedRequests(action.openedAt ?? performance.now());
  const promised = action.promised ?? promiseOf(action.activation, action.target);
  const invalid = promised || action.openedAt === undefined ? undefined : validationFailure(effect === 'seen');
  return {
    ...pageState(),
    effect,
    version: action.version,
    followUpAgoMs: action.followUpAt && performance.now() - action.followUpAt,
    deferring: !isResting(),
    busy: [...action.caused].some(showsBusy) || expectsMore(action.signs),
    promised,
    requests,
    invalid,
    submitting: !invalid && isSubmitting(),
  };
};

/** As far as the page can tell, there is nothing left to wait for. */
export function isConcluded({ effect, busy, promised }: Observation): boolean {
  return effect === 'seen' && !busy && !promised;
}

/** What the action has changed so far. */
export function report(): Report {
  action?.keepRow?.();
  const lateFailures = action?.lateFailures ?? [];
  lateFailures.push(...takeLateFailures());
  if (action?.openedAt === undefined) return { ...NO_CHANGES, late: action?.late ?? NO_CHANGES, lateFailures };
  action.passed.push(...takePassedMessages(wasInView));
  const changed = reportChanges(CHANGE_ROOM, action.caused);
  const changes = [...action.passed, ...changed.changes];
  if (hasSelected(action))
    changes.push({ sign: '~', line: { depth: 0, away: 0, role: 'selection', name: selectedText() } });
  return { ...changed, changes, late: action.late, lateFailures, scrolled: action.signs.scrolledAt !== undefined };
}

function endAction(): void {
  removeEventListener('beforeunload', promiseNavigation);
  if (action?.openedAt !== undefined) forgetRequestsSince(action.openedAt);
  disarm();
  action = undefined;
}

export const finish: PageApi['finish'] = () => {
  const last = report();
  endAction();
  return last;
};

export const dismiss: PageApi['dismiss'] = (id) => {
  if (action?.id === id) endAction();
};
