import { Mutex } from 'async-mutex';
import type { Deadline } from '../base/deadline.js';
import { type TsaaganError, tolerate } from '../base/errors.js';
import type { Input, InputDevice, TabId } from '../engine/ports.js';
import type { AimMemory } from './aim.js';
import { FocusManager, refuseIfLocked, userActive } from './focus-manager.js';
import { OsInputDevice } from './input-device.js';
import { InputLease } from './input-lease.js';
import type { OsBackend } from './os-backend.js';
import { readPointer, watchPointer } from './pointer-watch.js';

/** There is one mouse and one keyboard, however many sessions and browsers there are. */
const inputLock = new Mutex();

async function exclusively<T>(deadline: Deadline, work: () => Promise<T>): Promise<T> {
  const acquired = inputLock.acquire();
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
  readonly can = { realPointer: true, typeUnfocused: false, paste: true };
  private readonly focusManager: FocusManager;
  private readonly aimMemory: AimMemory = {};
  private reservations: { held: boolean }[] = [];
  /** Until then the grant may be missing, and macOS would answer each look at the pointer with a prompt. */
  private hasHadPointer = false;

  constructor(desktop: OsBackend) {
    this.focusManager = new FocusManager(desktop);
  }

  /** A daemon that was killed in the middle of a drag or a chord leaves its buttons and keys down. */
  releaseStuckInput(deadline: Deadline): Promise<void> {
    return exclusively(deadline, () => this.focusManager.send((desktop) => desktop.releaseStuckInput(deadline)));
  }

  use<T>(tab: TabId, deadline: Deadline, action: (device: InputDevice) => Promise<T>): Promise<T> {
    return exclusively(deadline, async () => {
      const lease = new InputLease(this.focusManager, tab, deadline, await this.focusManager.take(tab, deadline));
      // The person may have moved it before we had it.
      if (this.reservations.some(({ held }) => !held)) await readPointer(this.focusManager.desktop, deadline);
      for (const reservation of this.reservations) reservation.held = true;
      this.hasHadPointer = true;
      const device = new OsInputDevice(lease, this.aimMemory);
      try {
        return await action(device);
      } finally {
        await lease.end();
        await device.release();
      }
    });
  }

  watchPerson(on: { escape(): void; pointer(): void }): () => void {
    const { desktop } = this.focusManager;
    const endings = [desktop.watchEscape(on.escape), watchPointer(desktop, () => this.hasHadPointer, on.pointer)];
    return () => {
      for (const end of endings) end();
    };
  }

  reservePointer(onTaken: (reason: TsaaganError) => void): () => void {
    const reservation = { held: false };
    this.reservations.push(reservation);
    const unwatch = watchPointer(
      this.focusManager.desktop,
      () => reservation.held,
      () => {
        if (!reservation.held) return;
        reservation.held = false;
        this.focusManager.forgetDisplaced();
        onTaken(userActive('they took the mouse'));
      },
    );
    return () => {
      unwatch();
      this.reservations = this.reservations.filter((other) => other !== reservation);
    };
  }

  /** For input to another window than a tab's, which must check for itself where its keys go. */
  useOutsideTab(deadline: Deadline, input: () => Promise<void>): Promise<void> {
    return exclusively(deadline, async () => {
      await this.check(deadline);
      await this.focusManager.waitForPerson(deadline);
      await this.focusManager.send(input);
    });
  }

  async check(deadline: Deadline): Promise<void> {
    refuseIfLocked(await this.focusManager.desktop.desktopState(deadline));
  }

  rememberFocus(tab: TabId, deadline: Deadline): Promise<void> {
    // Switching tabs needs none of the grants that input does.
    return this.focusManager.rememberFront(tab, deadline).catch(tolerate('permission_denied'));
  }

  yieldFocus(deadline: Deadline): Promise<void> {
    return exclusively(deadline, () => this.focusManager.giveBack(deadline));
  }
}
