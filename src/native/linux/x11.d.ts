// The part of the `x11` package that we use. It ships no types.
declare module 'x11' {
  import type { EventEmitter } from 'node:events';

  /** Returning true marks an error as handled. */
  export type Reply<T> = (error: Error | null | undefined, value: T) => boolean;

  export interface XEvent {
    name: string;
    detail?: number;
    message_type?: number;
    data?: number[];
  }

  export interface Attributes {
    overrideRedirect: number;
    mapState: number;
  }

  export interface PointerState {
    child: number;
    keyMask: number;
    rootX: number;
    rootY: number;
  }

  export interface Extensions {
    xtest: { FakeInput(type: number, detail: number, delay: number, window: number, x: number, y: number): void };
    'screen-saver': { QueryInfo(root: number, reply: Reply<{ state: number; kind: number; idle: number }>): void };
    composite: { Redirect: { Automatic: number }; RedirectWindow(window: number, update: number): void };
    xinput: {
      xi2: object | null;
      AllMasterDevices: number;
      XISelectEvents(window: number, selection: { deviceId: number; mask: string[] }): void;
    };
    xkb: {
      UseCoreKbd: number;
      GetState(device: number, reply: Reply<{ lockedMods: number; lockedGroup: number }>): void;
      GetControls(device: number, reply: Reply<{ numGroups: number }>): void;
      LatchLockState(
        device: number,
        affectedLocks: number,
        locks: number,
        lockGroup: boolean,
        group: number,
        affectedLatches: number,
        latches: number,
        latchGroup: boolean,
        groupLatch: number,
      ): void;
    };
  }

  export interface Client extends EventEmitter {
    require<Name extends keyof Extensions>(name: Name, reply: Reply<Extensions[Name]>): void;
    atoms: Record<string, number>;
    terminate(): void;
    AllocID(): number;
    CreateWindow(id: number, parent: number, x: number, y: number, width: number, height: number): void;
    GrabKeyboard(
      window: number,
      ownerEvents: number,
      time: number,
      pointerMode: number,
      keyboardMode: number,
      reply: Reply<number>,
    ): void;
    InternAtom(onlyIfExists: boolean, name: string, reply: Reply<number>): void;
    GetProperty(
      remove: number,
      window: number,
      name: number,
      type: number,
      offset: number,
      length: number,
      reply: Reply<{ data: Buffer }>,
    ): void;
    ChangeProperty(mode: number, window: number, name: number, type: number, format: number, data: Buffer): void;
    ChangeWindowAttributes(window: number, values: { eventMask: number }): void;
    GetWindowAttributes(window: number, reply: Reply<Attributes>): void;
    GetGeometry(window: number, reply: Reply<{ width: number; height: number }>): void;
    TranslateCoordinates(
      from: number,
      to: number,
      x: number,
      y: number,
      reply: Reply<{ destX: number; destY: number }>,
    ): void;
    QueryTree(window: number, reply: Reply<{ parent: number; children: number[] }>): void;
    QueryPointer(window: number, reply: Reply<PointerState>): void;
    QueryKeymap(reply: Reply<Buffer>): void;
    GetInputFocus(reply: Reply<{ focus: number }>): void;
    GetKeyboardMapping(first: number, count: number, reply: Reply<number[][]>): void;
    ChangeKeyboardMapping(first: number, keysymsPerKey: number, keysyms: number[]): void;
    stream: import('node:net').Socket;
    GetSelectionOwner(selection: number, reply: Reply<number>): void;
    SetSelectionOwner(owner: number, selection: number): void;
    SendClientMessage(to: number, about: number, type: number, format: 32, data: number[], eventMask?: number): void;
    GetImage(
      format: number,
      window: number,
      x: number,
      y: number,
      width: number,
      height: number,
      planes: number,
      reply: Reply<{ depth: number; data: Buffer }>,
    ): void;
  }

  export interface Display {
    client: Client;
    screen: [{ root: number }];
    min_keycode: number;
    max_keycode: number;
  }

  const x11: {
    createClient(options: { shm: boolean }, reply: Reply<Display>): Client;
    eventMask: { SubstructureNotify: number };
  };
  export default x11;
}
