import { Deadline } from '../base/deadline.js';
import { type CssPoint, distance, mapPoint, type Point, type ScreenPoint, type Space } from '../base/geometry.js';
import { asOwnEscape } from '../engine/double-escape.js';
import { type Chord, primaryModifier } from '../engine/keys.js';
import type {
  ClickOptions,
  DialogAnswer,
  DialogInfo,
  InputDevice,
  PointerObserver,
  TypingOptions,
} from '../engine/ports.js';
import { Aim, type AimMemory, type ViewportMapping } from './aim.js';
import type { InputLease } from './input-lease.js';
import { movePointer } from './pointer-watch.js';

/** What can go astray between two checks. A space would answer a dialog, so it comes only right after a check. */
const BURST = /.[^ ]{0,31}/gsu;
const STEP_MS = 12;
const DRAG_STEPS = 8;
/** Past any drag threshold, in CSS pixels. */
const DRAG_START = 8;
/** Chrome's dialogs may ignore input for one double-click interval after they appear. */
const DIALOG_GUARD_MS = 600;
const CLEAN_UP_MS = 2000;

/** Real mouse and keyboard input for one action. */
export class OsInputDevice implements InputDevice {
  private aimed: { aim: Aim; point: CssPoint } | undefined;
  private heldAt: ScreenPoint | undefined;

  constructor(
    private readonly lease: InputLease,
    private readonly memory: AimMemory,
  ) {}

  get sent(): boolean {
    return this.lease.sent;
  }

  private get deadline(): Deadline {
    return this.lease.deadline;
  }

  async moveTo(
    point: CssPoint,
    observer: PointerObserver,
    { glideMs = 0, unseen = false }: { glideMs?: number; unseen?: boolean } = {},
  ): Promise<void> {
    const aim = await Aim.begin(this.lease, observer, this.memory);
    if (unseen) await aim.near(point);
    await this.approach(mapPoint(aim.mapping, point), Math.round(glideMs / STEP_MS));
    await (unseen ? this.lease.move(mapPoint(aim.mapping, point)) : aim.at(point));
    this.aimed = { aim, point };
  }

  async measure(observer: PointerObserver): Promise<ViewportMapping> {
    const aim = await Aim.begin(this.lease, observer, this.memory);
    await aim.measure();
    return aim.mapping;
  }

  async moveToScreen(point: ScreenPoint): Promise<void> {
    await this.lease.move(point);
    await this.lease.uncover();
  }

  click(options: ClickOptions): Promise<void> {
    return this.lease.burst('pointer', (desktop) => desktop.click(options, this.deadline));
  }

  async buttonDown(): Promise<void> {
    const position = await this.lease.pointer();
    await this.lease.burst('pointer', (desktop) => {
      this.heldAt = position;
      return desktop.setLeftButton(true, this.deadline);
    });
  }

  async dragTo(point: CssPoint): Promise<void> {
    if (!this.aimed) throw new Error('A drag must begin with moveTo.');
    const { aim, point: from } = this.aimed;
    const goal = mapPoint(aim.mapping, point);
    // The browser decides on the first move whether this is HTML drag and drop, and misses moves made meanwhile.
    const start = between(from, point, Math.min(1, DRAG_START / distance(from, point)));
    await this.lease.move(mapPoint(aim.mapping, start));
    await aim.seenAt(start, 200);
    await this.approach(goal, DRAG_STEPS);
    await this.lease.move(goal);
    // In drag and drop the page sees no pointer moves, and a target accepts the drop only after a few `dragover`s.
    for (let stir = 0; stir < 5 && !(await aim.seenAt(point, 60)); stir++) {
      await this.lease.move({ x: goal.x + 1, y: goal.y });
      await this.deadline.pause(STEP_MS);
      await this.lease.move(goal);
    }
    this.aimed = { aim, point };
  }

  /** With no page to say that it has seen the pointer, the drop place is given time and a few moves. */
  async dragToScreen(goal: ScreenPoint): Promise<void> {
    await this.approach(goal, DRAG_STEPS * 2);
    for (const nudge of [1, 0, 1, 0, 1, 0]) {
      await this.lease.move({ x: goal.x + nudge, y: goal.y });
      await this.deadline.pause(STEP_MS * 3);
    }
  }

  buttonUp(): Promise<void> {
    // Not checked for a cover: the image of what is being dragged lies under the pointer.
    return this.lease.burst('key', async (desktop) => {
      await desktop.setLeftButton(false, this.deadline);
      this.heldAt = undefined;
    });
  }

  wheel(deltaX: number, deltaY: number): Promise<void> {
    const scale = this.aimed?.aim.mapping.scale ?? 1;
    return this.lease.burst('pointer', (desktop) => desktop.wheel(deltaX * scale, deltaY * scale, this.deadline));
  }

  press(chord: Chord): Promise<void> {
    return this.lease.burst('key', (desktop) => {
      const press = (): Promise<void> => desktop.press(chord, this.deadline);
      return chord.key === 'Escape' ? asOwnEscape(press) : press();
    });
  }

  async type(text: string, { keyPauseMs, betweenBursts }: TypingOptions = {}): Promise<void> {
    const bursts = keyPauseMs ? [...text] : (text.match(BURST) ?? []);
    for (const [index, burst] of bursts.entries()) {
      if (keyPauseMs) await this.deadline.pause(keyPauseMs());
      if (index > 0) await betweenBursts?.();
      await this.lease.burst('text', (desktop) => desktop.typeText(burst, this.deadline));
    }
  }

  async insert(text: string, landed: () => Promise<void>): Promise<void> {
    const restoreClipboard = await this.lease.focusManager.desktop.overrideClipboard(text, this.deadline);
    try {
      const paste: Chord = { modifiers: [primaryModifier()], key: 'v' };
      await this.lease.burst('text', (desktop) => desktop.press(paste, this.deadline));
      await landed();
    } finally {
      await restoreClipboard();
    }
  }

  async answerDialog(dialog: DialogInfo | undefined, { accept, text }: DialogAnswer): Promise<void> {
    await this.deadline.pause(DIALOG_GUARD_MS);
    if (accept && text !== undefined && (dialog?.type ?? 'prompt') === 'prompt') {
      // A prompt opens with its default text selected, so typing replaces it.
      await (text === '' ? this.press({ modifiers: [], key: 'Backspace' }) : this.type(text));
    }
    await this.press({ modifiers: [], key: accept ? 'Enter' : 'Escape' });
  }

  async chooseFiles(paths: string[], open: () => Promise<boolean>): Promise<boolean> {
    const { focusManager, tab } = this.lease;
    return (await open()) && focusManager.send((desktop) => desktop.fillFilePanel(tab, paths, this.deadline));
  }

  /** Ends an unfinished drag where it began, so that nothing is dropped on the way. Runs even after a cancellation. */
  async release(): Promise<void> {
    const { heldAt } = this;
    if (!heldAt) return;
    const deadline = new Deadline(CLEAN_UP_MS);
    await this.lease.focusManager.send((desktop) =>
      movePointer(desktop, heldAt, deadline).finally(() => desktop.setLeftButton(false, deadline)),
    );
  }

  /** All but the last of `steps` steps towards `goal`, slowing down as it nears. */
  private async approach(goal: ScreenPoint, steps: number): Promise<void> {
    if (steps < 2) return;
    const from = await this.lease.pointer();
    for (let step = 1; step < steps; step++) {
      await this.lease.move(between(from, goal, 1 - (1 - step / steps) ** 2));
      await this.deadline.pause(STEP_MS);
    }
  }
}

function between<S extends Space>(from: Point<S>, to: Point<S>, share: number): Point<S> {
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}
