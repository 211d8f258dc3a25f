// Keeps the person in charge while a verb acts: shows the badge, and ends the verb when they say so.
import { isModel } from '../../base/caller-rules.js';
import { Deadline } from '../../base/deadline.js';
import { asTsaaganError, hasCode, type TsaaganError } from '../../base/errors.js';
import type { Call, DaemonCall, Face } from '../../engine/call.js';
import { DOUBLE_ESCAPE_MS, DoubleEscape } from '../../engine/double-escape.js';
import type { Notice } from '../../engine/session/badge.js';
import type { Session } from '../../engine/session/session.js';
import { isStopped, liftStop, onStopChange, refuseIfStopped, setStop, stoppedByUser } from './stop.js';

/** How long the badge stays after a verb, and Escape still counts. A model thinks between its actions. */
const LINGER_MS: Partial<Record<Face, number>> = { mcp: 15_000, agent: 120_000 };
const USUAL_LINGER_MS = 5000;
const CONSULTING_MS = 500;
const LONGEST_NAME = 40;

const STOPPED: Notice = {
  tone: 'stopped',
  title: 'Tsaagan is stopped',
  detail: 'It does nothing until you resume.',
  button: 'Resume',
  releases: true,
  onPress: liftStop,
};

declare module '../../engine/session/session.js' {
  interface SessionState {
    supervisor?: Supervisor;
  }
}

/** Whether the verb may change the browser or a page. */
function acts({ traits }: Call): boolean {
  return traits.kind === 'act' || (traits.kind === 'manage' && !traits.aboutSteps);
}

/** Watches for the person on behalf of one session. It is itself the notice that the badge shows. */
class Supervisor implements Notice {
  readonly tone = 'acting';
  readonly detail = 'Press Esc twice to stop';
  readonly button = 'Stop';
  until?: number;
  /** A batch, and then its present step. */
  private readonly running: { call: Call; cancel(reason: TsaaganError): void }[] = [];
  private latest?: Call;
  private armedAt = 0;
  private escapes = { page: new DoubleEscape(), system: new DoubleEscape() };
  private disarm?: () => void;
  private hideStopped?: () => void;
  private lingering?: ReturnType<typeof setTimeout>;

  constructor(private readonly session: Session) {
    session.badge.onEscape = (at, doubtMs) => this.noteEscape(this.escapes.page, at, doubtMs);
    const unlisten = onStopChange((stopped) => this.showStop(stopped));
    session.signal.addEventListener('abort', () => {
      unlisten();
      this.rest();
    });
  }

  get title(): string {
    const name = this.latest?.targets.at(-1)?.found.name.slice(0, LONGEST_NAME);
    return `Tsaagan: ${this.latest?.verb.replaceAll('_', ' ')}${name ? ` “${name}”` : ''}`;
  }

  onPress(): void {
    setStop('badge');
  }

  async run<T>(call: Call, cancel: (reason: TsaaganError) => void, work: () => Promise<T>): Promise<T> {
    const { badge } = this.session;
    if (isStopped()) {
      this.showStop(true);
      // The person may just have pressed Resume.
      await badge.sync(undefined, call.deadline.within(CONSULTING_MS));
      refuseIfStopped();
    }
    this.hideStopped?.();
    this.hideStopped = undefined;
    this.running.push({ call, cancel });
    this.latest = call;
    this.arm(undefined);
    badge.acting = true;
    try {
      return await work();
    } catch (error) {
      throw await this.explain(error, call);
    } finally {
      this.running.pop();
      badge.acting = this.running.length > 0;
      if (!badge.acting) this.linger(call.caller.face);
    }
  }

  /** A verb that does not act brings up no badge. A model's reading keeps one up, and the end of its run does not. */
  noteReading(call: Call): void {
    if (this.running.length > 0) this.latest = call;
    else if (this.disarm && isModel(call.caller)) this.linger(call.traits.kind === 'read' ? call.caller.face : 'cli');
  }

  /** Takes the badge down, after which Escape is the person's own affair again. */
  rest(): void {
    clearTimeout(this.lingering);
    this.disarm?.();
    this.disarm = undefined;
  }

  private linger(face: Face): void {
    const { badge, signal } = this.session;
    if (badge.invitesPerson || signal.aborted) {
      this.rest();
      void badge.sync();
    } else {
      this.arm(LINGER_MS[face] ?? USUAL_LINGER_MS);
    }
  }

  private arm(forMs: number | undefined): void {
    const { badge, driver } = this.session;
    clearTimeout(this.lingering);
    this.until = forMs && performance.now() + forMs;
    if (forMs) this.lingering = setTimeout(() => this.rest(), forMs).unref();
    if (this.disarm && (forMs || badge.showing === this)) return;
    this.disarm?.();
    this.armedAt = performance.now();
    const hide = badge.show(this);
    const unwatch = driver.input.watchPerson?.({
      escape: () => this.noteEscape(this.escapes.system, performance.now(), 0),
      pointer: () => badge.expectPress(),
    });
    this.disarm = (): void => {
      hide();
      unwatch?.();
    };
  }

  private noteEscape(seen: DoubleEscape, at: number, doubtMs: number): void {
    if (this.session.badge.showing === this && at >= this.armedAt && seen.completes(at, doubtMs)) setStop('escape');
  }

  private showStop(stopped: boolean): void {
    if (stopped) for (const { cancel } of this.running) cancel(stoppedByUser());
    if (stopped === (this.hideStopped !== undefined)) return;
    this.hideStopped?.();
    this.hideStopped = stopped ? this.session.badge.show(STOPPED) : undefined;
    if (!stopped && this.running.length === 0) this.rest();
  }

  /** The first Escape alone may end an action, as any input of the person's does. The second says what they meant. */
  private async explain(error: unknown, { deadline }: Call): Promise<unknown> {
    if (hasCode(error, 'stopped_by_user', 'cancelled')) return error;
    const firstAt = Math.max(this.escapes.page.firstAt, this.escapes.system.firstAt);
    await new Deadline(Math.max(0, firstAt + DOUBLE_ESCAPE_MS - performance.now()), undefined, deadline.log).poll(
      isStopped,
    );
    return isStopped() ? stoppedByUser().with(asTsaaganError(error).details) : error;
  }
}

/** Runs a verb under the person's eye. `cancel` ends it early. */
export async function supervise<T>(
  call: DaemonCall | Call,
  cancel: (reason: TsaaganError) => void,
  work: () => Promise<T>,
): Promise<T> {
  if (!('session' in call)) return work();
  const { state, driver, badge } = call.session;
  if (!acts(call)) {
    state.supervisor?.noteReading(call);
    return work();
  }
  state.supervisor ??= new Supervisor(call.session);
  // Between the steps of a batch the mouse is not free either.
  const release = call.traits.aboutSteps
    ? driver.input.reservePointer?.((reason) => badge.invitesPerson || cancel(reason))
    : undefined;
  try {
    return await state.supervisor.run(call, cancel, work);
  } catch (error) {
    const refused = hasCode(error, 'stopped_by_user') && call.traits.kind === 'act' && !call.traits.aboutSteps;
    throw refused && !error.details.verify ? error.with({ verify: { actionTaken: false, effect: 'none' } }) : error;
  } finally {
    release?.();
  }
}
