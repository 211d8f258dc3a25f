import type { Deadline } from '../../base/deadline.js';
import { hasCode, TsaaganError, tolerate } from '../../base/errors.js';
import type { CdpTab } from './tab.js';

/** A script that has not yielded for this long is taken to be in an endless loop. */
const HUNG_MS = 1500;

export async function stopLoading(tab: CdpTab, deadline: Deadline): Promise<void> {
  await deadline.race(tab.link.send('Page.stopLoading'), 'the page to stop loading').catch(tolerate('document_gone'));
}

export async function isHung(tab: CdpTab, deadline: Deadline): Promise<boolean> {
  if (tab.navigating) await stopLoading(tab, deadline);
  const probe = tab.link
    .send('Runtime.getHeapUsage')
    .catch(tolerate('document_gone', 'restricted_page', 'tab_crashed'));
  try {
    await deadline.within(HUNG_MS).race(tab.unlessDialog(probe), 'the page to answer');
    return false;
  } catch (error) {
    if (!hasCode(error, 'timeout') || deadline.expired) throw error;
    return true;
  }
}

/** The next page of the same site would share the process of a hung one, and never arrive. */
async function freeIfHung(tab: CdpTab, deadline: Deadline): Promise<void> {
  if (await isHung(tab, deadline))
    await deadline.race(tab.link.send('Runtime.terminateExecution'), 'the hung page to stop');
}

/** Returns once the navigation is under way: `Page.navigate` itself answers only when the server has. */
async function start(tab: CdpTab, deadline: Deadline, command: () => Promise<unknown>): Promise<void> {
  await freeIfHung(tab, deadline);
  let stop: (() => void) | undefined;
  const started = new Promise((resolve) => {
    stop = tab.link.on('Page.frameStartedNavigating', ({ frameId }) => frameId === tab.frames.topId && resolve(true));
  });
  await deadline.race(tab.unlessDialog(Promise.race([command(), started])), 'the navigation to start').finally(stop);
}

export function navigate(tab: CdpTab, url: string, deadline: Deadline): Promise<void> {
  return start(tab, deadline, () =>
    tab.link.send('Page.navigate', { url }).catch((error: unknown) => {
      if (!hasCode(error, 'internal')) throw error;
      throw new TsaaganError('navigation_failed', `The browser cannot open ${url}.`, 'Check the address.');
    }),
  );
}

export function reload(tab: CdpTab, deadline: Deadline): Promise<void> {
  return start(tab, deadline, () => tab.link.send('Page.reload').catch(tolerate('document_gone')));
}

export async function traverse(tab: CdpTab, direction: 'back' | 'forward', deadline: Deadline): Promise<void> {
  // For a moment after a page arrives, its history cannot be read.
  const { entries, currentIndex } = await deadline.until('the history', () =>
    deadline.race(tab.link.send('Page.getNavigationHistory'), 'the history').catch(tolerate('document_gone')),
  );
  const entry = entries[currentIndex + (direction === 'back' ? -1 : 1)];
  if (!entry)
    throw new TsaaganError('navigation_failed', `There is no page to go ${direction} to.`, 'Open one with `goto`.');
  await start(tab, deadline, () => tab.link.send('Page.navigateToHistoryEntry', { entryId: entry.id }));
}
