import type { Deadline } from '../base/deadline.js';
import { TsaaganError } from '../base/errors.js';
import { distance, type ScreenPoint, type ScreenRect } from '../base/geometry.js';
import type { TabId } from '../engine/ports.js';
import { type FocusManager, focusLost, refuseIfLocked, userActive } from './focus-manager.js';
import type { DesktopState, OsBackend, TabFocusState } from './os-backend.js';
import { movePointer, POINTER_TREMOR, readPointer } from './pointer-watch.js';

/** After this long the browser is asked again which tab is in front, since a page can change that unaided. */
const TAB_CHECK_MS = 300;

/** `pointer` input goes to the window under the pointer. `text` must leave the focus where it was. */
export type BurstKind = 'pointer' | 'key' | 'text';

/** One action's use of the mouse and keyboard. Every burst of input passes through it, with a check on either side. */
export class InputLease {
  sent = false;
  private tabCheckedAt = performance.now();
  private ended = false;
  private inFlight: Promise<unknown> = Promise.resolve();
  private pointerLeftAt: ScreenPoint | undefined;

  constructor(
    readonly focusManager: FocusManager,
    readonly tab: TabId,
    readonly deadline: Deadline,
    private state: TabFocusState,
  ) {}

  get bounds(): ScreenRect | undefined {
    return this.state.bounds;
  }

  async pointer(): Promise<ScreenPoint> {
    const position = await readPointer(this.focusManager.desktop, this.deadline);
    if (this.pointerLeftAt && distance(position, this.pointerLeftAt) > POINTER_TREMOR) {
      throw userActive('the pointer was moved during the action');
    }
    this.pointerLeftAt ??= position;
    return position;
  }

  async move({ x, y }: ScreenPoint): Promise<void> {
    await this.pointer();
    await this.send(async (desktop) => {
      this.pointerLeftAt = await movePointer(desktop, { x: Math.round(x), y: Math.round(y) }, this.deadline);
    });
  }

  async burst(kind: BurstKind, input: (desktop: OsBackend) => Promise<void>): Promise<void> {
    await this.checkBefore(kind);
    await this.send((desktop) => {
      this.sent = true;
      return input(desktop);
    });
    await this.checkAfter(kind);
  }

  /** Lifts the tab's window above another application's that lies under the pointer, or refuses. */
  async uncover(): Promise<void> {
    const desktopState = (): Promise<DesktopState> => this.focusManager.desktop.desktopState(this.deadline);
    const before = await desktopState();
    refuseIfLocked(before);
    if (before.cover === undefined) return;
    this.state = await this.focusManager.raise(this.tab, this.deadline);
    if (!(await this.deadline.within(400).poll(async () => (await desktopState()).cover === undefined))) {
      throw coveredBy(before.cover);
    }
  }

  /** A dialog can end an action while its input is still going out. No more may follow, into the next action. */
  async end(): Promise<void> {
    this.ended = true;
    await Promise.allSettled([this.inFlight]);
  }

  private async send(input: (desktop: OsBackend) => Promise<void>): Promise<void> {
    this.deadline.check('the mouse and keyboard');
    if (this.ended) throw new TsaaganError('cancelled', 'The action has ended.', 'Look at the page with `snapshot`.');
    this.inFlight = this.focusManager.send(input);
    await this.inFlight;
  }

  private async checkBefore(kind: BurstKind): Promise<void> {
    const { focusManager, deadline } = this;
    if (performance.now() - this.tabCheckedAt > TAB_CHECK_MS) {
      const { tabInFront, front } = await focusManager.desktop.tabFocusState(this.tab, deadline);
      if (!tabInFront) throw focusLost(this.nameOf(front));
      this.tabCheckedAt = performance.now();
    }
    await this.pointer();
    const desktopState = await focusManager.look(() => focusManager.desktop.desktopState(deadline));
    refuseIfLocked(desktopState);
    if (desktopState.personActive) throw userActive('the mouse or keyboard was used during the action');
    if (desktopState.front.id !== this.state.front.id) throw focusLost(this.nameOf(desktopState.front));
    if (kind === 'pointer' && desktopState.cover !== undefined) throw coveredBy(desktopState.cover);
  }

  private async checkAfter(kind: BurstKind): Promise<void> {
    const { front, locked } = await this.focusManager.desktop.desktopState(this.deadline);
    // A click or a key may well open another window of the browser's.
    const stayed = kind === 'text' ? front.id === this.state.front.id : front.name === this.state.front.name;
    if (stayed && !locked) return;
    throw focusLost(locked ? 'The lock screen' : this.nameOf(front), true);
  }

  private nameOf({ name }: DesktopState['front']): string {
    return name === this.state.front.name ? `Another tab or window of ${name}` : name;
  }
}

function coveredBy(application: string): TsaaganError {
  return new TsaaganError(
    'covered',
    `A window of ${application} stays on top of the target.`,
    'Move or close that window, then try again.',
  );
}
