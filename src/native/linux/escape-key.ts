import type { Extensions, XEvent } from 'x11';
import { Deadline } from '../../base/deadline.js';
import type { XConnection } from './connection.js';
import { keysymOf } from './keysyms.js';

const ASKING_MS = 2000;

/** Hears Escape in whichever window has the keyboard, and takes it from none. Keys are sent to us only while we listen. */
export class EscapeKey {
  private readonly listeners = new Set<() => void>();
  private xinput?: Extensions['xinput'];
  private keycodes: number[] = [];

  constructor(private readonly x: XConnection) {
    x.client.on('event', ({ name, detail = 0 }: XEvent) => {
      if (name === 'XIRawKeyPress' && this.keycodes.includes(detail))
        for (const listener of [...this.listeners]) listener();
    });
  }

  watch(onPress: () => void): () => void {
    this.listeners.add(onPress);
    // On a server without XInput 2, only the page hears it.
    if (this.listeners.size === 1) void Promise.allSettled([this.begin(new Deadline(ASKING_MS))]);
    return () => {
      this.listeners.delete(onPress);
      this.select();
    };
  }

  private async begin(deadline: Deadline): Promise<void> {
    const { x } = this;
    const { min_keycode: first, max_keycode: last } = x.display;
    this.xinput ??= await x.ask<Extensions['xinput']>(deadline, (reply) => x.client.require('xinput', reply));
    const rows = await x.ask<number[][]>(deadline, (reply) =>
      x.client.GetKeyboardMapping(first, last - first + 1, reply),
    );
    this.keycodes = rows.flatMap(([keysym], index) => (keysym === keysymOf('Escape') ? first + index : []));
    this.select();
  }

  private select(): void {
    const { x, xinput, listeners } = this;
    if (!xinput?.xi2 || !x.client.stream.writable) return;
    xinput.XISelectEvents(x.root, {
      deviceId: xinput.AllMasterDevices,
      mask: listeners.size > 0 ? ['RawKeyPress'] : [],
    });
  }
}
