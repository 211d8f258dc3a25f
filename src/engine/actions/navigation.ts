import { hasCode, tolerate } from '../../base/errors.js';
import type { PageState } from '../../page/protocol/core.js';
import type { Call } from '../call.js';
import { promptError } from '../prompts.js';
import { BLANK, isListedBlank } from '../session/clear-tab.js';
import { clearDialog } from '../session/dialogs.js';
import type { Tab } from '../session/tab.js';
import type { Act } from './act.js';
import type { StepResult } from './step.js';

/** A page that takes longer than this to answer is stuck, and would hold up a navigation too. */
const STUCK_MS = 2000;

const unscriptable = tolerate('restricted_page', 'document_gone', 'tab_crashed');

async function isStuck(tab: Tab, { deadline }: Call): Promise<boolean> {
  // A navigation that is under way can keep the old page from answering.
  if (tab.traffic.inFlight(Number.POSITIVE_INFINITY).some(({ resource }) => resource === 'document'))
    await tab.channel.stopLoading(tab.id, deadline);
  try {
    await tab.top
      .call('state', undefined, deadline.within(STUCK_MS))
      .catch(tolerate('restricted_page', 'document_gone', 'dialog_open', 'tab_gone', 'tab_crashed', 'scripting_off'));
    return tab.dialog?.type === 'print';
  } catch (error) {
    if (hasCode(error, 'timeout') && !deadline.expired) return true;
    throw error;
  }
}

/** Makes the current tab one that a `goto` can use: not a person's, not closed and not stuck. */
export async function readyTabForGoto(call: Call): Promise<void> {
  const { session, deadline } = call;
  const tab = session.current ?? (await session.tab(deadline));
  const stuck = !tab.closed && session.mayReplace(tab) && (await isStuck(tab, call));
  if (session.mayReplace(tab) && !stuck && !tab.closed) return;
  await session.openTab(deadline);
  if (stuck && session.isOurs(tab)) await tab.channel.closeTab(tab.id, deadline);
  if (tab.closed || (stuck && session.isOurs(tab))) session.forget(tab.id);
}

async function leave(act: Act, url: string | undefined, start: () => Promise<void>): Promise<PageState | undefined> {
  const permit = await act.input.permit({ input: 'navigation', url });
  if (act.tab.dialog?.type === 'print') throw promptError(act.tab.dialog, 'The print preview is open.');
  if (act.tab.dialog) await clearDialog(act, { accept: false });
  const before = await act.ask({ frame: act.tab.top }, 'startObserving', { leaving: true }).catch(unscriptable);
  const { realPointer } = act.session.driver.input.can;
  // A hidden tab draws no frames, and some apps wait for one for ever. While the person is busy, it loads hidden.
  if (before?.hidden && realPointer)
    await permit.clearWay(async () => undefined).catch(tolerate('user_active', 'screen_locked', 'focus_lost'));
  if (!before) act.tab.top.document = undefined;
  await permit.byCommand(start, realPointer ? 'script' : 'device');
  return before;
}

async function arriveAtBlank({ tab, session, deadline, frames }: Act): Promise<StepResult> {
  await deadline.until(
    'the blank page',
    async () => tab.dialog ?? isListedBlank(tab, await session.listTabs(deadline)),
  );
  if (tab.dialog) return {};
  tab.navigations++;
  tab.title = '';
  Object.assign(tab.top, { url: BLANK, document: undefined });
  frames.clear();
  return { effect: 'changed', navigation: 'blank' };
}

/** For a tab that has just been opened, and so is there already. */
export async function stayBlank(act: Act): Promise<StepResult> {
  act.tab.top.url = BLANK;
  const permit = await act.input.permit({ input: 'navigation' });
  await permit.byCommand(async () => undefined, 'device');
  return { effect: 'changed', navigation: 'blank' };
}

export async function goTo(act: Act, url: URL, untilLoad: boolean): Promise<StepResult> {
  const { tab } = act;
  const before = await leave(act, url.href, () => tab.channel.navigate(tab.id, url.href, act.deadline));
  if (url.href === BLANK) return arriveAtBlank(act);
  const inPlace = url.href.includes('#') && act.input.baseline?.url.split('#')[0] === url.href.split('#')[0];
  const arrivedInPlace = (now: string, historyKey: string): boolean =>
    inPlace && (now === url.href || historyKey !== before?.historyKey);
  tab.navigations++;
  return { navigation: { mustHappen: true, untilLoad, to: url.href, arrivedInPlace } };
}

export async function reload(act: Act): Promise<StepResult> {
  await leave(act, undefined, () => act.tab.channel.reload(act.tab.id, act.deadline));
  act.tab.navigations++;
  return { navigation: { mustHappen: true, arrivedInPlace: () => false } };
}

export async function traverse(act: Act, direction: 'back' | 'forward'): Promise<StepResult> {
  const before = await leave(act, undefined, () => act.tab.channel.traverse(act.tab.id, direction, act.deadline));
  return { navigation: { mustHappen: false, arrivedInPlace: (_, historyKey) => historyKey !== before?.historyKey } };
}
