import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { Deadline } from '../../base/deadline.js';
import { TsaaganError, tolerate } from '../../base/errors.js';
import { currentPlatform } from '../../base/platform.js';
import type { DaemonCall } from '../../engine/call.js';
import type { Session } from '../../engine/session/session.js';
import type { Tab } from '../../engine/session/tab.js';
import { describeNewPage } from '../../engine/targets/arrival.js';
import { formatChanges } from '../../engine/targets/lines.js';
import { gatherLines } from '../../engine/targets/snapshot.js';
import { redactor } from '../secrets/redactor.js';
import { siteOf } from '../secrets/sites.js';
import { noteSignIn } from './accounts.js';
import { refusalOf } from './page-access.js';
import { lookForWall, waiveWall } from './walls.js';

const LOOK_MS = 5000;
const BETWEEN_LOOKS_MS = 250;
const NOTIFYING_MS = 2000;
const LONGEST_REASON = 200;

export interface Handback {
  endedBy: 'cleared' | 'resume';
  notified: boolean;
  waitedMs: number;
  urlBefore: string;
  url: string;
  changes: string[];
}

/** The sessions that are waiting for the person, and whether they have handed back. */
const waiting = new Map<string, { resumed: boolean }>();
const midway = tolerate('document_gone', 'restricted_page', 'dialog_open', 'timeout', 'scripting_off');

/** Ends the wait of the named session, or of all. Gives their names. */
export function resume(name: string | undefined): string[] {
  const ended = [...waiting].filter(([session]) => session === (name ?? session));
  for (const [, wait] of ended) wait.resumed = true;
  return ended.map(([session]) => session);
}

/** The text is ours but for a host name, so neither a page nor a model can put words in a system notification. */
async function notify(site: string): Promise<boolean> {
  const text = `${site.replace(/[^\w.:-]/g, '')} needs you in the browser.`;
  const signal = AbortSignal.timeout(NOTIFYING_MS);
  const shown =
    currentPlatform() === 'macos'
      ? (await import('run-applescript')).runAppleScript(`display notification "${text}" with title "Tsaagan"`, {
          signal,
        })
      : promisify(execFile)('notify-send', ['--', 'Tsaagan', text], { signal });
  return (await Promise.allSettled([shown]))[0].status === 'fulfilled';
}

async function wantsPerson(tab: Tab, deadline: Deadline): Promise<boolean> {
  if (await lookForWall(tab, deadline)) return true;
  const view = await tab.top.call('signIn', {}, deadline).catch(tolerate('scripting_off'));
  return Boolean(view?.asksPerson || view?.form?.code);
}

async function changesSince(document: string | undefined, tab: Tab, deadline: Deadline): Promise<string[]> {
  const changes = await tab.top.call('changes', undefined, deadline);
  if (changes && tab.top.document === document) return formatChanges(tab.top, changes);
  return describeNewPage(tab, deadline);
}

/** Gives the person the tab, until what needed them has gone or they hand it back. */
export async function handOff({ caller, deadline }: DaemonCall, session: Session, reason = ''): Promise<Handback> {
  const startedAt = performance.now();
  const look = (): Deadline => new Deadline(LOOK_MS, session.signal);
  const tab = await session.tab(deadline);
  const wait = { resumed: false };
  waiting.set(session.name, wait);
  const hideRequest = session.badge.show({
    title: 'Tsaagan needs you',
    detail: redactor.value(reason).slice(0, LONGEST_REASON) || 'Hand the browser back when you have finished.',
    button: 'Hand back',
    releases: true,
    onPress: () => resume(session.name),
  });
  try {
    await tab.channel.activateTab(tab.id, look());
    const clears = await wantsPerson(tab, look()).catch(midway);
    await gatherLines(tab.top, { budget: 0 }, look()).catch(midway);
    const { url: urlBefore, document } = tab.top;
    // The person may sign in, on this page or on any that it leads to, whatever they were asked for.
    noteSignIn(session, [urlBefore]);
    const site = siteOf(urlBefore) ?? 'A page';
    caller.onProgress?.(`${site} needs you in the browser. ${reason} Run \`tsaagan resume\` when you have finished.`);
    const notified = await notify(site);
    // Twice in a row, since a challenge that reloads itself is gone for a moment.
    for (let clearLooks = 0; !wait.resumed && clearLooks < 2; ) {
      session.signal.throwIfAborted();
      if (deadline.expired) {
        throw new TsaaganError(
          'needs_human',
          'The person has not finished yet.',
          'Tell them what is needed, and call `handoff` again.',
        );
      }
      await deadline.pause(BETWEEN_LOOKS_MS);
      clearLooks = clears && (await wantsPerson(tab, look()).catch(midway)) === false ? clearLooks + 1 : 0;
      const tabs = await session.listTabs(look());
      noteSignIn(
        session,
        tabs.map(({ url }) => url),
      );
    }
    const changes = (await changesSince(document, tab, look()).catch(midway)) ?? [];
    const refusal = refusalOf(session, tab.top.url, caller);
    if (refusal) throw refusal;
    if (wait.resumed && (await lookForWall(tab, look()).catch(midway))) waiveWall(tab);
    const waitedMs = Math.round(performance.now() - startedAt);
    return { endedBy: wait.resumed ? 'resume' : 'cleared', notified, waitedMs, urlBefore, url: tab.top.url, changes };
  } finally {
    hideRequest();
    waiting.delete(session.name);
  }
}
