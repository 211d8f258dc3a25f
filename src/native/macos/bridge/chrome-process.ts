// Chrome's scripting dictionary for one process, by the four-letter codes of its scripting.sdef.
import { appleError } from '../protocol.js';
import { endOf, every, first, flag, integer, property, record, send, text, typeCode, withId } from './apple-events.js';
import { errorNumberOf } from './foundation.js';

type Descriptor = NSAppleEventDescriptor;

const WINDOW = 'cwin';
const TAB = 'CrTb';
const DIRECT = '----';

function get<Value>(pid: number, code: string, owner: Descriptor): Value {
  return send(pid, 'coregetd', { [DIRECT]: property(code, owner) });
}

function set(pid: number, code: string, owner: Descriptor, data: Descriptor): void {
  send(pid, 'coresetd', { [DIRECT]: property(code, owner), data });
}

function tabAt(pid: number, tab: Descriptor): ChromeTab {
  const command = (code: string) => (): void => send(pid, code, { [DIRECT]: tab });
  return {
    id: () => get(pid, 'ID  ', tab),
    loading: () => get(pid, 'ldng', tab),
    set url(address: string) {
      set(pid, 'URL ', tab, text(address));
    },
    execute: ({ javascript }) => send(pid, 'CrSuExJa', { [DIRECT]: tab, JvSc: text(javascript) }),
    goBack: command('CrSuBack'),
    goForward: command('CrSuFwd '),
    reload: command('CrSuRlod'),
    stop: command('CrSustop'),
    close: command('coreclos'),
  };
}

function windowAt(pid: number, window: Descriptor): ChromeWindow {
  return {
    get activeTab(): ChromeTab {
      return tabAt(pid, property('acTa', window));
    },
    tabs: {
      id: () => get(pid, 'ID  ', every(TAB, window)),
      byId: (id) => tabAt(pid, withId(TAB, id, window)),
      push: ({ url }) =>
        send(pid, 'corecrel', {
          kocl: typeCode(TAB),
          insh: endOf(every(TAB, window)),
          prdt: record({ 'URL ': text(url) }),
        }),
    },
    id: () => get(pid, 'ID  ', window),
    bounds: () => get(pid, 'pbnd', window),
    get minimized(): () => boolean {
      return () => get(pid, 'pmnd', window);
    },
    set minimized(value: boolean) {
      set(pid, 'pmnd', window, flag(value));
    },
    get activeTabIndex(): () => number {
      return () => get(pid, 'acTI', window);
    },
    set activeTabIndex(value: number) {
      set(pid, 'acTI', window, integer(value));
    },
    set index(value: number) {
      set(pid, 'pidx', window, integer(value));
    },
  };
}

export function chromeProcess(pid: number): Chrome {
  const ofEach =
    <Value>(code: string, owners: Descriptor) =>
    (): Value[] => {
      try {
        return get<Value[] | null>(pid, code, owners) ?? [];
      } catch (error) {
        // That is the answer of a browser with no window.
        if (errorNumberOf(error) === appleError.objectGone) return [];
        throw error;
      }
    };
  const windows = every(WINDOW);
  const tabs = every(TAB, windows);
  return {
    windows: {
      0: windowAt(pid, first(WINDOW)),
      tabs: { id: ofEach('ID  ', tabs), url: ofEach('URL ', tabs), title: ofEach('pnam', tabs) },
      byId: (id) => windowAt(pid, withId(WINDOW, id)),
      id: ofEach('ID  ', windows),
      name: ofEach('pnam', windows),
      bounds: ofEach('pbnd', windows),
      minimized: ofEach('pmnd', windows),
      activeTabIndex: ofEach('acTI', windows),
    },
    Tab: (properties) => properties,
    Window: () => ({ make: () => send(pid, 'corecrel', { kocl: typeCode(WINDOW) }) }),
  };
}
