import x11, { type Attributes, type XEvent } from 'x11';
import type { Deadline } from '../../base/deadline.js';
import { TsaaganError } from '../../base/errors.js';
import type { ScreenRect } from '../../base/geometry.js';
import type { DesktopState } from '../os-backend.js';
import { windowClosed, XConnection } from './connection.js';

const REPAINT_MS = 150;
const VIEWABLE = 2;
/** Shift, Control, Alt and Super. */
const HELD_MODIFIERS = 0b1001101;
const SAVER_ON = 1;
const EXTERNAL_SAVER = 2;
/** Window managers obey a pager's request to activate a window, where they may refuse an application's. */
const AS_PAGER = 2;

export interface AppWindow {
  id: number;
  /** The application's, from WM_CLASS. */
  name: string;
  pid: number | undefined;
}

/** The windows on an X11 desktop. */
export class Windows {
  /** The window that had the keyboard when last read, which is the one that the caller approved. */
  lastSeenFront = 0;
  private readonly keptWindows = new Set<number>();
  private pings = 0;

  constructor(private readonly x: XConnection) {
    // Answers to pings are sent to the root window.
    x.client.ChangeWindowAttributes(x.root, { eventMask: x11.eventMask.SubstructureNotify });
  }

  all(deadline: Deadline): Promise<number[]> {
    return this.x.numbers(this.x.root, '_NET_CLIENT_LIST', deadline);
  }

  async text(window: number, property: string, deadline: Deadline): Promise<string> {
    return (await this.x.property(window, property, deadline)).toString();
  }

  /** The window that keys would go to now. The window manager's idea of the active window can lag behind it. */
  async focused(deadline: Deadline): Promise<AppWindow | undefined> {
    const { x } = this;
    let { focus: window } = await x.ask<{ focus: number }>(deadline, (reply) => x.client.GetInputFocus(reply));
    while (window > 1 && window !== x.root) {
      const app = await this.application(window, deadline);
      if (app) return app;
      const tree = await x
        .ask<{ parent: number }>(deadline, (reply) => x.client.QueryTree(window, reply))
        .catch(windowClosed);
      window = tree?.parent ?? 0;
    }
    return undefined;
  }

  async desktopState(deadline: Deadline): Promise<DesktopState> {
    const { x } = this;
    const [saver, front, { top, pointed }, { keyMask }] = await Promise.all([
      x.ask<{ state: number; kind: number; idle: number }>(deadline, (reply) => x.saver.QueryInfo(x.root, reply)),
      this.focused(deadline),
      this.underPointer(deadline),
      x.ask<{ keyMask: number }>(deadline, (reply) => x.client.QueryPointer(x.root, reply)),
    ]);
    const ours = pointed && front && (pointed.id === front.id || (pointed.pid && pointed.pid === front.pid));
    const lockerShowing = !ours && top !== 0 && (await this.isLocker(top, deadline));
    this.lastSeenFront = front?.id ?? 0;
    return {
      locked: lockerShowing || (saver.state === SAVER_ON && saver.kind === EXTERNAL_SAVER),
      front: { id: String(front?.id ?? 0), name: front?.name ?? 'the desktop' },
      // A modifier that is held down sends no events, yet would turn our text into shortcuts.
      idleMs: keyMask & HELD_MODIFIERS ? 0 : saver.idle,
      cover: ours ? undefined : pointed?.name,
    };
  }

  async bounds(window: number, deadline: Deadline): Promise<ScreenRect | undefined> {
    const { x } = this;
    return Promise.all([
      x.ask<{ width: number; height: number }>(deadline, (reply) => x.client.GetGeometry(window, reply)),
      x.ask<{ destX: number; destY: number }>(deadline, (reply) =>
        x.client.TranslateCoordinates(window, x.root, 0, 0, reply),
      ),
    ]).then(([{ width, height }, { destX, destY }]) => ({ x: destX, y: destY, width, height }), windowClosed);
  }

  /** False for a minimised window, or one on another workspace. */
  async isShowing(window: number, deadline: Deadline): Promise<boolean> {
    return (await this.attributes(window, deadline))?.mapState === VIEWABLE;
  }

  /** X11 forgets the pixels of a window that another covers. This has it keep them, for as long as we are connected. */
  async keepPixels(window: number, deadline: Deadline): Promise<void> {
    if (this.keptWindows.has(window)) return;
    this.keptWindows.add(window);
    this.x.composite.RedirectWindow(window, this.x.composite.Redirect.Automatic);
    await this.caughtUp(window, deadline);
    // Chrome paints what was hidden from another process, and gives no sign when it is done.
    await deadline.pause(REPAINT_MS);
  }

  async activate(window: number, deadline: Deadline): Promise<void> {
    const { x } = this;
    x.client.SendClientMessage(x.root, window, await x.atom('_NET_ACTIVE_WINDOW', deadline), 32, [AS_PAGER]);
    await x.sync(deadline);
  }

  /** Resolves once the window's program has read all the events that were sent to it, or the window has closed. */
  async caughtUp(window: number, deadline: Deadline): Promise<void> {
    const { x } = this;
    const answersPings = (): Promise<boolean> => x.lists(window, 'WM_PROTOCOLS', '_NET_WM_PING', deadline);
    if (!(await answersPings())) return;
    const ping = await x.atom('_NET_WM_PING', deadline);
    const serial = ++this.pings;
    let answered = false;
    const listen = ({ name, data }: XEvent): void => {
      answered ||= name === 'ClientMessage' && data?.[0] === ping && data[1] === serial;
    };
    x.client.on('event', listen);
    try {
      x.client.SendClientMessage(window, window, await x.atom('WM_PROTOCOLS', deadline), 32, [ping, serial, window], 0);
      await deadline.until('the browser to take the keys', async () => !(await answersPings()) || answered);
    } finally {
      x.client.off('event', listen);
    }
  }

  async application(id: number, deadline: Deadline): Promise<AppWindow | undefined> {
    const [windowClass, [pid]] = await Promise.all([
      this.text(id, 'WM_CLASS', deadline),
      this.x.numbers(id, '_NET_WM_PID', deadline),
    ]);
    const name = windowClass.split('\0')[1];
    return name || pid ? { id, name: name || `process ${pid}`, pid } : undefined;
  }

  private attributes(window: number, deadline: Deadline): Promise<Attributes | undefined> {
    const { x } = this;
    return x.ask<Attributes>(deadline, (reply) => x.client.GetWindowAttributes(window, reply)).catch(windowClosed);
  }

  /** `top` is the root's child, which for a managed window is its frame. */
  private async underPointer(deadline: Deadline): Promise<{ top: number; pointed?: AppWindow }> {
    const { x } = this;
    const childOf = (window: number): Promise<number | undefined> =>
      x
        .ask<{ child: number }>(deadline, (reply) => x.client.QueryPointer(window, reply))
        .then(({ child }) => child, windowClosed);
    const top = (await childOf(x.root)) ?? 0;
    for (let window: number | undefined = top; window; window = await childOf(window)) {
      const pointed = await this.application(window, deadline);
      if (pointed) return { top, pointed };
    }
    return { top };
  }

  /** X11 has no notion of a lock. A locker shows itself as an unmanaged window over the whole screen. */
  private async isLocker(window: number, deadline: Deadline): Promise<boolean> {
    const { x } = this;
    const [attributes, bounds, screen] = await Promise.all([
      this.attributes(window, deadline),
      this.bounds(window, deadline),
      this.bounds(x.root, deadline),
    ]);
    if (!attributes?.overrideRedirect || !bounds || !screen) return false;
    return bounds.width >= screen.width && bounds.height >= screen.height;
  }
}

/** Connects to the desktop, or says what is missing. */
export async function openWindows(deadline: Deadline): Promise<{ x: XConnection; windows: Windows }> {
  const x = await XConnection.open(deadline);
  if (await x.lists(x.root, '_NET_SUPPORTED', '_NET_ACTIVE_WINDOW', deadline)) return { x, windows: new Windows(x) };
  x.close();
  throw new TsaaganError(
    'no_display',
    `No window manager runs on the X display ${process.env.DISPLAY}, so no window can be given the keyboard.`,
    'Start one, such as `openbox &`, then try again.',
  );
}
