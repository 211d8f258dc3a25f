import { Deadline } from '../../base/deadline.js';
import { TsaaganError } from '../../base/errors.js';
import type { ScreenPoint, ScreenRect } from '../../base/geometry.js';
import { asOwnEscape } from '../../engine/double-escape.js';
import type { Chord } from '../../engine/keys.js';
import type { ClickOptions, PageChannel, TabId } from '../../engine/ports.js';
import { refuseIfLocked } from '../focus-manager.js';
import type { DesktopState, OsBackend, TabFocusState } from '../os-backend.js';
import { Bridge } from './bridge-pool.js';
import { watchEscape } from './escape-key.js';
import { FilePanel } from './file-panel.js';
import { flagsOf, pressChord, typeText } from './keyboard.js';
import type { Nut } from './nut.js';
import { noAccessibility } from './permissions.js';
import type { SystemState, Target } from './protocol.js';
import { captureWindowNumber, open } from './tools.js';

const LANDING_MS = 250;
const RESTORING_MS = 5000;

export class MacBackend implements OsBackend {
  /** A process of its own puts back what the person had copied, so that no hung Apple Event can delay that. */
  private readonly pasteboard = new Bridge(1);
  private readonly filePanel: FilePanel;
  private askedForAccessibility = false;
  readonly watchEscape = watchEscape;

  constructor(
    private readonly target: Target,
    private readonly system: Bridge,
    private readonly channel: PageChannel,
    private readonly nut: Nut,
  ) {
    this.filePanel = new FilePanel(target.pid, (chord, deadline) => this.pressInBrowser(chord, deadline));
  }

  async desktopState(deadline: Deadline): Promise<DesktopState> {
    return this.desktopStateAt(await this.system.call('systemState', {}, deadline));
  }

  async tabFocusState(tab: TabId, deadline: Deadline): Promise<TabFocusState> {
    const { bounds, ...state } = await this.system.call('tabFocusState', { ...this.target, tab }, deadline);
    // Until it has asked, an application is not listed in System Settings.
    if (!state.accessibility && !this.askedForAccessibility) {
      this.askedForAccessibility = true;
      await this.system.call('requestGrant', { grant: 'accessibility' }, deadline);
    }
    return { ...this.desktopStateAt(state), bounds, tabInFront: bounds !== undefined };
  }

  async windowShowing(tab: TabId, deadline: Deadline): Promise<ScreenRect | undefined> {
    return (await this.system.call('showingBounds', { ...this.target, tab }, deadline)).bounds;
  }

  async raise(tab: TabId, deadline: Deadline): Promise<void> {
    await this.channel.activateTab(tab, deadline);
    await this.bringToFront(this.target.pid, deadline);
  }

  async restoreFocus(id: string, deadline: Deadline): Promise<void> {
    const pid = Number(id);
    if (pid !== 0 && pid !== this.target.pid) await this.bringToFront(pid, deadline);
  }

  async guessScale(pixelRatio: number, deadline: Deadline): Promise<number> {
    return pixelRatio / (await this.system.call('backingScale', {}, deadline));
  }

  async pointerPosition(): Promise<ScreenPoint> {
    const { x, y } = await this.nut.mouse.getPosition();
    return { x, y };
  }

  async movePointer({ x, y }: ScreenPoint, deadline: Deadline): Promise<void> {
    await this.nut.mouse.setPosition({ x, y });
    // A move lands a little after it is posted, and a click goes wherever the pointer is by then.
    await deadline.within(LANDING_MS).poll(async () => {
      const position = await this.pointerPosition();
      return position.x === x && position.y === y;
    });
  }

  async click({ button, count, modifiers }: ClickOptions, deadline: Deadline): Promise<void> {
    const { mouse, Button } = this.nut;
    if (count === 1 && modifiers.length === 0) {
      await mouse.click({ left: Button.LEFT, right: Button.RIGHT, middle: Button.MIDDLE }[button]);
      return;
    }
    // nut-js cannot set the click count, and a modifier held through it would outlast a killed daemon.
    const point = await this.pointerPosition();
    await this.system.call('postClicks', { point, button, count, flags: flagsOf(modifiers) }, deadline);
  }

  async setLeftButton(down: boolean, deadline: Deadline): Promise<void> {
    const { mouse, Button } = this.nut;
    await (down ? mouse.pressButton(Button.LEFT) : mouse.releaseButton(Button.LEFT));
    // nut-js posts a move as a drag only once the system has seen the press.
    if (down) await deadline.within(LANDING_MS).poll(() => this.system.call('isLeftButtonDown', {}, deadline));
  }

  /** On macOS nut-js counts in pixels, and its `scrollRight` posts a positive amount, which there means left. */
  async wheel(deltaX: number, deltaY: number): Promise<void> {
    const { mouse } = this.nut;
    const [right, down] = [Math.round(deltaX), Math.round(deltaY)];
    if (down !== 0) await (down > 0 ? mouse.scrollDown(down) : mouse.scrollUp(-down));
    if (right !== 0) await (right > 0 ? mouse.scrollLeft(right) : mouse.scrollRight(-right));
  }

  press(chord: Chord): Promise<void> {
    return pressChord(this.nut, chord);
  }

  typeText(text: string): Promise<void> {
    return typeText(this.nut, text);
  }

  /** Modifiers travel as flags and are never down by themselves, so only the button of a drag can be left behind. */
  async releaseStuckInput(deadline: Deadline): Promise<void> {
    const { accessibility, locked } = await this.system.call('systemState', {}, deadline);
    if (!accessibility || locked) return;
    if (await this.system.call('isLeftButtonDown', {}, deadline)) await this.setLeftButton(false, deadline);
  }

  async overrideClipboard(text: string, deadline: Deadline): Promise<() => Promise<void>> {
    const putBack = (): Promise<void> => this.pasteboard.call('restorePasteboard', {}, new Deadline(RESTORING_MS));
    // If the process was killed meanwhile, the next one does it.
    const restore = (): Promise<void> => putBack().catch(putBack);
    try {
      await this.pasteboard.call('overridePasteboard', { text }, deadline);
    } catch (error) {
      // A request that timed out or was cancelled may still have been carried out.
      await restore();
      throw error;
    }
    return restore;
  }

  fillFilePanel(_tab: TabId, paths: string[], deadline: Deadline): Promise<boolean> {
    return this.filePanel.fill(paths, deadline);
  }

  async captureWindow(tab: TabId, deadline: Deadline): Promise<{ png: Buffer; bounds: ScreenRect }> {
    const { number, bounds } = await this.system.call('showingWindow', { ...this.target, tab }, deadline);
    return { png: await captureWindowNumber(number, deadline), bounds };
  }

  close(): Promise<void> {
    return this.pasteboard.close();
  }

  /**
   * Since macOS 14 a background process may not activate an application itself, but Launch Services will. That cannot
   * choose between two processes, and would launch an application that has quit.
   */
  private async bringToFront(pid: number, deadline: Deadline): Promise<void> {
    const path = await this.system.call('soleBundlePath', { pid }, deadline);
    await (path ? open(['-a', path], deadline) : this.system.call('activate', { pid }, deadline));
  }

  /** Every burst of input follows a reading of this state, so this is where a missing grant stops it. */
  private desktopStateAt({ accessibility, front, ...state }: SystemState): DesktopState {
    const isTwin = front.bundleId === this.target.bundleId && front.pid !== this.target.pid;
    const name = isTwin ? `Another ${front.name}` : front.name;
    if (accessibility) return { ...state, front: { id: String(front.pid), name } };
    this.system.retireIdle();
    throw noAccessibility();
  }

  private async pressInBrowser(chord: Chord, deadline: Deadline): Promise<void> {
    const desktopState = await this.desktopState(deadline);
    refuseIfLocked(desktopState);
    if (desktopState.front.id !== String(this.target.pid)) {
      throw new TsaaganError(
        'focus_lost',
        `${desktopState.front.name} came to the front while the file panel was open.`,
        'Close the file panel in the browser, and try again.',
      );
    }
    await (chord.key === 'Escape' ? asOwnEscape(() => this.press(chord)) : this.press(chord));
  }
}
