import { TsaaganError } from '../../../src/base/errors.js';
import {
  type Driver,
  type Input,
  type InputDevice,
  type PageChannel,
  seeing,
  type TabEvent,
} from '../../../src/engine/ports.js';
import { FakePage } from './page.js';

const TAB = 'tab-1';

function unsupported(): never {
  throw new TsaaganError('unsupported', 'The fake browser cannot do that.', 'Test it in a real one.');
}

/** A browser of one tab. `sent` has all the input that it got, and `onInput` is how the page reacts. */
export class FakeDriver implements Driver {
  readonly mode = 'fresh';
  readonly attached = false;
  readonly page = new FakePage();
  readonly sent: string[] = [];
  onInput: (input: string) => void = () => this.page.change();
  /** Whether input reaches the page. */
  delivers = true;
  sees = seeing(true);
  readonly gone = new Promise<void>(() => undefined);
  readonly pixels = { capture: unsupported };
  readonly withCapabilities = unsupported;
  readonly channel: PageChannel;
  private listener?: (event: TabEvent) => void;
  private requests = 0;

  constructor() {
    const { page } = this;
    const sees = (): PageChannel['sees'] => this.sees;
    const tab = (): { id: string; url: string; title: string } => ({ id: TAB, url: page.url, title: 'Shop' });
    this.channel = {
      perception: 'cdp',
      get sees() {
        return sees();
      },
      run: async (_tab, _frame, request) => JSON.stringify(page.answer(JSON.parse(request))),
      frames: async () => [],
      watch: async (_tab, listener) => {
        this.listener = listener;
        return () => undefined;
      },
      windows: async () => [{ ...tab(), id: 'window-1', tabId: TAB }],
      tabs: async () => [{ ...tab(), windowId: 'window-1', active: true }],
      tabIds: async () => [TAB],
      openTab: unsupported,
      closeTab: unsupported,
      activateTab: async () => undefined,
      navigate: async (_tab, url) => this.send(`goto ${url}`),
      traverse: async (_tab, direction) => this.send(direction),
      reload: async () => this.send('reload'),
      stopLoading: async () => undefined,
    };
  }

  readonly input: Input = {
    kind: 'cdp',
    can: { realPointer: false, typeUnfocused: true, paste: false },
    use: (_tab, _deadline, action) => action(this.device()),
    yieldFocus: async () => undefined,
  };

  describe = (): Record<string, unknown> => ({});
  close = async (): Promise<void> => undefined;

  emit(event: TabEvent): void {
    this.listener?.(event);
  }

  /** The page makes a request, which is answered after `afterMs`. Gives way to what the page then does. */
  request(
    method: string,
    url: string,
    status: number,
    { afterMs = 20, resource = 'fetch' as 'fetch' | 'document' | 'script' | 'other', aborted = false } = {},
  ): Promise<void> {
    const id = `request-${++this.requests}`;
    this.emit({ kind: 'request', id, method, url: new URL(url, this.page.url).href, resource });
    return new Promise((resolve) =>
      setTimeout(() => resolve(this.emit({ kind: 'requestDone', id, status, aborted })), afterMs),
    );
  }

  private send(input: string, arrive?: () => unknown): void {
    this.sent.push(input);
    if (!this.delivers) return;
    arrive?.();
    this.onInput(input);
  }

  private device(): InputDevice {
    const { page, sent } = this;
    const before = sent.length;
    const enter = (text: string): void =>
      this.send(`type ${text}`, () => {
        page.value = text;
        page.receipt.edits++;
      });
    return {
      get sent() {
        return sent.length > before;
      },
      moveTo: async () => undefined,
      dragTo: async () => undefined,
      click: async ({ count }) => this.send('click', () => Object.assign(page.receipt, { presses: count })),
      buttonDown: async () => this.send('down', () => Object.assign(page.receipt, { pressed: true })),
      buttonUp: async () => this.send('up'),
      wheel: async (_x, y) => this.send('wheel', () => page.api.scrollPosition?.({ node: 0, by: { x: 0, y } })),
      press: async ({ key }) => this.send(`press ${key}`, () => page.receipt.keys++),
      type: async (text) => enter(text),
      insert: async (text, landed) => {
        enter(text);
        await landed();
      },
      answerDialog: async (_dialog, { accept }) =>
        this.send(accept ? 'accept' : 'dismiss', () => this.emit({ kind: 'dialogClosed' })),
      chooseFiles: unsupported,
    };
  }
}
