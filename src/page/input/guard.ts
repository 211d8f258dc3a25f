import { type CssPoint, contains, distance, mapPoint } from '../../base/geometry.js';
import { fieldKindOf, rawValueOf } from '../dom/fields.js';
import { boxOf, deepenHit, documentMapping, hitAt } from '../dom/layout.js';
import { onEvent } from '../dom/scopes.js';
import { activeElement, isFrame, isLive, isWithin } from '../dom/tree.js';
import type { Meaning, PageApi, PointerSample, Receipt } from '../protocol/core.js';
import { contextOf, hasLeftRow, rowOf } from '../structure/context.js';
import { keepsContext } from '../structure/continuity.js';
import { handleOf, hasMeaning, mention } from '../targets/handles.js';
import { doesJobOf, successorAt } from '../targets/hit-test.js';
import { heirUnder } from '../targets/recall.js';

// A check and the input after it are not atomic. So the page itself judges each press and key as it arrives,
// and swallows any that would land on something else.

const PRESS_EVENTS = [
  'pointerdown',
  'mousedown',
  'pointerup',
  'mouseup',
  'click',
  'auxclick',
  'dblclick',
  'contextmenu',
] as const;
const KEY_EVENTS = ['keydown', 'keypress', 'keyup', 'beforeinput', 'paste'] as const;
/** A guard that a dead daemon left behind must not go on eating the person's input. */
const GUARD_LIFE_MS = 3000;
/** The debugger's press follows a scouting within this time. Real input is announced by a look at the pointer. */
const PREFETCHED_AIM_MS = 250;

interface Guard {
  press?: {
    target: Element;
    meaning: Meaning;
    enforced: boolean;
    swallowing: boolean;
    pressed: boolean;
    /** The target's row once the page had dealt with the press, if the pointer was still on it then. */
    heldRow?: string;
    dragging?: boolean;
    /** The latest `mousedown`, and whether the page then left it to the browser to move the focus. */
    down?: MouseEvent;
    blurred?: boolean;
    /** The action may yet wait for its turn or for the person. After `until`, a press elsewhere is not its own. */
    earlyAim?: { point: CssPoint; until: number };
  };
  /** With no fields, keys are counted wherever they go. */
  keys?: { fields?: Element[]; name?: string; row?: string };
  /** What the next key is meant for. Those after it go wherever that one moves the focus. */
  chord?: { target: Element; meaning: Meaning };
  receipt: Receipt;
}

let guard: Guard = { receipt: { presses: 0, keys: 0, edits: 0 } };
let expiresAt = 0;
let lastMove: PointerSample | null = null;
let moves = 0;
const acceptListeners: ((target: Element | undefined) => void)[] = [];

/** Called just before the page sees input that the guard has let through. */
export function onAcceptedInput(listener: (target: Element | undefined) => void): void {
  acceptListeners.push(listener);
}

function arm(next: Omit<Guard, 'receipt'>): void {
  guard = { ...next, receipt: { presses: 0, keys: 0, edits: 0 } };
  renewGuard();
}

export function renewGuard(): void {
  expiresAt = performance.now() + GUARD_LIFE_MS;
}

export function guardPress(target: Element, enforced: boolean, dragging = false): void {
  arm({ press: { target, meaning: handleOf(target), enforced, dragging, swallowing: false, pressed: false } });
}

export function noteEarlyAim(point: CssPoint, input: 'os' | 'cdp'): void {
  if (guard.press) guard.press.earlyAim = { point, until: input === 'os' ? 0 : performance.now() + PREFETCHED_AIM_MS };
}

export function guardKeys(fields?: Element[], row = ''): void {
  const rowIsContent =
    fields?.[0]?.closest('tr, li, [role=row], [role=listitem]') && !(fields[0] as HTMLElement).isContentEditable;
  arm({
    keys: { fields, name: fields?.[0] && mention(fields[0]), row: rowIsContent ? row : undefined },
  });
}

export function guardChord(target?: Element): void {
  arm({ keys: {}, chord: target && { target, meaning: handleOf(target) } });
}

/** Hovering may rename an element and add to its row, but does not take it to another. */
export function isInAnotherRow(element: Element, row: string): boolean {
  return hasLeftRow(element, row, rawValueOf(element));
}

export function disarm(): void {
  guard = { receipt: guard.receipt };
  lastMove = null;
}

export function receipt(): Receipt {
  return guard.receipt;
}

/** The guarded fields. One that a re-render replaced gives way to its like, if that has the focus. */
export function guardedFields(): Element[] {
  const { keys } = guard;
  const [first] = keys?.fields ?? [];
  const active = activeElement();
  if (keys && first && !isLive(first) && active && mention(active) === keys.name) keys.fields = [active];
  return keys?.fields ?? [];
}

function pointOf(event: MouseEvent): CssPoint {
  return mapPoint<'css', 'css'>(documentMapping(event.view?.document ?? document), {
    x: event.clientX,
    y: event.clientY,
  });
}

function swallow(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function isLiveInput(event: Event): boolean {
  return event.isTrusted && performance.now() < expiresAt;
}

function accept(target: Element | undefined): void {
  renewGuard();
  for (const listener of acceptListeners) listener(target);
}

/** Other scripts may run between a press and its release, and redraw or recycle what was pressed. */
function judgeRelease(event: MouseEvent, press: NonNullable<Guard['press']>): void {
  const holds = (): boolean => {
    const under = hitAt(pointOf(event));
    return isLive(press.target) && under !== undefined && doesJobOf(under, press.target);
  };
  if (event.type === 'pointerdown') {
    press.heldRow = undefined;
    const note = (): void => {
      if (guard.press === press && guard.receipt.presses === 0 && holds()) press.heldRow ??= contextOf(press.target);
    };
    // The event of the scroll that brought the target in may come first, and recycle its row.
    addEventListener('scroll', note, { capture: true, once: true, signal: AbortSignal.timeout(GUARD_LIFE_MS) });
    void scheduler.postTask(note, { priority: 'user-blocking' });
  } else if (event.type === 'pointerup' && press.heldRow !== undefined && !press.dragging) {
    if (holds() && keepsContext(press.target, press.heldRow)) return;
    press.swallowing = true;
    guard.receipt.strayedTo = 'what had taken its place by the release';
  }
}

function isSuccessor(hit: Element, { target, meaning }: NonNullable<Guard['press']>): boolean {
  const successor = successorAt(hit, target);
  // An editor is known by its text, and may be drawn outside the row.
  return successor !== undefined && (fieldKindOf(hit) !== undefined || !isInAnotherRow(successor, meaning.row));
}

function judgePress(event: MouseEvent): void {
  const { press, receipt } = guard;
  if (!press?.enforced || !isLiveInput(event)) return;
  const { earlyAim } = press;
  if (earlyAim && performance.now() > earlyAim.until && distance(pointOf(event), earlyAim.point) > 3) return;
  // A page's own, earlier listener may have kept all but the click from us.
  const unannounced = event.type === 'click' && !press.pressed && !press.swallowing;
  if (event.type === 'pointerdown' || unannounced) {
    const hit = deepenHit(event.composedPath()[0] as Element, pointOf(event));
    if (!press.pressed) press.target = heirUnder(hit, press.target, press.meaning) ?? press.target;
    // A thumb or a handle with no name may show its value or a tip once the pointer is on it.
    if (press.dragging && !press.meaning.name) press.meaning = { ...press.meaning, name: handleOf(press.target).name };
    // The first click of two may well redraw or rename its target.
    const good = press.pressed
      ? doesJobOf(hit, press.target) || isSuccessor(hit, press)
      : doesJobOf(hit, press.target) && hasMeaning(press.target, press.meaning);
    press.swallowing = !good;
    if (!good) Object.assign(receipt, { strayedTo: mention(hit), heldBack: !unannounced });
    press.pressed ||= good;
  }
  if (press.pressed && !press.swallowing) judgeRelease(event, press);
  if (press.swallowing) swallow(event);
  if (press.swallowing || !press.pressed) return;
  accept(press.target);
  receipt.pressed = true;
  if (event.type === 'mousedown') press.down = event;
  // A context menu takes the release for itself.
  if (unannounced || event.type === (event.button === 2 ? 'pointerdown' : 'pointerup')) receipt.presses++;
  if (event.type === 'click' && receipt.presses === 1) {
    const landed = event.composedPath()[0] as Element;
    const slipped = isLive(press.target) && landed !== press.target && isWithin(press.target, landed);
    const under = slipped && hitAt(pointOf(event));
    if (!under || doesJobOf(under, press.target)) return;
    // A field has had all that it needs from the press.
    if (fieldKindOf(press.target) === 'line' && activeElement() === press.target) return;
    const needsClick = (fieldKindOf(press.target) ?? 'toggle') === 'toggle';
    const shifted = press.blurred && needsClick && !contains(boxOf(press.target), pointOf(event));
    receipt.slipped = shifted ? 'shifted' : 'replaced';
  }
}

/** A field that loses the focus may show or hide a message, which moves the target from under the held button. */
function noteBlur(): void {
  const { press } = guard;
  if (!press?.down || press.down.eventPhase !== Event.NONE || press.down.defaultPrevented) return;
  press.blurred ??= contains(boxOf(press.target), pointOf(press.down));
}

/** Space sets a button or a box off when it is released, and by then its node may show another row. */
function releasesSpaceElsewhere(
  { type, key }: KeyboardEvent,
  { target, meaning }: NonNullable<Guard['chord']>,
): boolean {
  const waitsForRelease = type === 'keyup' && key === ' ' && target.matches(':is(button, input, summary):active');
  return waitsForRelease && isInAnotherRow(target, meaning.row);
}

function judgeKey(event: Event): void {
  const { keys, chord, receipt } = guard;
  if (!keys || !isLiveInput(event)) return;
  const active = activeElement();
  const modifier = /^(Shift|Control|Alt|AltGraph|Meta)$/.test((event as KeyboardEvent).key ?? '');
  if (chord && !modifier && receipt.keys === 0) {
    if (!(active && isWithin(active, chord.target) && hasMeaning(chord.target, chord.meaning)))
      receipt.strayedTo ??= 'what had taken its place';
    if (receipt.strayedTo) {
      swallow(event);
      return;
    }
  }
  if (chord && receipt.keys === 1 && releasesSpaceElsewhere(event as KeyboardEvent, chord)) {
    receipt.strayedTo ??= 'what had taken its place by the release';
    swallow(event);
    return;
  }
  if (keys.fields && !guardedFields().some((field) => active && isWithin(active, field))) {
    if (event.type === 'keyup') return;
    receipt.strayedTo ??= active ? mention(active) : 'the page';
    swallow(event);
    return;
  }
  const [field] = keys.fields ?? [];
  if (field && keys.row && event.type !== 'keyup' && isInAnotherRow(field, keys.row)) {
    receipt.strayedTo ??= `the same field in another row, ${JSON.stringify(rowOf(field))}`;
  }
  if (field && receipt.strayedTo && event.type !== 'keyup') {
    swallow(event);
    return;
  }
  accept(field);
  if (event.type === 'keydown' && !modifier) receipt.keys++;
}

onEvent(PRESS_EVENTS, judgePress);
onEvent(['change', 'blur'], noteBlur);
onEvent(KEY_EVENTS, judgeKey);
onEvent(['input'], () => guard.receipt.edits++);
onEvent(['dragend'], (event) => event.isTrusted && guard.receipt.presses++);
onEvent(
  ['pointermove'],
  (event) => {
    if (event.isTrusted)
      lastMove = { ...pointOf(event), screenX: event.screenX, screenY: event.screenY, count: ++moves };
  },
  { passive: true },
);

export const pointer: PageApi['pointer'] = () => {
  if (guard.press) guard.press.earlyAim = undefined;
  const hit = lastMove && hitAt(lastMove);
  if (!hit || !guard.press) return { sample: lastMove, onTarget: false };
  guard.press.target = heirUnder(hit, guard.press.target, guard.press.meaning) ?? guard.press.target;
  const { target, enforced, meaning } = guard.press;
  const hovers = (): boolean =>
    (doesJobOf(hit, target) || isWithin(hit, target)) && !isInAnotherRow(target, meaning.row);
  return { sample: lastMove, onTarget: enforced ? doesJobOf(hit, target) : hovers() };
};

export const clearPoints: PageApi['clearPoints'] = () => {
  const steps = [0.5, 0.25, 0.75, 0.04, 0.94];
  const points = steps.flatMap((down) => steps.map((across) => ({ x: innerWidth * across, y: innerHeight * down })));
  return points.filter((point) => {
    const hit = hitAt(point);
    return hit && !isFrame(hit) && hit.ownerDocument === document && !hit.matches('embed, object');
  });
};
