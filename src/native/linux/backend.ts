import { Deadline } from '../../base/deadline.js';
import { TsaaganError, tolerate } from '../../base/errors.js';
import { intersection, type ScreenPoint, type ScreenRect } from '../../base/geometry.js';
import type { ExtensionBrowser } from '../../chrome/extension/connect.js';
import type { Placement } from '../../chrome/extension/protocol.js';
import type { Chord } from '../../engine/keys.js';
import type { ClickOptions, TabId } from '../../engine/ports.js';
import type { DesktopState, OsBackend, PanelWindow, TabFocusState } from '../os-backend.js';
import { captureArea } from './capture.js';
import { Clipboard } from './clipboard.js';
import type { XConnection } from './connection.js';
import { EscapeKey } from './escape-key.js';
import { answerFilePanel, fillFilePanel, isFilePanel } from './file-panel.js';
import { Keyboard } from './keyboard.js';
import { Keymap } from './keymap.js';
import { Pointer } from './pointer.js';
import { findTabWindow, type TabWindow } from './tab-window.js';
import type { Windows } from './windows.js';

/** How far Chrome scrolls for one notch of the wheel, in its own units. */
const NOTCH = 120;
const CLOSING_MS = 2000;

export class X11Backend implements OsBackend {
  private readonly keyboard: Keyboard;
  private readonly pointer: Pointer;
  private readonly clipboard: Clipboard;
  private readonly escapeKey: EscapeKey;
  /** Screen pixels to one of the browser's units, as last seen. */
  private displayScale = 1;

  constructor(
    private readonly x: XConnection,
    private readonly windows: Windows,
    private readonly browser: ExtensionBrowser,
  ) {
    this.keyboard = new Keyboard(x, windows);
    this.pointer = new Pointer(x);
    this.clipboard = new Clipboard(x);
    this.escapeKey = new EscapeKey(x);
  }

  readonly panelWindow: PanelWindow = {
    title: async (tab, deadline) => {
      const panel = await this.panelOf(tab, deadline);
      return panel === undefined ? undefined : this.windows.text(panel, '_NET_WM_NAME', deadline);
    },
    answer: async (tab, save, deadline) => {
      const panel = await deadline.until('the file panel to open', () => this.panelOf(tab, deadline));
      await answerFilePanel({ windows: this.windows, keyboard: this.keyboard }, panel, save, deadline);
    },
  };

  desktopState(deadline: Deadline): Promise<DesktopState> {
    return this.windows.desktopState(deadline);
  }

  async tabFocusState(tab: TabId, deadline: Deadline): Promise<TabFocusState> {
    const { placement, window } = await this.locate(tab, deadline);
    const desktopState = await this.desktopState(deadline);
    if (!window || !placement.active) return { ...desktopState, tabInFront: false };
    const front = Number(desktopState.front.id);
    // Not `placement.focused`, which is false while the window shows "Leave site?".
    const tabInFront = front === window.id || (await this.isDialogOf(window.id, front, deadline));
    this.displayScale = window.bounds.width / placement.bounds.width;
    return { ...desktopState, tabInFront, bounds: window.bounds };
  }

  async windowShowing(tab: TabId, deadline: Deadline): Promise<ScreenRect | undefined> {
    return (await this.tabFocusState(tab, deadline)).bounds;
  }

  async raise(tab: TabId, deadline: Deadline): Promise<void> {
    await this.browser.channel.activateTab(tab, deadline);
    const { window } = await this.locate(tab, deadline);
    if (window) await this.windows.activate(window.id, deadline);
  }

  async restoreFocus(id: string, deadline: Deadline): Promise<void> {
    const window = Number(id);
    if ((await this.windows.all(deadline)).includes(window)) await this.windows.activate(window, deadline);
  }

  /** X11 input is in device pixels. */
  async guessScale(pixelRatio: number): Promise<number> {
    return pixelRatio;
  }

  pointerPosition(deadline: Deadline): Promise<ScreenPoint> {
    return this.pointer.position(deadline);
  }

  movePointer(point: ScreenPoint, deadline: Deadline): Promise<void> {
    return this.pointer.move(point, deadline);
  }

  click({ button, count, modifiers }: ClickOptions, deadline: Deadline): Promise<void> {
    return this.keyboard.holding(modifiers, deadline, () => this.pointer.click(button, count, deadline));
  }

  setLeftButton(down: boolean, deadline: Deadline): Promise<void> {
    return this.pointer.setLeftButton(down, deadline);
  }

  wheel(deltaX: number, deltaY: number, deadline: Deadline): Promise<void> {
    const notches = (delta: number): number =>
      Math.sign(delta) * Math.max(1, Math.round(Math.abs(delta) / this.displayScale / NOTCH));
    return this.pointer.wheel(notches(deltaX), notches(deltaY), deadline);
  }

  press(chord: Chord, deadline: Deadline): Promise<void> {
    return this.keyboard.press(chord, this.windows.lastSeenFront, deadline);
  }

  typeText(text: string, deadline: Deadline): Promise<void> {
    return this.keyboard.type([...text], this.windows.lastSeenFront, deadline);
  }

  watchEscape(onPress: () => void): () => void {
    return this.escapeKey.watch(onPress);
  }

  async releaseStuckInput(deadline: Deadline): Promise<void> {
    await this.pointer.releaseStuck(deadline);
    await this.keyboard.releaseStuck(deadline);
  }

  overrideClipboard(text: string, deadline: Deadline): Promise<() => Promise<void>> {
    return this.clipboard.override(text, deadline);
  }

  fillFilePanel(_tab: TabId, paths: string[], deadline: Deadline): Promise<boolean> {
    const { windows, keyboard, clipboard } = this;
    return fillFilePanel({ windows, keyboard, clipboard }, paths, deadline);
  }

  async captureWindow(tab: TabId, deadline: Deadline): Promise<{ png: Buffer; bounds: ScreenRect }> {
    const { x, windows } = this;
    const { placement, window } = await this.locate(tab, deadline);
    const screen = await windows.bounds(x.root, deadline);
    const showing = placement.active && window && screen && (await windows.isShowing(window.id, deadline));
    const bounds = showing && intersection(window.bounds, screen);
    if (!bounds) {
      throw new TsaaganError(
        'not_visible',
        'The tab is not on the screen, so it has no pixels to capture.',
        'Bring it forward with `switch_tab`, then try again.',
      );
    }
    await windows.keepPixels(window.id, deadline);
    const area = { ...bounds, x: bounds.x - window.bounds.x, y: bounds.y - window.bounds.y };
    return { png: await captureArea(x, window.id, area, deadline), bounds };
  }

  async close(): Promise<void> {
    await Keymap.unbindSpareKeys(this.x, new Deadline(CLOSING_MS))
      .catch(tolerate('no_display'))
      .finally(() => this.x.close());
  }

  private async locate(tab: TabId, deadline: Deadline): Promise<{ placement: Placement; window?: TabWindow }> {
    const placement = await this.browser.placement(tab, deadline);
    return { placement, window: await findTabWindow(this.windows, this.browser.pid, placement, deadline) };
  }

  private async panelOf(tab: TabId, deadline: Deadline): Promise<number | undefined> {
    for (const window of await this.windows.all(deadline)) {
      if (!(await isFilePanel(this.windows, window, deadline))) continue;
      const [parent] = await this.x.numbers(window, 'WM_TRANSIENT_FOR', deadline);
      if (parent === (await this.locate(tab, deadline)).window?.id) return window;
    }
    return undefined;
  }

  /** Chrome may give a page's dialog a window of its own. */
  private async isDialogOf(owner: number, window: number, deadline: Deadline): Promise<boolean> {
    if (window === 0) return false;
    const [parent] = await this.x.numbers(window, 'WM_TRANSIENT_FOR', deadline);
    return parent === owner && !(await isFilePanel(this.windows, window, deadline));
  }
}
