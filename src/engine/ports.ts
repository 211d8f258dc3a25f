import type { AllowedHost } from '../base/allowed-hosts.js';
import type { Deadline } from '../base/deadline.js';
import type { TsaaganError } from '../base/errors.js';
import type { CssPoint, Mapping, ScreenPoint, ScreenRect } from '../base/geometry.js';
import type { PointerSample, Viewport } from '../page/protocol/core.js';
import type { Accessibility } from './accessibility.js';
import type { Capabilities } from './capabilities.js';
import type { Chord, Modifier } from './keys.js';
import type { Prompts } from './prompts.js';

// A mode is a choice of these ports. They fail with a TsaaganError, and no call outlives its deadline.

export type Mode = 'native' | 'extension' | 'fresh' | 'clone' | 'live';
export type TabId = string;
export type FrameId = string;
export const TOP_FRAME: FrameId = 'top';

export interface TabInfo {
  id: TabId;
  windowId: string;
  url: string;
  title: string;
  /** Selected in its window. */
  active: boolean;
}

export interface WindowInfo {
  id: string;
  /** Of its selected tab, as are `url` and `tabId`. */
  title: string;
  url: string;
  tabId: TabId;
}

export interface DialogInfo {
  type: 'alert' | 'confirm' | 'prompt' | 'beforeunload' | 'permission' | 'print' | 'file' | 'login' | 'unknown';
  message: string;
}

export interface DialogAnswer {
  accept: boolean;
  text?: string;
}

export type TabEvent =
  /** `resource` is `document` only for the top frame's own page, and `fetch` covers XMLHttpRequest. */
  | {
      kind: 'request';
      id: string;
      method: string;
      url: string;
      resource: 'document' | 'frame' | 'fetch' | 'script' | 'other';
    }
  /** Status 0, with `error`, is a request that got no answer. One that the page or the browser gave up is `aborted`. */
  | { kind: 'requestDone'; id: string; status: number; error?: string; aborted?: boolean; retryAfter?: string }
  | { kind: 'console'; type: 'error' | 'warning' | 'pageerror'; text: string }
  | { kind: 'dialog'; dialog: DialogInfo }
  | { kind: 'dialogClosed'; answer?: DialogAnswer }
  /** From our runtime in one of its frames. The page's own scripts cannot send one. */
  | { kind: 'pushed'; text: string }
  /** Sent when it starts, and again with the same `id` when it ends. */
  | {
      kind: 'download';
      id: string;
      name: string;
      url: string;
      state: 'running' | 'done' | 'failed';
      path?: string;
      size?: number;
    }
  /** `restrict` kept a request from being made. `page`: it was for the page of this tab, or of `popup`, which it opened. */
  | { kind: 'blocked'; url: string; page: boolean; popup?: TabId }
  /** This tab opened another. */
  | { kind: 'tabOpened'; tab: TabId }
  | { kind: 'closed' };

/** What a channel can observe. Apple Events see none of it, except downloads. */
export interface ChannelAbilities {
  /** These are reported by `watch`. Requests are, as they begin and end. */
  requests: boolean;
  pageErrors: boolean;
  dialogs: boolean;
  downloads: boolean;
  /** Tabs that a page opens: most of them, and all of them. */
  newTabs: boolean;
  allNewTabs: boolean;
  /** Our script can enter these. */
  crossOriginFrames: boolean;
  closedShadowRoots: boolean;
}

export function seeing(all: boolean, exceptions: Partial<ChannelAbilities> = {}): ChannelAbilities {
  const reported = { requests: all, pageErrors: all, dialogs: all, downloads: all, newTabs: all, allNewTabs: all };
  return { ...reported, crossOriginFrames: all, closedShadowRoots: all, ...exceptions };
}

/** Runs our script in pages, and manages tabs. Only `activateTab` and `openTab` may change what the person sees. */
export interface PageChannel {
  readonly perception: 'applescript' | 'extension' | 'cdp';
  readonly sees: ChannelAbilities;

  /**
   * Returns `__tsaagan.call(request)` from the frame's isolated world, first installing `dist/page.js` if that
   * global is missing. Fails with `document_gone` (it navigated during the call, or the frame went), `restricted_page`
   * (a browser page that takes no script), `scripting_off`, `tab_gone`, `browser_gone` or `timeout`.
   */
  run(tab: TabId, frame: FrameId, request: string, deadline: Deadline): Promise<string>;
  /** All frames below the top one, at any depth. */
  frames(tab: TabId, deadline: Deadline): Promise<FrameId[]>;
  /** Reports the tab's events, those of its frames included, until the returned function is called. */
  watch(tab: TabId, listener: (event: TabEvent) => void, deadline: Deadline): Promise<() => void>;
  /**
   * Keeps a watched tab, and the tabs that it opens, from asking other hosts for pages or data, until it is called
   * with none. The tab stays on its page. Apple Events cannot do this.
   */
  restrict?(tab: TabId, hosts: AllowedHost[] | undefined, deadline: Deadline): Promise<void>;

  /** Front to back. */
  windows(deadline: Deadline): Promise<WindowInfo[]>;
  tabs(deadline: Deadline): Promise<TabInfo[]>;
  /** The ids alone, as cheaply as the channel can. */
  tabIds(deadline: Deadline): Promise<TabId[]>;
  /** Opens a blank tab, in the window of `beside` if given. */
  openTab(beside: TabId | undefined, deadline: Deadline): Promise<TabId>;
  /** Closes the tab even if its page hangs. May instead leave a `beforeunload` dialog open. */
  closeTab(tab: TabId, deadline: Deadline): Promise<void>;
  /** Selects the tab and puts its window ahead of the browser's others. */
  activateTab(tab: TabId, deadline: Deadline): Promise<void>;

  /** These three only start the navigation. The engine confirms it from inside the page. */
  navigate(tab: TabId, url: string, deadline: Deadline): Promise<void>;
  traverse(tab: TabId, direction: 'back' | 'forward', deadline: Deadline): Promise<void>;
  reload(tab: TabId, deadline: Deadline): Promise<void>;
  /** For a channel on which a page may take no script. */
  isLoading?(tab: TabId, deadline: Deadline): Promise<boolean>;
  /** Gives up a navigation that has not arrived. */
  stopLoading(tab: TabId, deadline: Deadline): Promise<void>;
}

/** What the page can tell about the real pointer, so that OS input is aimed by observation. */
export interface PointerObserver {
  viewport: Viewport;
  /** The latest real pointer move that the page saw since the action began. One round trip. */
  sample(): Promise<PointerSample | null>;
  /** Points at which `sample` would see the pointer, as they lie over no frame that is out of reach. One round trip. */
  clearPoints(): Promise<CssPoint[]>;
}

export type MouseButton = 'left' | 'right' | 'middle';

export interface ClickOptions {
  button: MouseButton;
  count: 1 | 2 | 3;
  modifiers: Modifier[];
}

export interface TypingOptions {
  /** The pause before each key. Without it, keys go as fast as they arrive safely. */
  keyPauseMs?: () => number;
  /** Only the last character need be a key, where the rest can go in at once as an input method's would. */
  insertText?: boolean;
  /** Never goes through the clipboard or a process argument. */
  secret?: boolean;
  /** Called between bursts of OS input. Throws if the field has lost the focus. */
  betweenBursts?: () => Promise<void>;
}

/** Input for one action on one tab. */
export interface InputDevice {
  /** Whether any press, key or wheel input has gone out. Pointer moves do not count. */
  readonly sent: boolean;
  /**
   * Brings the pointer to `point`, over `glideMs` if given. With OS input the last `observer.sample()` shows it there,
   * unless `unseen` says that the page cannot see that point.
   */
  moveTo(point: CssPoint, observer: PointerObserver, options?: { glideMs?: number; unseen?: boolean }): Promise<void>;
  click(options: ClickOptions): Promise<void>;
  /** Holds the left button. */
  buttonDown(): Promise<void>;
  /** Moves in steps with the button held. HTML drag and drop works too. */
  dragTo(point: CssPoint): Promise<void>;
  buttonUp(): Promise<void>;
  /** Turns the wheel where the pointer is, by about this many CSS pixels. Positive is right and down. */
  wheel(deltaX: number, deltaY: number): Promise<void>;
  press(chord: Chord): Promise<void>;
  /** Key by key, and right under any keyboard layout. The text has no control characters. */
  type(text: string, options?: TypingOptions): Promise<void>;
  /** All at once, as a paste does. `landed` resolves when the page has it, and the clipboard may be put back. */
  insert(text: string, landed: () => Promise<void>): Promise<void>;
  answerDialog(dialog: DialogInfo | undefined, answer: DialogAnswer): Promise<void>;
  /** Runs `open`, which clicks. If that resolves to true a file chooser may be opening: fills it in, or gives false. */
  chooseFiles(paths: string[], open: () => Promise<boolean>): Promise<boolean>;
  /** With OS input only: where the viewport lies on the screen, measured by moving the pointer if need be. */
  measure?(observer: PointerObserver): Promise<Mapping<'css', 'screen'>>;
  /** With OS input only: for a page that cannot be asked at all. */
  moveToScreen?(point: ScreenPoint): Promise<void>;
  dragToScreen?(point: ScreenPoint): Promise<void>;
}

export interface InputAbilities {
  /** It moves the pointer on the screen, so the tab must be in front, and the page must confirm where it landed. */
  realPointer: boolean;
  /** Its keys reach the page whichever window or toolbar has the keyboard. */
  typeUnfocused: boolean;
  /** `insert` goes through the clipboard. Otherwise its time grows with the square of the lines. */
  paste: boolean;
}

export interface Input {
  /** As results name it. */
  readonly kind: 'os' | 'cdp';
  readonly can: InputAbilities;
  /** For the input gate alone. Gives the device for one action, with the tab in front where that matters. Releases all that is held afterwards. */
  use<T>(tab: TabId, deadline: Deadline, action: (device: InputDevice) => Promise<T>): Promise<T>;
  /** Fails as `use` would if the system lets no input through now. */
  check?(deadline: Deadline): Promise<void>;
  /** Notes who has the focus, before the channel raises `tab`. `use` does so by itself. */
  rememberFocus?(tab: TabId, deadline: Deadline): Promise<void>;
  /** Reports each Escape, ours too, and the person's moves of the pointer, until the returned function is called. */
  watchPerson?(on: { escape(): void; pointer(): void }): () => void;
  /** Until the returned function is called, a person who moves the pointer after our input has taken it from us. */
  reservePointer?(onTaken: (reason: TsaaganError) => void): () => void;
  /** Gives the focus back to whoever had it. Called when a batch or a session ends. */
  yieldFocus(deadline: Deadline): Promise<void>;
}

export type Capture =
  | { covers: 'viewport'; png: Buffer }
  /** The whole browser window, toolbar and dialogs included, which lies at `bounds`. */
  | { covers: 'window'; png: Buffer; bounds: ScreenRect };

export interface Pixels {
  /** What the tab shows now. Never raises a window. */
  capture(tab: TabId, deadline: Deadline): Promise<Capture>;
}

/** One browser, reached in one mode. Sessions share it. */
export interface Driver {
  readonly mode: Mode;
  /** Whether the tabs that are open already are a person's own, and so never replaced or closed by us. */
  readonly attached: boolean;
  readonly channel: PageChannel;
  readonly input: Input;
  readonly pixels: Pixels;
  readonly prompts?: Prompts;
  readonly accessibility?: Accessibility;
  /** Resolves when the browser has gone for good. */
  readonly gone: Promise<void>;
  /** Fields that `status` adds, such as the browser's name. */
  describe(): Record<string, unknown>;
  /** Lends the abilities beyond the ports, on this same tab. Fails with `unsupported` where there is no road to them. */
  withCapabilities<T>(tab: TabId, deadline: Deadline, use: (capabilities: Capabilities) => Promise<T>): Promise<T>;
  /** Closes only what Tsaagan opened. */
  close(): Promise<void>;
}
