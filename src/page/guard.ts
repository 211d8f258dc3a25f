import { type CssPoint, mapPoint } from '../base/geometry.js';
import { activeElement, isFrame, isLive, isWithin } from './dom.js';
import { handleOf, hasMeaning, mention } from './handles.js';
import { doesJobOf } from './hit-test.js';
import { deepenHit, documentMapping, hitAt } from './layout.js';
import type { Meaning, PageApi, PointerSample, Receipt } from './protocol.js';
import { onEvent } from './scopes.js';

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

interface Guard {
  press?: { target: Element; meaning: Meaning; enforced: boolean; swallowing: boolean; pressed: boolean };
  /** With no fields, keys are counted wherever they go. */
  keys?: { fields?: Element[]; name?: string };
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

export function guardPress(target: Element, enforced: boolean): void {
  arm({ press: { target, meaning: handleOf(target), enforced, swallowing: false, pressed: false } });
}

export function guardKeys(fields?: Element[]): void {
  arm({ keys: { fields, name: fields?.[0] && mention(fields[0]) } });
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

function judgePress(event: MouseEvent): void {
  const { press, receipt } = guard;
  if (!press?.enforced || !isLiveInput(event)) return;
  // A page's own, earlier listener may have kept all but the click from us.
  const unannounced = event.type === 'click' && !press.pressed && !press.swallowing;
  if (event.type === 'pointerdown' || unannounced) {
    const hit = deepenHit(event.composedPath()[0] as Element, pointOf(event));
    // The first click of two may well redraw or rename its target.
    const good = press.pressed
      ? doesJobOf(hit, press.target) || (!isLive(press.target) && hit.textContent === press.target.textContent)
      : doesJobOf(hit, press.target) && hasMeaning(press.target, press.meaning);
    press.swallowing = !good;
    if (!good) receipt.strayedTo = mention(hit);
    press.pressed ||= good;
  }
  if (press.swallowing) swallow(event);
  if (press.swallowing || !press.pressed) return;
  accept(press.target);
  receipt.pressed = true;
  // A context menu takes the release for itself.
  if (unannounced || event.type === (event.button === 2 ? 'pointerdown' : 'pointerup')) receipt.presses++;
  if (event.type === 'click' && receipt.presses === 1) {
    const landed = event.composedPath()[0] as Element;
    const slipped = isLive(press.target) && landed !== press.target && isWithin(press.target, landed);
    const under = slipped && hitAt(pointOf(event));
    if (under && !doesJobOf(under, press.target)) receipt.slipped = true;
  }
}

function judgeKey(event: Event): void {
  const { keys, receipt } = guard;
  if (!keys || !isLiveInput(event)) return;
  const active = activeElement();
  if (keys.fields && !guardedFields().some((field) => active && isWithin(active, field))) {
    if (event.type === 'keyup') return;
    receipt.strayedTo ??= active ? mention(active) : 'the page';
    swallow(event);
    return;
  }
  accept(keys.fields?.[0]);
  const modifier = /^(Shift|Control|Alt|AltGraph|Meta)$/.test((event as KeyboardEvent).key ?? '');
  if (event.type === 'keydown' && !modifier) receipt.keys++;
}

onEvent(PRESS_EVENTS, judgePress);
onEvent(KEY_EVENTS, judgeKey);
onEvent(['input'], () => guard.receipt.edits++);
onEvent(['dragend'], () => guard.receipt.presses++);
onEvent(
  ['pointermove'],
  (event) => {
    if (event.isTrusted)
      lastMove = { ...pointOf(event), screenX: event.screenX, screenY: event.screenY, count: ++moves };
  },
  { passive: true },
);

export const pointer: PageApi['pointer'] = () => {
  const hit = lastMove && hitAt(lastMove);
  const target = guard.press?.target;
  return {
    sample: lastMove,
    onTarget: Boolean(hit && target && (doesJobOf(hit, target) || (!guard.press?.enforced && isWithin(hit, target)))),
  };
};

export const clearPoints: PageApi['clearPoints'] = () => {
  const steps = [0.5, 0.25, 0.75, 0.04, 0.94];
  const points = steps.flatMap((down) => steps.map((across) => ({ x: innerWidth * across, y: innerHeight * down })));
  return points.filter((point) => {
    const hit = hitAt(point);
    return hit && !isFrame(hit) && hit.ownerDocument === document && !hit.matches('embed, object');
  });
};
