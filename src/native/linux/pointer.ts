import { Deadline } from '../../base/deadline.js';
import type { ScreenPoint } from '../../base/geometry.js';
import type { MouseButton } from '../../engine/ports.js';
import type { Nut } from '../nut.js';
import type { XConnection } from './connection.js';

/** A modifier that Chrome records on a press but shows to no page. */
const MOD3 = 32;
const CLEAN_UP_MS = 2000;

/** The mouse, by nut-js. */
export class Pointer {
  private marked = false;

  constructor(
    private readonly x: XConnection,
    private readonly loadedNut: Nut,
  ) {}

  /** nut-js ends the whole process when it is called with the display gone. */
  private get nut(): Nut {
    this.x.requireServer();
    return this.loadedNut;
  }

  position(): Promise<ScreenPoint> {
    return this.nut.mouse.getPosition();
  }

  async move(point: ScreenPoint): Promise<void> {
    await this.nut.mouse.setPosition(point);
  }

  click(button: MouseButton, count: number, deadline: Deadline): Promise<void> {
    const { mouse, Button } = this.nut;
    const which = { left: Button.LEFT, middle: Button.MIDDLE, right: Button.RIGHT }[button];
    return this.asNewGesture(deadline, async () => {
      for (let click = 0; click < count; click++) {
        // Chrome takes two presses in the same millisecond for one.
        if (click > 0) await deadline.pause(5);
        await mouse.pressButton(which);
        await mouse.releaseButton(which);
      }
      await this.delivered(deadline);
    });
  }

  async setLeftButton(down: boolean, deadline: Deadline): Promise<void> {
    const { mouse, Button } = this.nut;
    if (down) await this.asNewGesture(deadline, () => mouse.pressButton(Button.LEFT));
    else await mouse.releaseButton(Button.LEFT).then(() => this.delivered(deadline));
  }

  /** Positive is right and down. */
  async wheel(notchesX: number, notchesY: number): Promise<void> {
    const { mouse } = this.nut;
    if (notchesX !== 0) await (notchesX > 0 ? mouse.scrollRight(notchesX) : mouse.scrollLeft(-notchesX));
    if (notchesY !== 0) await (notchesY > 0 ? mouse.scrollDown(notchesY) : mouse.scrollUp(-notchesY));
  }

  async releaseStuck(deadline: Deadline): Promise<void> {
    const { mouse, Button } = this.nut;
    const down = await this.buttonsDown(deadline);
    for (const [index, button] of [Button.LEFT, Button.MIDDLE, Button.RIGHT].entries()) {
      if (down & (1 << index)) await mouse.releaseButton(button);
    }
    this.x.lock(MOD3, 0);
  }

  /** One bit each for left, middle and right. */
  private async buttonsDown(deadline: Deadline): Promise<number> {
    const { x } = this;
    const { keyMask } = await x.ask<{ keyMask: number }>(deadline, (reply) => x.client.QueryPointer(x.root, reply));
    return (keyMask >> 8) & 0b111;
  }

  /** A window manager may hold each press back for a look, and the release, with its modifiers, waits behind it. */
  private async delivered(deadline: Deadline): Promise<void> {
    await deadline.until(
      'the window manager to pass the click on',
      async () => (await this.buttonsDown(deadline)) === 0,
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
