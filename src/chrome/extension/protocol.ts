import type { AllowedHost } from '../../base/allowed-hosts.js';
import type { ErrorCode } from '../../base/errors.js';
import type { ScreenRect } from '../../base/geometry.js';
import type { FrameId, TabEvent, TabId, TabInfo, WindowInfo } from '../../engine/ports.js';
import type { CdpEvent } from '../cdp/transport.js';

export const HOST_NAME = 'dev.tsaagan.host';

/** Stands for `about:blank`, where the address bar takes the keyboard and keeps it from the next page. */
export const BLANK_PAGE = 'data:,';

/** The extension answers this address of its own with no content, which leaves a tab on its page. */
export const NOWHERE_PATH = '/nowhere.html';

/** Who answers: one profile of one browser. */
export interface Greeting {
  /** A digest of the extension's code. */
  build: string;
  /** Stays the same when the browser restarts. */
  profileId: string;
  /** Such as `Google Chrome` and `Chromium`. */
  brands: string[];
  /** When one of its windows last took the focus, in ms since the epoch, or 0. */
  focusedAt: number;
}

/** Where a tab is on the screen, as the browser sees it. */
export interface Placement {
  /** Selected in its window. */
  active: boolean;
  focused: boolean;
  state: string;
  /** Of the window's selected tab. */
  title: string;
  /** Of the window, in the browser's device-independent pixels. */
  bounds: ScreenRect;
}

/** What the daemon can ask of the extension. */
export interface Commands {
  hello(): Greeting;
  reloadExtension(): void;
  cancelDownloads(): void;

  run(tab: TabId, frame: FrameId, request: string): string;
  frames(tab: TabId): FrameId[];
  watch(tab: TabId): void;
  unwatch(tab: TabId): void;
  restrict(tab: TabId, hosts: AllowedHost[] | null): void;

  windows(): WindowInfo[];
  tabs(): TabInfo[];
  placement(tab: TabId): Placement;
  openTab(beside: TabId | null): TabId;
  closeTab(tab: TabId): void;
  activateTab(tab: TabId): void;

  navigate(tab: TabId, url: string): void;
  traverse(tab: TabId, direction: 'back' | 'forward'): void;
  reload(tab: TabId): void;
  stopLoading(tab: TabId): void;

  attach(tab: TabId): void;
  detach(tab: TabId): void;
  cdp(tab: TabId, method: string, params: object, sessionId: string | null): unknown;
}

export type CommandName = keyof Commands;

export interface Request {
  id: number;
  command: CommandName;
  args: unknown[];
}

export interface Fault {
  message: string;
  /** Absent for the DevTools protocol's own errors, and for ours that nobody foresaw. */
  known?: { code: ErrorCode; hint: string };
}

export type Reply = { id: number; result?: unknown; fault?: Fault };

export type Notice = { tab: TabId } & ({ event: TabEvent } | { cdp: CdpEvent } | { detached: true });

/** What crosses native messaging: a piece of one daemon's message, or the news that this daemon has left. */
export type Envelope = Piece | { client: number; left: true };

export interface Piece {
  client: number;
  text: string;
  last: boolean;
}
