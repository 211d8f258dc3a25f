import { unescape as unescapeUrl } from 'node:querystring';
import { tolerate } from '../../base/errors.js';
import type { Call } from '../../engine/call.js';
import { withoutLogin } from '../../engine/url.js';
import { countText } from '../../engine/verify/expectations.js';
import type { Verify } from '../../engine/verify/verify.js';
import type { StepEffect, Variables } from './record-file.js';
import { echoingValues, withPlaceholders } from './variables.js';

const MOST_SHOWN = 4;
const LONGEST_SHOWN = 80;
const SHOWING_MS = 4000;
const ANY_PART = '*';

interface Brought {
  role: string;
  text: string;
}

/** The texts that a list of changes brought up or reworded. */
function textsIn(changes: string[]): Brought[] {
  return changes.flatMap((line) => {
    const [, role = 'row', quoted, row] =
      /^[+~] (?:(\w+) ("(?:[^"\\]|\\.)*")|(?:row|listitem)(?: \[[^\]]*\])*: (.*))/.exec(line) ?? [];
    const texts = quoted ? [JSON.parse(quoted) as string] : (row?.split(' | ') ?? []);
    return texts.map((text) => ({ role, text }));
  });
}

const withoutNumbers = (text: string): string => text.toLowerCase().replace(/\d[\d.,:/-]*/g, '#');

/** The parts of an address, less what differs from one visit to the next. */
function shapeOf(address: string): string[] {
  const url = URL.parse(address);
  const route = `${url?.pathname.replace(/\/$/, '')}${url?.hash.includes('/') ? url.hash.split('?')[0] : ''}`;
  return [`${url?.origin}`, ...route.replace(/[^/]*\d[^/]*/g, '#').split('/')];
}

export function fitsAddress(actual: string, expected: string): boolean {
  const [is, was] = [shapeOf(actual), shapeOf(expected)];
  return is.length === was.length && was.every((part, index) => part === ANY_PART || part === is[index]);
}

/** Each site has its own way to make part of an address from a title, so such a part may be anything. */
function lastingAddress(address: string, variables: Variables): string {
  const letters = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
  const values = echoingValues(variables).map(letters).filter(Boolean);
  const repeats = (part: string): boolean => values.some((value) => letters(unescapeUrl(part)).includes(value));
  return withoutLogin(address.replace(/\?[^#]*/, '')).replace(/(?<=[^/]\/)[^/#]+/g, (part) =>
    repeats(part) ? ANY_PART : part,
  );
}

/**
 * What tells best that the step worked: a message or the value that was entered, else a title, else any new text.
 * A new page's links and buttons are mostly the site's menu, which shows whether the step worked or not.
 */
function telling(changes: string[], variables: Variables, isNewPage: boolean, isVisit: boolean): string[] {
  const brought = textsIn(changes)
    .filter(({ text }) => /\p{L}{2}/u.test(text))
    .map(({ role, text }) => {
      const whole = withPlaceholders(text, variables);
      // The rest of a line that has the value is other data, which another value will not share.
      const [echo] = whole === text || /^(alert|status)$/.test(role) ? [] : (/\{\{[^{}]+\}\}/.exec(whole) ?? []);
      const start = whole.length > LONGEST_SHOWN ? whole.slice(0, LONGEST_SHOWN).replace(/\s*\S*$/, '') : whole;
      return { role, text: echo ?? start.replace(/…$/, ''), echoes: whole !== text };
    })
    .filter(({ text }) => text !== '');
  const withRole = (roles: RegExp): Brought[] => brought.filter(({ role }) => roles.test(role));
  const news = [...withRole(/^(alert|status)$/), ...brought.filter(({ echoes }) => echoes)];
  const titles = withRole(/^(heading|dialog|alertdialog)$/);
  const others = isNewPage ? [] : [...withRole(/^(text|row)$/).slice(0, 2), ...brought];
  // A notice on a page that is only visited need not be there next time.
  const best = isVisit ? titles : news.length > 0 ? news : [...titles.slice(0, isNewPage ? undefined : 2), ...others];
  return [...new Set(best.map(({ text }) => text))].slice(0, MOST_SHOWN);
}

/** What a step did, in a form that a later run can be held to. Entered values and stated expectations prove themselves. */
export function expectOf(verify: Partial<Verify>, variables: Variables, isVisit = false): StepEffect {
  const { changes = [], urlAfter = '', urlChanged = false } = verify;
  const isNewPage = urlChanged || isVisit || changes.some((line) => line.startsWith('= '));
  const selfProving = (verify.value !== undefined && !isNewPage) || verify.expectText !== undefined;
  const shows = selfProving ? [] : telling(changes, variables, isNewPage, isVisit);
  return {
    effect: verify.effect,
    url: urlChanged ? lastingAddress(urlAfter, isVisit ? {} : variables) : undefined,
    shows: shows.length > 0 ? shows : undefined,
    downloads: verify.downloads?.length || undefined,
    newTabs: verify.newTabs?.length || undefined,
    dialog: verify.dialog && verify.dialog.accepted === undefined ? verify.dialog.type : undefined,
  };
}

async function showsOne(call: Call, texts: string[], verify: Verify): Promise<boolean> {
  const brought = new Set(textsIn(verify.changes).map(({ text }) => withoutNumbers(text)));
  if (texts.some((text) => brought.has(withoutNumbers(text)))) return true;
  const tab = await call.session.tab(call.deadline);
  const wordsOf = (text: string): string =>
    text
      .split(/\d[\d.,:/-]*/)
      .sort((a, b) => b.length - a.length)[0]
      ?.trim() || text;
  const anyShown = async (): Promise<boolean> =>
    (await Promise.all(texts.map((text) => countText(tab, wordsOf(text), call.deadline)))).some((count) => count > 0);
  return Boolean(
    await call.deadline.within(SHOWING_MS).poll(() => anyShown().catch(tolerate('document_gone', 'dialog_open'))),
  );
}

/** An app may bring its address up to date only a moment after the page. */
async function reaches(call: Call, address: string, { urlAfter }: Verify): Promise<boolean> {
  if (fitsAddress(urlAfter, address)) return true;
  const { top } = await call.session.tab(call.deadline);
  const isThere = async (): Promise<boolean> => {
    await top.call('state', undefined, call.deadline).catch(tolerate('document_gone', 'dialog_open'));
    return fitsAddress(top.url, address);
  };
  return Boolean(await call.deadline.within(SHOWING_MS).poll(isThere));
}

/** How a step fell short of what it did when it was recorded, if it did. */
export async function shortfallOf(call: Call, expected: StepEffect, verify: Verify): Promise<string | undefined> {
  if (verify.effect === 'error' && expected.effect !== 'error')
    return `it ran into an error${verify.failedRequests[0] ? ` (${verify.failedRequests[0]})` : ''}`;
  const idle = verify.actionTaken && (verify.effect === 'none' || verify.effect === 'unknown');
  if (expected.effect === 'changed' && idle && !expected.shows) return 'it changed nothing';
  if (expected.url !== undefined && !(await reaches(call, expected.url, verify)))
    return `it led to ${verify.urlAfter}, not to ${expected.url}`;
  if ((verify.downloads?.filter(({ state }) => state !== 'failed').length ?? 0) < (expected.downloads ?? 0))
    return 'no download was seen';
  if (verify.newTabs.length < (expected.newTabs ?? 0)) return 'no tab opened';
  const dialog = verify.dialog?.accepted === undefined ? verify.dialog : undefined;
  if (Boolean(dialog) !== (expected.dialog !== undefined) && expected.effect)
    return dialog ? 'a dialog opened' : 'no dialog opened';
  if (!expected.shows?.length || dialog) return undefined;
  // Text that is on the page though nothing changed was there before.
  if (!(await showsOne(call, expected.shows, verify)))
    return `the page does not show ${expected.shows.map((text) => JSON.stringify(text)).join(' or ')}`;
  return idle ? 'it changed nothing' : undefined;
}
