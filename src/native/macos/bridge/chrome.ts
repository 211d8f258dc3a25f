import { appleError, type TabTarget, type Target } from '../protocol.js';
import { chromeProcess } from './chrome-process.js';
import { errorNumberOf, Refused } from './foundation.js';
import { bundlePathOf, catchUp, processesOf } from './system.js';

const READ_ATTEMPTS = 5;

const applications = new Map<number, Chrome>();
let windowOfTab = new Map<string, string>();

/** JXA's own events launch a browser that is not running, and with two processes of one bundle may reach either. */
export function chromeAt({ bundleId, pid }: Target): Chrome {
  let pids = processesOf(bundleId);
  if (!pids.includes(pid)) {
    catchUp();
    pids = processesOf(bundleId);
  }
  if (!pids.includes(pid)) throw new Refused('browserGone');
  if (pids.length > 1) return chromeProcess(pid);
  // By its path, since Launch Services may not know the id of a browser outside the Applications folders.
  const chrome = applications.get(pid) ?? Application(bundlePathOf(pid) ?? bundleId);
  applications.set(pid, chrome);
  return chrome;
}

export function isGone(error: unknown): boolean {
  const number = errorNumberOf(error);
  return number === appleError.objectGone || number === appleError.invalidIndex;
}

/** The id of each window with those of its tabs, front to back. */
export type Layout = { window: string; tabs: string[] }[];

/**
 * Each list is its own event, and lists line up only while no window is raised and no tab moves. So `read` runs
 * between two looks at the tab ids, and again if they differ.
 */
export function withLayout<Value>(chrome: Chrome, read: (layout: Layout) => Value): Value {
  const tabIds = (): string[][] => chrome.windows.tabs.id().map((ids) => ids.map(String));
  let before = tabIds();
  for (let attempt = 0; attempt < READ_ATTEMPTS; attempt++) {
    const layout = chrome.windows.id().map((id, index) => ({ window: String(id), tabs: before[index] ?? [] }));
    const value = read(layout);
    const after = tabIds();
    if (JSON.stringify(after) === JSON.stringify(before)) {
      windowOfTab = new Map(layout.flatMap(({ window, tabs }) => tabs.map((tab) => [tab, window] as const)));
      return value;
    }
    before = after;
  }
  throw new Error("The browser's tabs kept changing while they were being listed.");
}

/** A tab can be named only through its window. That is remembered, and looked up again once the tab has left it. */
export function withTab<Value>(target: TabTarget, use: (tab: ChromeTab, window: ChromeWindow) => Value): Value {
  const chrome = chromeAt(target);
  const attempt = (): { value: Value } | undefined => {
    const windowId = windowOfTab.get(target.tab);
    if (windowId === undefined) return undefined;
    const window = chrome.windows.byId(windowId);
    try {
      return { value: use(window.tabs.byId(target.tab), window) };
    } catch (error) {
      // The event found no object, so it did nothing, and may be sent again.
      if (isGone(error) || (error instanceof Refused && error.refusal === 'tabGone')) return undefined;
      throw error;
    }
  };
  const first = attempt();
  if (first) return first.value;
  withLayout(chrome, () => undefined);
  const second = attempt();
  if (second) return second.value;
  throw new Refused('tabGone');
}
