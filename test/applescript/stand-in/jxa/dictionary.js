import { sleep } from '../blocking.js';
import { strict } from '../strict.js';

/** A Mac is reported to take 16 ms, which would make the shared suites too slow for every run. */
const EVENT_MS = process.env.FULL ? 16 : 5;

/** Shows the Automation prompt if it has had no answer yet, and blocks until it has. */
export function awaitConsent(state, grant) {
  if (state.faults[grant] === 'unasked') state.log(`prompt ${grant}`);
  while (state.faults[grant] === 'unasked') sleep(20);
}

const appleError = (errorNumber, message) => Object.assign(new Error(message), { errorNumber });

/** A property that is read by calling it, and perhaps written by assignment. */
const property = (read, set) => ({ get: () => read, set, enumerable: true });
const specifier = (name, members, properties = {}) => strict(name, Object.defineProperties(members, properties));

const tabValues = {
  id: (tab) => String(tab.id),
  // The address of a navigation that is still under way shows at once.
  url: (tab) => tab.pendingUrl ?? tab.url,
  // It is that of the pending entry too, which has none yet.
  title: (tab) => (tab.pendingUrl ? '' : tab.title),
  loading: (tab) => tab.status === 'loading',
};

const activeTabOf = (window) => window.tabs.find((tab) => tab.active);

const windowValues = {
  id: (window) => String(window.id),
  name: (window) => activeTabOf(window).title,
  bounds: ({ left, top, width, height }) => ({ x: left, y: top, width, height }),
  minimized: (window) => window.state === 'minimized',
  activeTabIndex: (window) => activeTabOf(window).index + 1,
};

const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));

/** As much of Chrome's scripting dictionary as the bridge uses. `address` is `{path}` for JXA's, or `{pid}`. */
export function createApplication(address, state, services) {
  let pid;
  const ask = (name, request) => services.askBrowser(pid, { name, ...request });

  function event(name, handle) {
    const startedAt = performance.now();
    state.log(`event ${name}`);
    // Of two processes of one bundle, JXA has been seen to pick the oldest.
    pid = state.browsers().find((browser) => browser.path === address.path || browser.pid === address.pid)?.pid;
    if (!pid && address.pid) throw appleError(-600, "Application isn't running.");
    if (!pid) {
      state.log(`launch ${address.path}`);
      throw new Error(`On a Mac this event would have launched ${address.path}.`);
    }
    awaitConsent(state, 'automation');
    if (state.faults.automation === 'denied') throw appleError(-1743, 'An error occurred.');
    const [startingError, ...later] = state.faults.startingErrors ?? [];
    if (startingError) {
      state.write('faults', { ...state.faults, startingErrors: later });
      throw appleError(startingError, 'An error occurred.');
    }
    try {
      return handle();
    } finally {
      sleep(Math.max(0, startedAt + EVENT_MS - performance.now()));
    }
  }

  function textId(id) {
    if (typeof id !== 'string') throw appleError(-1728, "Can't get object.");
    return Number(id);
  }

  function found(object, errorNumber = -1728) {
    if (!object) throw appleError(errorNumber, "Can't get object.");
    return object;
  }

  /** `locate` gives `{windowId, tabId}` when an event is sent. */
  function tabSpecifier(locate) {
    const tab = () => {
      const { windowId, tabId } = locate();
      return found(
        ask('windows')
          .find(({ id }) => id === windowId)
          ?.tabs.find(({ id }) => id === tabId),
      );
    };
    const readers = mapValues(tabValues, (read, name) => () => event(`tab.${name}`, () => read(tab())));
    const commands = ['goBack', 'goForward', 'reload', 'stop', 'close'].map((command) => [
      command,
      () => event(command, () => ask('command', { ...locate(), command })),
    ]);
    const execute = ({ javascript }) => event('execute', () => ask('execute', { ...locate(), script: javascript }));
    const setUrl = (url) => event('set url', () => ask('setUrl', { ...locate(), url }));
    return specifier(
      'tab',
      { ...readers, ...Object.fromEntries(commands), execute },
      { url: property(readers.url, setUrl) },
    );
  }

  function windowSpecifier(window, windowId = () => window().id) {
    const readers = mapValues(windowValues, (read, name) => () => event(`window.${name}`, () => read(window())));
    const tabs = specifier('tabs', {
      ...mapValues(tabValues, (read, name) => () => event(`tabs.${name}`, () => window().tabs.map(read))),
      byId: (id) => tabSpecifier(() => ({ windowId: windowId(), tabId: textId(id) })),
      push: ({ url }) => void event('make tab', () => ask('addTab', { windowId: window().id, url })),
    });
    const activeTab = tabSpecifier(() => {
      const { windowId, id } = activeTabOf(window());
      return { windowId, tabId: id };
    });
    const only = (allowed, name, write) => (value) => {
      if (value !== allowed) throw new Error(`The stand-in cannot set ${name} to ${value}.`);
      event(`set ${name}`, write);
    };
    const select = (index) =>
      event('set activeTabIndex', () => ask('select', { tabId: found(window().tabs[index - 1], 9).id }));
    const restore = () => ask('restore', { windowId: window().id });
    const orderFirst = () => ask('orderFirst', { windowId: window().id, isActive: services.frontApp().pid === pid });
    return specifier(
      'window',
      { ...readers, tabs, activeTab },
      {
        activeTabIndex: property(readers.activeTabIndex, select),
        minimized: property(readers.minimized, only(false, 'minimized', restore)),
        index: property(undefined, only(1, 'index', orderFirst)),
      },
    );
  }

  const everyWindow = (name, read) => () => event(name, () => ask('windows').map(read));
  const everyTab = mapValues(tabValues, (read, name) =>
    everyWindow(`windows.tabs.${name}`, ({ tabs }) => tabs.map(read)),
  );

  return specifier('application', {
    windows: specifier('windows', {
      ...mapValues(windowValues, (read, name) => everyWindow(`windows.${name}`, read)),
      tabs: specifier('windows.tabs', everyTab),
      0: windowSpecifier(() => found(ask('windows')[0], -1719)),
      byId: (id) =>
        windowSpecifier(
          () => found(ask('windows').find((window) => window.id === textId(id))),
          () => textId(id),
        ),
    }),
    Tab: ({ url }) => ({ url }),
    Window: () => specifier('window', { make: () => void event('make window', () => ask('addWindow')) }),
  });
}
