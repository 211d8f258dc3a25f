import { Mutex } from 'async-mutex';
import type { Deadline } from '../base/deadline.js';
import type { Hands, Input, TabId } from '../engine/ports.js';
import type { AimMemory } from './aim.js';
import { Desk } from './focus-manager.js';
import { NativeHands } from './input-device.js';
import { Turn } from './input-lease.js';
import type { Desktop } from './os-backend.js';

/** There is one mouse and one keyboard, however many sessions and browsers there are. */
const turns = new Mutex();

async function inTurn<T>(deadline: Deadline, work: () => Promise<T>): Promise<T> {
  const acquired = turns.acquire();
  try {
    await deadline.race(acquired, 'another session to finish with the mouse and keyboard');
    return await work();
  } finally {
    void acquired.then((release) => release());
  }
}

/** Real OS input, the same on every platform. */
export class NativeInput implements Input {
  readonly kind = 'os';
  private readonly desk: Desk;
  private readonly aimMemory: AimMemory = {};

  constructor(desktop: Desktop) {
    this.desk = new Desk(desktop);
  }

  /** A daemon that was killed in the middle of a drag or a chord leaves its buttons and keys down. */
  releaseStuckInput(deadline: Deadline): Promise<void> {
    return inTurn(deadline, () => this.desk.send((desktop) => desktop.releaseStuckInput(deadline)));
  }

  use<T>(tab: TabId, deadline: Deadline, action: (hands: Hands) => Promise<T>): Promise<T> {
    return inTurn(deadline, async () => {
      const turn = new Turn(this.desk, tab, deadline, await this.desk.take(tab, deadline));
      const hands = new NativeHands(turn, this.aimMemory);
      try {
        return await action(hands);
      } finally {
        await turn.end();
        await hands.release();
      }
    });
  }

  yieldFocus(deadline: Deadline): Promise<void> {
    return inTurn(deadline, () => this.desk.giveBack(deadline));
  }
}
