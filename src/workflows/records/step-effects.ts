import { tolerate } from '../../base/errors.js';
import type { Call } from '../../engine/call.js';
import { withoutLogin } from '../../engine/url.js';
import { countText } from '../../engine/verify/expectations.js';
import type { Verify } from '../../engine/verify/verify.js';
import type { StepEffect } from './record-file.js';

const MOST_SHOWN = 4;
const LONGEST_SHOWN = 80;
const SHOWING_MS = 4000;

/** The texts that a list of changes brought up or reworded. */
function textsIn(changes: string[]): string[] {
  return changes.flatMap((line) => {
    const [, quoted, row] = /^[+~] (?:\w+ ("(?:[^"\\]|\\.)*")|row(?: \[ref=e\d+\])?: (.*))/.exec(line) ?? [];
    return quoted ? (JSON.parse(quoted) as string) : (row?.split(' | ') ?? []);
  });
}

const withoutNumbers = (text: string): string => text.toLowerCase().replace(/\d[\d.,:/-]*/g, '#');

/** An address, less what differs from one visit to the next. */
function shapeOf(address: string): string {
  const url = URL.parse(address);
  const route = `${url?.pathname.replace(/\/$/, '')}${url?.hash.includes('/') ? url.hash.split('?')[0] : ''}`;
  return `${url?.origin}${route.replace(/[^/]*\d[^/]*/g, '#')}`;
}

/** What a step did, in a form that a later run can be held to. Entered values and stated expectations prove themselves. */
export function effectOf(verify: Verify): StepEffect {
  const selfProving = verify.value !== undefined || verify.expectText !== undefined;
  const shows = [...new Set(textsIn(verify.changes))].filter(
    (text) => /\p{L}{2}/u.test(text) && text.length <= LONGEST_SHOWN,
  );
  return {
    effect: verify.effect,
    url: verify.urlChanged ? withoutLogin(verify.urlAfter.replace(/\?[^#]*/, '')) : undefined,
    shows: shows.length > 0 && !selfProving ? shows.slice(0, MOST_SHOWN) : undefined,
    downloads: verify.downloads?.length || undefined,
    newTabs: verify.newTabs.length || undefined,
    dialog: verify.dialog && verify.dialog.accepted === undefined ? verify.dialog.type : undefined,
  };
}

async function showsOne(call: Call, texts: string[], verify: Verify): Promise<boolean> {
  const brought = new Set(textsIn(verify.changes).map(withoutNumbers));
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

/** How a step fell short of what it did when it was recorded, if it did. */
export async function shortfallOf(call: Call, expected: StepEffect, verify: Verify): Promise<string | undefined> {
  if (verify.effect === 'error' && expected.effect !== 'error')
    return `it ran into an error${verify.failedRequests[0] ? ` (${verify.failedRequests[0]})` : ''}`;
  const idle = verify.actionTaken && (verify.effect === 'none' || verify.effect === 'unknown');
  if (expected.effect === 'changed' && idle && !expected.shows) return 'it changed nothing';
  if (expected.url !== undefined && shapeOf(verify.urlAfter) !== shapeOf(expected.url))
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
