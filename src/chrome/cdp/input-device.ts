import type { Protocol } from 'devtools-protocol';
import type { Deadline } from '../../base/deadline.js';
import { TsaaganError, tolerate } from '../../base/errors.js';
import type { CssPoint } from '../../base/geometry.js';
import { asOwnEscape } from '../../engine/double-escape.js';
import type { Chord } from '../../engine/keys.js';
import type {
  ClickOptions,
  DialogAnswer,
  DialogInfo,
  InputDevice,
  PointerObserver,
  TypingOptions,
} from '../../engine/ports.js';
import { characterEvents, chordEvents, type KeyEvent, modifierBits, modifierEvents } from './key-events.js';
import { inBackground, type Params, type SessionId } from './link.js';
import type { CdpTab } from './tab.js';

type MouseEvent = Omit<Params<'Input.dispatchMouseEvent'>, 'x' | 'y'>;

const KEYS_PER_BURST = { least: 2, first: 8, most: 100 };
/** Keys that have gone out cannot be called back, and the person's Escape waits behind them. */
const BURST_MS = 30;
const DRAG_STEPS = 8;
const FRAME_MS = 16;
const CHOOSER_MS = 2000;
const buttonBits = { left: 1, right: 2, middle: 4 };
const leftHeld = { button: 'left', buttons: buttonBits.left } as const;

function pathBetween(from: CssPoint, to: CssPoint, steps: number): CssPoint[] {
  return Array.from({ length: steps }, (_, index) => {
    const share = (index + 1) / steps;
    return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
  });
}

/** Input by the debugger. Events that belong together go out at once, and only their answers are waited for. */
export class CdpInputDevice implements InputDevice {
  sent = false;
  /** Chrome holds a move back until the next frame, unless a press follows it. So a move is not waited for alone. */
  private lastMove: Promise<unknown> = Promise.resolve();
  private drag: { data?: Protocol.Input.DragData; entered?: boolean; stopListening(): void } | undefined;

  constructor(
    private readonly tab: CdpTab,
    private readonly deadline: Deadline,
    private readonly remote: boolean,
  ) {}

  async moveTo(point: CssPoint, _observer: PointerObserver, { glideMs = 0 } = {}): Promise<void> {
    const path = pathBetween(this.tab.pointer, point, Math.max(1, Math.round(glideMs / FRAME_MS)));
    for (const [index, step] of path.entries()) {
      if (index > 0) await this.deadline.pause(FRAME_MS);
      this.tab.pointer = step;
      this.lastMove = this.mouse({ type: 'mouseMoved' });
      inBackground(this.lastMove);
    }
  }

  click({ button, count, modifiers }: ClickOptions): Promise<void> {
    const { down, up } = modifierEvents(modifiers);
    const common = { button, modifiers: modifierBits(modifiers) };
    const events = down.map((event) => this.key(event));
    for (let clickCount = 1; clickCount <= count; clickCount++) {
      events.push(
        this.mouse({ ...common, type: 'mousePressed', clickCount, buttons: buttonBits[button] }),
        this.mouse({ ...common, type: 'mouseReleased', clickCount, buttons: 0 }),
      );
    }
    return this.deliver([...events, ...up.map((event) => this.key(event))]);
  }

  /** An HTML drag would be taken over by the system's own pointer, so it is intercepted and played by us. */
  buttonDown(): Promise<void> {
    const { link } = this.tab;
    this.drag = {
      stopListening: link.on('Input.dragIntercepted', ({ data }) => Object.assign(this.drag ?? {}, { data })),
    };
    return this.deliver([
      link.send('Input.setInterceptDrags', { enabled: true }),
      this.mouse({ ...leftHeld, type: 'mousePressed', clickCount: 1 }),
    ]);
  }

  async dragTo(point: CssPoint): Promise<void> {
    // The last point comes twice, since drop targets decide on the move after the one that entered them.
    for (const step of [...pathBetween(this.tab.pointer, point, DRAG_STEPS), point]) {
      this.tab.pointer = step;
      await this.deliver([this.drag?.data ? this.dragOver() : this.mouse({ ...leftHeld, type: 'mouseMoved' })]);
    }
  }

  async buttonUp(): Promise<void> {
    if (!this.drag?.data) return this.deliver(this.endDrag());
    await this.deliver([this.dragOver()]);
    await this.deliver(this.endDrag('drop'));
  }

  wheel(deltaX: number, deltaY: number): Promise<void> {
    return this.deliver([this.mouse({ type: 'mouseWheel', deltaX, deltaY })]);
  }

  press(chord: Chord): Promise<void> {
    const press = (): Promise<void> => this.deliver(chordEvents(chord).map((event) => this.key(event)));
    return chord.key === 'Escape' ? asOwnEscape(press) : press();
  }

  async type(text: string, { keyPauseMs, betweenBursts, insertText }: TypingOptions = {}): Promise<void> {
    const characters = [...text];
    if (insertText && characters.length > 3) return this.typeByInsertText(characters);
    const { least, first, most } = KEYS_PER_BURST;
    let size = this.remote ? most : first;
    for (let typed = 0, checked = 0; typed < characters.length && !this.tab.dialog; ) {
      if (keyPauseMs) await this.deadline.pause(keyPauseMs());
      const burst = characters.slice(typed, typed + (keyPauseMs ? 1 : size));
      if (typed > 0 && (keyPauseMs || typed + burst.length - checked > most)) {
        await betweenBursts?.();
        checked = typed;
      }
      this.deadline.throwIfCancelled();
      const sentAt = performance.now();
      await this.deliver(burst.flatMap(characterEvents).map((event) => this.key(event)));
      typed += burst.length;
      const fitting = Math.round((burst.length * BURST_MS) / (performance.now() - sentAt));
      if (!this.remote) size = Math.min(most, Math.max(least, fitting));
    }
  }

  /** Text takes a shorter path to the page than keys do, so it can go out with a key that follows it, but not one before. */
  private typeByInsertText(characters: string[]): Promise<void> {
    return this.deliver([
      this.tab.link.send('Input.insertText', { text: characters.slice(0, -1).join('') }),
      ...characters
        .slice(-1)
        .flatMap(characterEvents)
        .map((event) => this.key(event)),
    ]);
  }

  async insert(text: string, landed: () => Promise<void>): Promise<void> {
    await this.deliver([this.tab.link.send('Input.insertText', { text })]);
    await landed();
  }

  async answerDialog(_dialog: DialogInfo | undefined, answer: DialogAnswer): Promise<void> {
    this.sent = true;
    await this.deadline.race(this.tab.answerDialog(answer), 'the dialog to close');
  }

  async chooseFiles(files: string[], open: () => Promise<boolean>): Promise<boolean> {
    const { link, sessions } = this.tab;
    const intercept = (enabled: boolean): Promise<void> =>
      sessions.keep('chooser', (session) => link.send('Page.setInterceptFileChooserDialog', { enabled }, session));
    let chooser: { backendNodeId?: number; session: SessionId } | undefined;
    const stop = link.on('Page.fileChooserOpened', ({ backendNodeId }, session) => {
      chooser = { backendNodeId, session };
    });
    try {
      await this.deadline.race(intercept(true), 'the page to answer');
      if (!(await open())) return false;
      const opened = await this.deadline.within(CHOOSER_MS).poll(() => chooser);
      if (!opened?.backendNodeId) return false;
      if (this.remote) {
        const message = 'The page opened a file chooser on another machine, which cannot read these files.';
        throw new TsaaganError('unsupported', message, "Name the page's file input or its drop zone instead.");
      }
      await this.deliver([
        link.send('DOM.setFileInputFiles', { files, backendNodeId: opened.backendNodeId }, opened.session),
      ]);
      return true;
    } finally {
      stop();
      inBackground(intercept(false));
    }
  }

  /** Waits for a move that nothing followed. */
  async finish(): Promise<void> {
    await this.answered([this.lastMove]);
  }

  /** Lets go of a button that is still held, without dropping what it carries. */
  release(): void {
    if (this.drag) inBackground(Promise.all(this.endDrag(this.drag.data ? 'dragCancel' : undefined)));
  }

  private endDrag(ending?: 'drop' | 'dragCancel'): Promise<unknown>[] {
    const last = ending
      ? this.dragEvent(ending)
      : this.mouse({ type: 'mouseReleased', button: 'left', buttons: 0, clickCount: 1 });
    this.drag?.stopListening();
    this.drag = undefined;
    return [last, this.tab.link.send('Input.setInterceptDrags', { enabled: false })];
  }

  private async dragOver(): Promise<void> {
    if (this.drag && !this.drag.entered) {
      this.drag.entered = true;
      await this.dragEvent('dragEnter');
    }
    await this.dragEvent('dragOver');
  }

  private async dragEvent(type: Params<'Input.dispatchDragEvent'>['type']): Promise<void> {
    const { x, y } = this.tab.pointer;
    if (this.drag?.data) await this.tab.link.send('Input.dispatchDragEvent', { type, x, y, data: this.drag.data });
  }

  private mouse(event: MouseEvent): Promise<unknown> {
    const { x, y } = this.tab.pointer;
    // A pointer event with a button held has this pressure, and some drag libraries check it.
    return this.tab.link.send('Input.dispatchMouseEvent', { ...event, x, y, force: event.buttons ? 0.5 : 0 });
  }

  private key(event: KeyEvent): Promise<unknown> {
    return this.tab.link.send('Input.dispatchKeyEvent', event);
  }

  private deliver(events: Promise<unknown>[]): Promise<void> {
    this.sent = true;
    return this.answered(events);
  }

  /** Input that opens a dialog, or ends its own page, has arrived though it is never answered. */
  private async answered(events: Promise<unknown>[]): Promise<void> {
    const all = Promise.all(events).catch(tolerate('document_gone', 'tab_gone'));
    await this.deadline.race(this.tab.unlessDialog(all), 'the page to take the input');
  }
}
