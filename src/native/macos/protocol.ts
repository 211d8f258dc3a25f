import type { ScreenPoint, ScreenRect } from '../../base/geometry.js';

// What Node and the bridge say to each other: one line of JSON each way, after a first line from the bridge.

/** One process of a browser. */
export interface Target {
  bundleId: string;
  pid: number;
}

export interface TabTarget extends Target {
  tab: string;
}

export interface WindowListing {
  id: string;
  tabs: { id: string; url: string; title: string; active: boolean }[];
}

export interface App {
  pid: number;
  /** Empty for a process that is not in a bundle. */
  bundleId: string;
  name: string;
}

export interface Grants {
  accessibility: boolean;
  screenRecording: boolean;
}

export interface SystemState {
  accessibility: boolean;
  locked: boolean;
  front: App;
  idleMs: number;
  /** The application whose window lies under the pointer, if it is not the one in front. */
  cover?: string;
}

export interface ScreenWindow {
  /** `kCGWindowNumber`, which is not Chrome's id for the window. */
  number: number;
  bounds: ScreenRect;
}

export interface Operations {
  /** The process ids of each bundle. */
  processes(request: { bundleIds: string[] }): number[][];
  /** The owners of the windows on screen, front to back. */
  windowOwners(request: object): number[];
  /** The path of the process's application, if it is running and has no other process. */
  soleBundlePath(request: { pid: number }): string | undefined;
  /** Needs the Accessibility grant. */
  activate(request: { pid: number }): void;
  grants(request: object): Grants;
  /** Has macOS show its prompt, and list the application in System Settings. Does not wait for an answer. */
  requestGrant(request: { grant: keyof Grants }): void;
  /** An Apple Event status: 0 if this process may script the bundle. Only `ask` prompts, and waits for the answer. */
  consent(request: { bundleId: string; ask?: boolean }): number;
  systemState(request: object): SystemState;
  backingScale(request: object): number;

  tabIds(request: Target): string[];
  frontTab(request: Target): string;
  /** Front to back. */
  listWindows(request: Target): WindowListing[];
  openTab(request: Target & { beside?: string }): string;
  /** True if it was not selected before. */
  selectTab(request: TabTarget): boolean;
  isLoading(request: TabTarget): boolean;
  setUrl(request: TabTarget & { url: string }): void;
  command(request: TabTarget & { name: 'goBack' | 'goForward' | 'reload' | 'stop' | 'close' }): void;
  /** Null for any result that is not text, which is all that Chrome shows of an exception. */
  execute(request: TabTarget & { script: string }): string | null;

  /** `bounds` is there only if the tab is selected in the front window of the front application. */
  tabFocusState(request: TabTarget): SystemState & { bounds?: ScreenRect };
  /** The window that shows the tab, for a capture. */
  showingWindow(request: TabTarget): ScreenWindow;
  /** Unlike the window's number, these need no grant. */
  showingBounds(request: TabTarget): { bounds?: ScreenRect };

  postClicks(request: { point: ScreenPoint; button: 'left' | 'right' | 'middle'; count: number; flags: number }): void;
  isLeftButtonDown(request: object): boolean;

  overridePasteboard(request: { text: string }): void;
  restorePasteboard(request: object): void;
}

/** Why the bridge itself would not go on. */
export type Refusal = 'browserGone' | 'tabGone' | 'tabHidden' | 'windowUnclear' | 'noScreenRecording';

export interface Fault {
  message: string;
  /** Of an Apple Event error. Its text is localised, so only the number tells them apart. */
  number?: number;
  refusal?: Refusal;
}

export type Reply = { value?: unknown; fault?: Fault };

export const appleError = {
  invalidUrl: 5,
  scriptingOff: 12,
  notRunning: -600,
  connectionLost: -609,
  timedOut: -1712,
  invalidIndex: -1719,
  objectGone: -1728,
  automationDenied: -1743,
  automationNotAsked: -1744,
  scriptFailed: -2700,
  noAccessibility: -25211,
} as const;

/** In ASCII alone, since a read may end inside a UTF-8 sequence, and Foundation then decodes nothing. */
export function toLine(message: unknown): string {
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return `${JSON.stringify(message).replace(/[^ -~]/g, escaped)}\n`;
}
