import x11, { type Client, type Display, type Extensions, type Reply } from 'x11';
import type { Deadline } from '../../base/deadline.js';
import { messageOf, TsaaganError } from '../../base/errors.js';
import type { ScreenPoint } from '../../base/geometry.js';

const KEY_EVENTS = { press: 2, release: 3 };
const BUTTON_EVENTS = { press: 4, release: 5 };
const MOTION = 6;
const BAD_WINDOW = 3;
const BAD_DRAWABLE = 9;
const LONGEST_PROPERTY_WORDS = 4096;

function ask<T>(deadline: Deadline, request: (reply: Reply<T>) => void): Promise<T> {
  const answer = new Promise<T>((resolve, reject) =>
    request((error, value) => {
      if (error) reject(error);
      else resolve(value);
      return true;
    }),
  );
  return deadline.race(answer, 'the X server');
}

/** For `.catch()`: any window may close between two requests about it. */
export function windowClosed(error: unknown): undefined {
  const code = (error as { error?: number }).error;
  if (code !== BAD_WINDOW && code !== BAD_DRAWABLE) throw error;
  return undefined;
}

function noDisplay(cause: string, step: string): TsaaganError {
  return new TsaaganError('no_display', cause, `${step}, or use mode=extension or mode=fresh, which need no X11.`);
}

function requireX11Session(): void {
  const { DISPLAY, WAYLAND_DISPLAY, XDG_SESSION_TYPE } = process.env;
  if (WAYLAND_DISPLAY && (!DISPLAY || XDG_SESSION_TYPE === 'wayland')) {
    throw noDisplay(
      'This is a Wayland session, where one program cannot send input to another or see what is in front.',
      'Log in to an X11 ("Xorg") session',
    );
  }
  if (!DISPLAY) {
    throw noDisplay(
      'Native mode needs a desktop, and DISPLAY is not set.',
      'Run `tsaagan stop` and start again from a desktop session, or under Xvfb with a window manager',
    );
  }
}

/** One connection to the X server, with promises for replies. */
export class XConnection {
  readonly client: Client;
  readonly root: number;
  /** Resolves when the server has gone. */
  readonly lost: Promise<void>;
  private failure: TsaaganError | undefined;
  private readonly waiting = new Set<(error: Error) => void>();

  private constructor(
    readonly display: Display,
    private readonly xtest: Extensions['xtest'],
    readonly xkb: Extensions['xkb'],
    readonly saver: Extensions['screen-saver'],
    readonly composite: Extensions['composite'],
  ) {
    this.client = display.client;
    // The library shares one cache of atoms among all connections, but a restarted server numbers them anew.
    this.client.atoms = {};
    this.root = display.screen[0].root;
    this.lost = new Promise((resolve) => {
      this.client.stream.once('close', () => {
        this.failure = noDisplay('The X server has gone.', 'Run `tsaagan start` on a running desktop');
        for (const reject of this.waiting) reject(this.failure);
        resolve();
      });
    });
  }

  static async open(deadline: Deadline): Promise<XConnection> {
    requireX11Session();
    try {
      const display = await ask<Display>(deadline, (reply) => {
        // Once connected, this hears only of requests without a reply, whose outcome the callers check themselves.
        x11.createClient({ shm: false }, reply).on('error', reply);
      });
      const load = <Name extends keyof Extensions>(name: Name): Promise<Extensions[Name]> =>
        ask(deadline, (reply) => display.client.require(name, reply));
      return new XConnection(
        display,
        await load('xtest'),
        await load('xkb'),
        await load('screen-saver'),
        await load('composite'),
      );
    } catch (error) {
      throw noDisplay(
        `Cannot use the X display ${process.env.DISPLAY}: ${messageOf(error)}.`,
        'Check DISPLAY and XAUTHORITY, and that the server has the XTEST, XKEYBOARD, Composite and MIT-SCREEN-SAVER extensions',
      );
    }
  }

  ask<T>(deadline: Deadline, request: (reply: Reply<T>) => void): Promise<T> {
    return new Promise((resolve, reject) => {
      this.requireServer();
      this.waiting.add(reject);
      ask(deadline, request)
        .then(resolve, reject)
        .finally(() => this.waiting.delete(reject));
    });
  }

  requireServer(): void {
    if (this.failure) throw this.failure;
  }

  /** Resolves once the server has carried out all earlier requests. */
  async sync(deadline: Deadline): Promise<void> {
    await this.ask(deadline, (reply) => this.client.GetInputFocus(reply));
  }

  atom(name: string, deadline: Deadline): Promise<number> {
    return this.ask(deadline, (reply) => this.client.InternAtom(false, name, reply));
  }

  /** Empty when the property or its window is missing. */
  async property(window: number, name: string, deadline: Deadline): Promise<Buffer> {
    const atom = await this.atom(name, deadline);
    const value = await this.ask<{ data: Buffer }>(deadline, (reply) =>
      this.client.GetProperty(0, window, atom, 0, 0, LONGEST_PROPERTY_WORDS, reply),
    ).catch(windowClosed);
    return value?.data ?? Buffer.alloc(0);
  }

  async numbers(window: number, name: string, deadline: Deadline): Promise<number[]> {
    const data = await this.property(window, name, deadline);
    return Array.from({ length: data.length / 4 }, (_, index) => data.readUInt32LE(index * 4));
  }

  async lists(window: number, name: string, member: string, deadline: Deadline): Promise<boolean> {
    return (await this.numbers(window, name, deadline)).includes(await this.atom(member, deadline));
  }

  fakeKeys(action: 'press' | 'release', keycodes: number[]): void {
    for (const keycode of keycodes) this.xtest.FakeInput(KEY_EVENTS[action], keycode, 0, 0, 0, 0);
  }

  fakeButton(action: 'press' | 'release', button: number): void {
    this.xtest.FakeInput(BUTTON_EVENTS[action], button, 0, 0, 0, 0);
  }

  fakeMotion({ x, y }: ScreenPoint): void {
    this.xtest.FakeInput(MOTION, 0, 0, this.root, x, y);
  }

  /** Sets the locked state of the modifiers in `mask`, and the keyboard layout if `group` is given. */
  lock(mask: number, locked: number, group?: number): void {
    this.xkb.LatchLockState(this.xkb.UseCoreKbd, mask, locked & mask, group !== undefined, group ?? 0, 0, 0, false, 0);
  }

  close(): void {
    this.client.terminate();
  }
}
