import type { PointerState } from 'x11';
import { Deadline } from '../../base/deadline.js';
import type { ScreenPoint } from '../../base/geometry.js';
import type { MouseButton } from '../../engine/ports.js';
import type { XConnection } from './connection.js';

/** A modifier that Chrome records on a press but shows to no page. */
const MOD3 = 32;
const CLEAN_UP_MS = 2000;

const BUTTONS: Record<MouseButton, number> = { left: 1, middle: 2, right: 3 };
/** To X11, a notch of the wheel is a click of one of these buttons. */
const WHEEL = { up: 4, down: 5, left: 6, right: 7 };

/** The mouse, by XTEST. */
export class Pointer {
  private marked = false;

  constructor(private readonly x: XConnection) {}

  async position(deadline: Deadline): Promise<ScreenPoint> {
    const { rootX, rootY } = await this.state(deadline);
    return { x: rootX, y: rootY };
  }

  move(point: ScreenPoint, deadline: Deadline): Promise<void> {
    this.x.fakeMotion(point);
    return this.x.sync(deadline);
  }

  click(button: MouseButton, count: number, deadline: Deadline): Promise<void> {
    return this.asNewGesture(deadline, async () => {
      for (let click = 0; click < count; click++) {
        // Chrome takes two presses in the same millisecond for one.
        if (click > 0) await deadline.pause(5);
        this.pressAndRelease(BUTTONS[button]);
        await this.delivered(deadline);
      }
    });
  }

  setLeftButton(down: boolean, deadline: Deadline): Promise<void> {
    if (down) return this.asNewGesture(deadline, async () => this.x.fakeButton('press', BUTTONS.left));
    this.x.fakeButton('release', BUTTONS.left);
    return this.delivered(deadline);
  }

  /** Positive is right and down. */
  wheel(notchesX: number, notchesY: number, deadline: Deadline): Promise<void> {
    for (let left = Math.abs(notchesX); left > 0; left--) this.pressAndRelease(notchesX > 0 ? WHEEL.right : WHEEL.left);
    for (let left = Math.abs(notchesY); left > 0; left--) this.pressAndRelease(notchesY > 0 ? WHEEL.down : WHEEL.up);
    return this.x.sync(deadline);
  }

  async releaseStuck(deadline: Deadline): Promise<void> {
    for (const button of await this.buttonsDown(deadline)) this.x.fakeButton('release', button);
    this.x.lock(MOD3, 0);
  }

  private pressAndRelease(button: number): void {
    this.x.fakeButton('press', button);
    this.x.fakeButton('release', button);
  }

  private state(deadline: Deadline): Promise<PointerState> {
    const { x } = this;
    return x.ask(deadline, (reply) => x.client.QueryPointer(x.root, reply));
  }

  private async buttonsDown(deadline: Deadline): Promise<number[]> {
    const { keyMask } = await this.state(deadline);
    return Object.values(BUTTONS).filter((button) => keyMask & (0x80 << button));
  }

  /** A window manager may hold each press back for a look, and the release, with its modifiers, waits behind it. */
  private async delivered(deadline: Deadline): Promise<void> {
    await deadline.until(
      'the window manager to pass the click on',
      async () => (await this.buttonsDown(deadline)).length === 0,
    );
  }

  /**
   * Chrome joins presses at one spot within half a second into a double click, unless their modifiers differ
   * (`MouseEvent::IsRepeatedClickEvent`). Marking every other gesture keeps them apart without a wait.
   */
  private async asNewGesture(deadline: Deadline, press: () => Promise<unknown>): Promise<void> {
    const { x } = this;
    this.marked = !this.marked;
    try {
      x.lock(MOD3, this.marked ? MOD3 : 0);
      await x.sync(deadline);
      await press();
    } finally {
      x.lock(MOD3, 0);
      await x.sync(new Deadline(CLEAN_UP_MS));
    }
  }
}
