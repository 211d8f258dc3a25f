import { TsaaganError } from '../../base/errors.js';
import { fieldFor } from '../dom/fields.js';
import { isRendered } from '../dom/layout.js';
import { CONTROL_SELECTOR, isControlRole, roleOf } from '../dom/roles.js';
import { is, lineageOf, queryAll } from '../dom/tree.js';
import type { Meaning, PageApi } from '../protocol/core.js';
import { pageAddress } from '../structure/address.js';
import { clueTo } from '../structure/row-text.js';
import { describe, handleOf, hasMeaning, liveElement } from './handles.js';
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
    const clue = meaning.row ? clueTo(meaning.row) : (words.split(' ').sort((a, b) => b.length - a.length)[0] ?? '');
    const near = (element: Element): boolean =>
      (element.closest('tr, li, [role=row]') ?? element.parentElement)?.textContent?.includes(clue) ?? false;
    pool = pool.filter(near);
  }
  const found = [...new Set(pool)].filter(
    (element) => roleOf(element) === meaning.role && hasMeaning(element, meaning),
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

export const recall: PageApi['recall'] = ({ node, meaning, url, want, heal }) => {
  const original = node === undefined ? undefined : liveElement(node);
  const [then, now] = [new URL(url), new URL(pageAddress())];
  const routeChanged = routeOf(then) !== routeOf(now);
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
  const fate = original && isRendered(original) ? `is now ${phrase(handleOf(original))}` : 'is no longer on the page';
  throw new TsaaganError('stale_ref', `The ${phrase(meaning)} ${fate}.`, 'Take a new `snapshot`, and choose again.');
};
