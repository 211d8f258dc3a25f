import { TsaaganError } from '../../base/errors.js';
import { fieldFor } from '../dom/fields.js';
import { isRendered } from '../dom/layout.js';
import { CONTROL_SELECTOR, isControlRole, roleOf } from '../dom/roles.js';
import { is, isLive, lineageOf, queryAll } from '../dom/tree.js';
import type { Meaning, PageApi } from '../protocol/core.js';
import { pageAddress } from '../structure/address.js';
import { readingOnce } from '../structure/memo.js';
import { describe, handleOf, hasMeaning, isKnown, liveElement, passOn } from './handles.js';
import { rowName } from './row-name.js';
import { matchingElements } from './search.js';

const SITE_CHROME = 'nav, header, aside, footer, [role=navigation], [role=banner], [role=tablist], [role=search]';
const MOST_COMPARED = 400;

function phrase({ role, name, row }: Meaning): string {
  return `${role} ${JSON.stringify(name)}${row ? ` in ${JSON.stringify(row)}` : ''}`;
}

/** When an app changes its route, only its menus and links still mean what they did. */
function outlivesRoute(element: Element): boolean {
  return (
    is(element, 'a') ||
    lineageOf(element).some((ancestor) => ancestor.matches(SITE_CHROME) && !ancestor.closest('main, article'))
  );
}

/** What says which page this is. A plain fragment does not, nor does a parameter for sorting or searching. */
function routeOf({ origin, pathname, searchParams, hash }: URL): string {
  const subjects = [...searchParams].filter(([name]) => /id$|key|slug|item|user|order|number/i.test(name));
  return `${origin}${pathname} ${subjects} ${hash.includes('/') ? hash : ''}`;
}

/** An editor that saves a draft swaps its address for a fuller one. The step stays the same in the history. */
function wasCompleted(then: URL, now: URL): boolean {
  const wordsOf = (url: URL): string[] => routeOf(url).split(/[^\p{L}\p{N}]+/u);
  const lost = wordsOf(then).filter((word) => word && !wordsOf(now).includes(word));
  const entries = (window as { navigation?: { entries(): { url: string | null }[] } }).navigation?.entries() ?? [];
  const wasReplaced = entries.length > 0 && entries.every(({ url }) => !url || routeOf(new URL(url)) !== routeOf(then));
  return wasReplaced && lost.every((word) => /^(new|create|add|draft|untitled|compose)$/i.test(word));
}

function elementsMeaning(meaning: Meaning): Element[] {
  const words = meaning.name.replace(/\s*\S*…$/, '');
  let pool = words
    ? [...matchingElements({ text: words }, 'any').keys()].flatMap((element) =>
        isControlRole(meaning.role) ? [element] : lineageOf(element, 4),
      )
    : [];
  // A name that is pieced together from several labels is found by no single text.
  if (pool.length === 0)
    pool = queryAll(
      isControlRole(meaning.role)
        ? CONTROL_SELECTOR
        : meaning.role === 'row'
          ? 'tr, [role=row]'
          : 'canvas, iframe, img',
    );
  if (pool.length > MOST_COMPARED) {
    const [clue = ''] = meaning.row ? rowName(meaning.row).clues : words.split(' ').sort((a, b) => b.length - a.length);
    const near = (element: Element): boolean =>
      lineageOf(element, 5).some(
        (at) => at.childElementCount < 50 && !at.matches('table, ul, ol, body') && at.textContent?.includes(clue),
      );
    pool = pool.filter(near);
  }
  const found = [...new Set(pool)].filter(
    (element) => roleOf(element) === meaning.role && hasMeaning(element, meaning, true),
  );
  const shown = found.filter((element) => isRendered(element));
  // Nested wrappers of one text are one thing.
  return (shown.length > 0 ? shown : found).filter(
    (element, _, all) => all.length > 20 || !all.some((other) => other !== element && element.contains(other)),
  );
}

/** A wait for the target to be clear and still is time enough for its node to be given to something else. */
export function requireMeaning(element: Element, meaning: Meaning): void {
  if (hasMeaning(element, meaning)) return;
  const message = `The ${phrase(meaning)} is now ${phrase(handleOf(element))}.`;
  throw new TsaaganError('stale_ref', message, 'Take a new `snapshot`, and choose again.');
}

/** Some pages draw a control anew as the pointer arrives. Gives the new one, if it is under the pointer and has no like. */
export function heirUnder(hit: Element, target: Element, meaning: Meaning): Element | undefined {
  if (isLive(target)) return undefined;
  const [heir, rival] = readingOnce(() => elementsMeaning(meaning));
  if (!heir || rival || isKnown(heir) || !lineageOf(hit).includes(heir)) return undefined;
  passOn(target, heir);
  return heir;
}

export const recall: PageApi['recall'] = (request) => readingOnce(() => findAgain(request));

function findAgain({
  node,
  meaning,
  url,
  want,
  heal,
}: Parameters<PageApi['recall']>[0]): ReturnType<PageApi['recall']> {
  const original = node === undefined ? undefined : liveElement(node);
  const [then, now] = [new URL(url), new URL(pageAddress())];
  const routeChanged = routeOf(then) !== routeOf(now) && !(original && wasCompleted(then, now));
  const samePage = !routeChanged && then.search === now.search;
  if ((original ? routeChanged : !samePage) && !(original && outlivesRoute(original))) {
    throw new TsaaganError('stale_ref', `The ${phrase(meaning)} was on another page.`, 'Take a new `snapshot`.');
  }
  const resolved = (element: Element): ReturnType<PageApi['recall']> => ({
    ...describe(fieldFor(element, want) ?? element),
    healed: element !== original,
  });
  if (original && hasMeaning(original, meaning)) return resolved(original);

  const heirs = heal && samePage ? elementsMeaning(meaning) : [];
  const [heir] = heirs;
  if (heir && heirs.length === 1) return resolved(heir);
  if (heir) {
    const message = `The ${phrase(meaning)} was drawn anew, and ${heirs.length} elements now fit it.`;
    throw new TsaaganError('ambiguous_target', message, 'Choose one by its ref.', {
      candidates: heirs.slice(0, 8).map(describe),
    });
  }
  const shown = original && isRendered(original) ? original : undefined;
  const fate = shown ? `is now ${phrase(handleOf(shown))}` : 'is no longer on the page';
  const within = rowName(meaning.row).clues[0];
  const like = meaning.name
    ? [...matchingElements({ role: meaning.role, name: meaning.name, within }, 'any').keys()]
    : [];
  const candidates = [...new Set([...like.slice(0, 3), ...(shown ? [shown] : [])])].map(describe);
  throw new TsaaganError(
    'stale_ref',
    `The ${phrase(meaning)} ${fate}.`,
    candidates.length > 0
      ? 'If you mean one of these, use its ref. Otherwise take a new `snapshot`.'
      : 'Take a new `snapshot`, and choose again.',
    candidates.length > 0 ? { candidates } : {},
  );
}
