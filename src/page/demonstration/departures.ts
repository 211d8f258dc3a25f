import { setView } from '../effects/changes.js';
import type { Gesture } from '../protocol/demonstration.js';
import { outlinePage, toLine } from '../snapshot/outline.js';
import { briefly, conclude, latest, noteSight, review } from './gesture.js';
import { leaveUnheard, retell, tell, watching } from './outbox.js';

// Tells a page that moves on by itself from a person who uses the address bar or the browser's buttons.

const VIEW_BUDGET = 2500;

let arrival: Gesture | undefined;
let departure: Gesture | undefined;
let isRestored = false;
let looked = false;
let pageNavigates = false;
let browserKeyAt = Number.NEGATIVE_INFINITY;

/** The keyboard or the pointer is in the browser's own controls. */
function isPersonAway(): boolean {
  return !document.hasFocus() || !document.documentElement.matches(':hover') || performance.now() - browserKeyAt < 1000;
}

function noteDeparture(by: 'page' | 'person' | 'unknown'): void {
  if (!watching() || window !== top) return;
  // The effect of what leaves the page is the next page.
  review();
  if (departure && Date.now() - departure.at < 100) return;
  departure = tell({ kind: 'departure', by });
}

export function tellArrival(isNewRecording: boolean, since: number): void {
  if (!isNewRecording && !isRestored) return;
  const [timing] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  const type = isRestored ? 'back_forward' : timing?.type;
  const isFirst = isNewRecording && performance.timeOrigin + (timing?.responseStart ?? 0) < since;
  const how = isFirst ? 'first' : type === 'back_forward' ? 'history' : type === 'reload' ? 'reload' : 'navigate';
  arrival = window === top ? tell({ kind: 'arrival', how, referred: document.referrer !== '' }) : undefined;
  isRestored = false;
  pageNavigates = false;
  looked = false;
  if (isNewRecording) addEventListener('beforeunload', onBeforeUnload);
}

/** The messages of a new page say how the step that led there went. */
export function lookAtNewPage(isLast = false): void {
  if (looked || (document.readyState === 'loading' && !isLast) || latest()) return;
  looked = document.readyState === 'complete';
  if (!looked && !isLast && arrival?.effect) return;
  const outline = outlinePage({ budget: VIEW_BUDGET });
  setView(outline);
  noteSight();
  if (!arrival) return;
  const messages = outline.entries.filter(({ message }) => message);
  const changes = briefly(messages.map((entry) => ({ sign: '+', line: toLine(entry) })));
  arrival.effect = { changed: true, idle: false, changes, views: ['', ''] };
  retell(arrival);
}

function onBeforeUnload({ isTrusted }: Event): void {
  if (isTrusted) noteDeparture(pageNavigates ? 'page' : isPersonAway() ? 'person' : 'unknown');
}

export function forgetDepartures(): void {
  removeEventListener('beforeunload', onBeforeUnload);
}

window.navigation?.addEventListener('navigate', (event) => {
  if (!event.isTrusted || !watching() || window !== top || event.downloadRequest !== null) return;
  const byPerson = event.navigationType === 'traverse' && event.userInitiated;
  if (!event.destination.sameDocument) {
    pageNavigates = !byPerson;
    event.signal.addEventListener('abort', () => (pageNavigates = false));
    noteDeparture(byPerson ? 'person' : 'page');
  } else if (byPerson) {
    conclude();
    const isBack = event.destination.index < (window.navigation.currentEntry?.index ?? 0);
    tell({ kind: 'departure', by: 'person', within: isBack ? 'back' : 'forward' });
  }
});

addEventListener(
  'keydown',
  ({ isTrusted, key, altKey, ctrlKey, metaKey }) => {
    if (isTrusted && (key === 'F5' || altKey || ctrlKey || metaKey)) browserKeyAt = performance.now();
  },
  { capture: true, passive: true },
);

addEventListener('pagehide', ({ isTrusted }) => {
  if (!isTrusted || !watching()) return;
  conclude();
  leaveUnheard();
});

addEventListener('pageshow', ({ isTrusted, persisted }) => {
  isRestored ||= isTrusted && persisted;
});
