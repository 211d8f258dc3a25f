import type { Deadline } from '../base/deadline.js';
import type { ScreenPoint, ScreenRect } from '../base/geometry.js';
import type { Chord } from '../engine/keys.js';
import type { ClickOptions, TabId } from '../engine/ports.js';

/** What the OS alone can tell, without asking the browser. Taken before and after each burst of input. */
export interface DesktopState {
  locked: boolean;
  /** Whatever has the keyboard. `id` is what `restoreFocus` takes, and `name` is the application's. */
  front: { id: string; name: string };
  /** Since the last input of any origin, ours included. */
  idleMs: number;
  /** The application whose window lies under the pointer, when that is not the one in front. */
  cover?: string;
}

export interface TabFocusState extends DesktopState {
  /** The tab is selected, and its window has the keyboard. */
  tabInFront: boolean;
  /** Of the tab's window, when it is in front. */
  bounds?: ScreenRect;
}

/** A file panel that is a window of its own, and so takes the keyboard from the tab's. */
export interface PanelWindow {
  /** Nothing when the tab's window has none. */
  title(tab: TabId, deadline: Deadline): Promise<string | undefined>;
  /** Presses its Save button, or cancels it. */
  answer(tab: TabId, save: boolean, deadline: Deadline): Promise<void>;
}

/** The OS calls of native mode, for one browser. All logic that can sit above them does. */
export interface OsBackend {
  desktopState(deadline: Deadline): Promise<DesktopState>;
  tabFocusState(tab: TabId, deadline: Deadline): Promise<TabFocusState>;
  /** Where the tab's window lies, in front or not. Nothing unless the tab is the selected one. */
  windowShowing(tab: TabId, deadline: Deadline): Promise<ScreenRect | undefined>;
  /** Asks for the tab to come to the front. `tabFocusState` tells whether it did. */
  raise(tab: TabId, deadline: Deadline): Promise<void>;
  restoreFocus(id: string, deadline: Deadline): Promise<void>;
  /** A first guess at screen units per CSS pixel, which aiming then corrects. */
  guessScale(pixelRatio: number, deadline: Deadline): Promise<number>;

  pointerPosition(deadline: Deadline): Promise<ScreenPoint>;
  /** Resolves once the pointer is there. With the button held, this is a drag. */
  movePointer(point: ScreenPoint, deadline: Deadline): Promise<void>;
  /** The page counts exactly `count` clicks, however soon this follows another click on the same spot. */
  click(options: ClickOptions, deadline: Deadline): Promise<void>;
  setLeftButton(down: boolean, deadline: Deadline): Promise<void>;
  /** In screen units. Positive is right and down. */
  wheel(deltaX: number, deltaY: number, deadline: Deadline): Promise<void>;

  press(chord: Chord, deadline: Deadline): Promise<void>;
  /** One short burst, right under any layout, and never in a process argument. */
  typeText(text: string, deadline: Deadline): Promise<void>;
  /** Reports each press of Escape, ours too, until the returned function is called. */
  watchEscape(onPress: () => void): () => void;
  /** Releases any key or button that a killed daemon left down. */
  releaseStuckInput(deadline: Deadline): Promise<void>;

  /** Puts `text` on the clipboard. The returned function puts back what was there, unless the person copied since. */
  overrideClipboard(text: string, deadline: Deadline): Promise<() => Promise<void>>;
  /** Waits for the browser's file panel and fills it in. False when none appears. */
  fillFilePanel(tab: TabId, paths: string[], deadline: Deadline): Promise<boolean>;
  readonly panelWindow?: PanelWindow;
  /** The tab's window as a PNG, without raising it. */
  captureWindow(tab: TabId, deadline: Deadline): Promise<{ png: Buffer; bounds: ScreenRect }>;
  close(): Promise<void>;
}
