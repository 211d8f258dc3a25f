import type { Deadline } from '../base/deadline.js';
import { TsaaganError, tolerate } from '../base/errors.js';
import type { TabId } from '../engine/ports.js';
import type { DesktopState, OsBackend, TabFocusState } from './os-backend.js';

/** How long the person must have left mouse and keyboard alone. */
const QUIET_MS = 600;
const PATIENCE_MS = 3000;
/** The OS may stamp an event of ours this long after we sent it. */
const OWN_INPUT_LAG_MS = 50;
/** How old a reading of the idle clock may be when it is used. */
const READING_MS = 200;
const RAISE_MS = 6000;

/** Shared by all browsers, as the idle clock is. */
let lastOwnInputAt = Number.NEGATIVE_INFINITY;

export function userActive(what: string): TsaaganError {
  return new TsaaganError(
    'user_active',
    `Someone is using this computer: ${what}.`,
    'Try again when the mouse and keyboard are free, or use mode=extension, which needs neither.',
  );
}

/** `astray` says that `taker` may have got some of the input. */
export function focusLost(taker: string, astray = false): TsaaganError {
  const consequence = astray ? 'Some of the input may have gone there.' : 'No input was sent there.';
  return new TsaaganError(
    'focus_lost',
    `${taker} took the keyboard during the action. ${consequence}`,
    'Look at the page with `snapshot` before trying again.',
    { astray },
  );
}

export function refuseIfLocked({ locked }: DesktopState): void {
  if (locked) throw new TsaaganError('screen_locked', 'The screen is locked.', 'Unlock it, then try again.');
}

/** Shares the desktop with the person: waits for them, brings a tab forward, and gives the focus back. */
export class FocusManager {
  /** What the person had in front, and the tab that was last raised over it. */
  private displaced: { id: string; by: TabId } | undefined;
  /** Known once one of its tabs has been seen in front. */
  private browserName: string | undefined;

  constructor(readonly desktop: OsBackend) {}

  /** All our input goes through here, since it resets the idle clock just as the person's does. */
  async send<T>(input: (desktop: OsBackend) => Promise<T>): Promise<T> {
    try {
      return await input(this.desktop);
    } finally {
      lastOwnInputAt = performance.now();
    }
  }

  /** Adds to a reading of the desktop whether the latest input is recent and not ours. */
  async look<State extends DesktopState>(ask: () => Promise<State>): Promise<State & { personActive: boolean }> {
    const sinceOwnInputMs = performance.now() - lastOwnInputAt;
    const state = await ask();
    return { ...state, personActive: state.idleMs < Math.min(QUIET_MS, sinceOwnInputMs - OWN_INPUT_LAG_MS) };
  }

  /** Resolves with the screen unlocked, the person idle and the tab in front. */
  async take(tab: TabId, deadline: Deadline): Promise<TabFocusState> {
    const tabFocusState = (): Promise<TabFocusState> => this.desktop.tabFocusState(tab, deadline);
    const found = await this.look(tabFocusState);
    refuseIfLocked(found);
    if (found.personActive) await this.waitForPerson(deadline);
    const state = found.personActive ? await tabFocusState() : found;
    if (!state.tabInFront) await this.rememberFront(tab, deadline, state);
    const raised = state.tabInFront ? state : await this.raise(tab, deadline);
    this.browserName = raised.front.name;
    return raised;
  }

  /** Before `tab` is raised. A window that we or a page brought forward does not replace the person's own. */
  async rememberFront(tab: TabId, deadline: Deadline, known?: DesktopState): Promise<void> {
    const { displaced } = this;
    const { front, idleMs } = known ?? (await this.desktop.desktopState(deadline));
    const untouched = idleMs >= performance.now() - lastOwnInputAt - OWN_INPUT_LAG_MS - READING_MS;
    const isOurs =
      displaced && ((untouched && front.name === this.browserName) || (await this.isInFront(displaced.by, deadline)));
    this.displaced = { id: isOurs ? displaced.id : front.id, by: tab };
  }

  async raise(tab: TabId, deadline: Deadline): Promise<TabFocusState> {
    await this.send((desktop) => desktop.raise(tab, deadline));
    let holder = '';
    const raised = await deadline.within(RAISE_MS).poll(async () => {
      const state = await this.desktop.tabFocusState(tab, deadline);
      refuseIfLocked(state);
      holder = state.front.name;
      return state.tabInFront && state;
    });
    if (raised) return raised;
    throw new TsaaganError(
      'focus_lost',
      `The tab would not come to the front: a window of ${holder} keeps the keyboard.`,
      'Close or answer that window, then try again.',
    );
  }

  /** The person has taken over, and may be about to press something in the tab. */
  forgetDisplaced(): void {
    this.displaced = undefined;
  }

  /** Leaves the focus alone if the person has moved it since we took it, or is at work. */
  async giveBack(deadline: Deadline): Promise<void> {
    const { displaced } = this;
    if (!displaced) return;
    this.displaced = undefined;
    const { front, locked, personActive } = await this.look(() => this.desktop.desktopState(deadline));
    if (locked || personActive || front.id === displaced.id) return;
    if (front.name === this.browserName || (await this.isInFront(displaced.by, deadline))) {
      await this.desktop.restoreFocus(displaced.id, deadline);
    }
  }

  private async isInFront(tab: TabId, deadline: Deadline): Promise<boolean> {
    return (await this.desktop.tabFocusState(tab, deadline).catch(tolerate('tab_gone')))?.tabInFront ?? false;
  }

  async waitForPerson(deadline: Deadline): Promise<void> {
    const patience = deadline.within(Math.min(PATIENCE_MS, deadline.remainingMs * 0.75));
    const idle = await patience.poll(async () => {
      const desktopState = await this.look(() => this.desktop.desktopState(deadline));
      refuseIfLocked(desktopState);
      return !desktopState.personActive;
    });
    if (!idle) throw userActive('the mouse or keyboard has not been still');
  }
}
