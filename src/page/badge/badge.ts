import { type CssPoint, type CssRect, contains } from '../../base/geometry.js';
import { BADGE_PUSH } from '../../base/push.js';
import { noteActing, swallowed } from '../dom/badge-host.js';
import { onEvent } from '../dom/scopes.js';
import type { BadgeApi, BadgeEvent, BadgeReport, BadgeView } from '../protocol/badge.js';
import { push } from '../push.js';
import { Panel } from './panel.js';

// Shows the person what Tsaagan is doing, and hears their answer. Only trusted events count.

/** Some frameworks take over the whole document as it loads, and stumble over an element that they did not make. */
const LOADING_MS = 1500;
/** Pictures often come in a row, and the badge should not flash between them. */
const AFTER_PICTURE_MS = 200;
const MOST_KEPT = 20;

let panel: Panel | undefined;
let view: BadgeView | null = null;
let listening = false;
let hiddenUntil = 0;
let expiry: ReturnType<typeof setTimeout> | undefined;
let comeback: ReturnType<typeof setTimeout> | undefined;
let kept: { event: BadgeEvent; at: number }[] = [];
let pressing = false;

const canDraw = (): boolean => window === top && document.documentElement instanceof HTMLHtmlElement;

function draw(): void {
  if (!view || view.hidden) {
    panel?.hide();
  } else if (
    performance.now() < hiddenUntil ||
    (document.readyState !== 'complete' && performance.now() < LOADING_MS)
  ) {
    clearTimeout(comeback);
    comeback = setTimeout(draw, AFTER_PICTURE_MS);
  } else if (canDraw()) {
    panel ??= new Panel();
    panel.show(view);
  }
}

export function showBadge(next: BadgeView | null): void {
  if (view?.hidden) hiddenUntil = performance.now() + AFTER_PICTURE_MS;
  view = next;
  listening ||= next !== null;
  noteActing(next?.acting ? next.forMs : 0);
  clearTimeout(expiry);
  if (next) expiry = setTimeout(showBadge, next.forMs, null);
  draw();
}

/** Moves the badge away from where input is about to go and, if there is room, from all of its target. */
export function keepBadgeOff(point: CssPoint, ...target: CssRect[]): void {
  // It may be waiting for the page to load.
  if (view && canDraw()) panel ??= new Panel();
  panel?.avoid({ ...point, width: 1, height: 1 }, ...target);
}

export function takeBadgeReport(): BadgeReport | undefined {
  const events = kept.map(({ event, at }) =>
    event.kind === 'escape' ? { ...event, agoMs: event.agoMs + performance.now() - at } : event,
  );
  kept = [];
  const box = panel?.box;
  return events.length > 0 ? { events, box } : box && { box };
}

export const badgeApi: BadgeApi = {
  badge: ({ clearOf }) => clearOf && keepBadgeOff(clearOf),
};

function tell(event: BadgeEvent): void {
  if (!push(BADGE_PUSH + JSON.stringify(event)))
    kept = [...kept.slice(1 - MOST_KEPT), { event, at: performance.now() }];
}

onEvent(['keydown'], ({ isTrusted, key, repeat, timeStamp, view: frame }) => {
  if (!listening || !isTrusted || key !== 'Escape' || repeat) return;
  tell({ kind: 'escape', agoMs: (frame ?? window).performance.now() - timeStamp });
});

// By its place and not by its target, as a modal dialog makes all else inert.
onEvent(['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click'], (event) => {
  if (!event.isTrusted || event.view !== window) return;
  if (event.type === 'pointerdown') {
    const box = panel?.buttonBox;
    pressing = event.button === 0 && box !== undefined && contains(box, { x: event.clientX, y: event.clientY });
    if (pressing && view && (!view.releases || panel?.isButtonInPlainView)) tell({ kind: 'press', id: view.id });
  }
  // A key makes a click too, which has no count.
  if (!pressing || (event.type === 'click' && event.detail === 0)) return;
  if (event.type === 'pointerdown') swallowed.presses++;
  if (event.type === 'click') pressing = false;
  event.preventDefault();
  event.stopImmediatePropagation();
});
