import { randomUUID } from 'node:crypto';
import type { Deadline } from '../../base/deadline.js';
import { hasCode } from '../../base/errors.js';
import type { PageRequest, PrefetchRequest } from '../../page/protocol/core.js';
import type { Call } from '../call.js';
import type { AnswerOf, ArgumentOf, Frame, PageMethod } from '../session/frame.js';
import type { Session } from '../session/session.js';
import type { Tab } from '../session/tab.js';
import type { Target } from '../targets/targets.js';
import { type VisionContext, visionContextOf } from '../targets/vision.js';
import { InputGate } from './gate.js';
import type { FinalCheck } from './step.js';

/** What the steps of one action work with: its tab, its time, the page, and the gate to input. */
export class Act {
  id: string = randomUUID();
  deadline: Deadline;
  readonly input: InputGate = new InputGate(this);
  /** The frames that are watching for this action's effects. */
  readonly frames = new Set<Frame>();
  /** What guards and settling add to the result. Steps return theirs. */
  readonly warnings: string[] = [];
  readonly notes: Record<string, unknown> = {};
  /** Slows input down so that a person can follow it. The pace guard decides. */
  pacing: { keyPauseMs?: () => number; glideMs?: number } = {};
  private preliminary = 0;

  constructor(
    readonly call: Call,
    readonly tab: Tab,
  ) {
    this.deadline = call.deadline;
  }

  get visionContext(): VisionContext {
    return { ...visionContextOf(this.call, this.tab), deadline: this.deadline };
  }

  get session(): Session {
    return this.call.session;
  }

  /** For work that takes time through no fault of the page. A stated `timeout=` is never extended. */
  allowMore(ms: number): void {
    if (!this.call.hasExplicitTimeout) this.deadline = this.deadline.extendedBy(ms);
  }

  /** Carries on the watch of an action that a dialog cut short, to see what the answer does. */
  async resume(interrupted: Act | undefined): Promise<void> {
    const { requests } = await this.input.start();
    this.id = interrupted?.id ?? this.id;
    for (const frame of interrupted?.frames ?? []) this.enlist(frame);
    requests.push(...(interrupted?.input.baseline?.requests.filter(({ endedAt }) => endedAt === undefined) ?? []));
  }

  /** Counts a frame among those that watch this action, and gives the id that makes it do so. */
  enlist(frame: Frame): string | undefined {
    this.frames.add(frame);
    return this.id;
  }

  /** Calls the page as part of this action. With `document`, only if that is still the frame's. */
  ask<Method extends PageMethod>(
    place: { frame: Frame; document?: string },
    method: Method,
    argument: ArgumentOf<Method>,
    extras?: Pick<PageRequest, 'subject' | 'prefetch'>,
  ): Promise<AnswerOf<Method>> {
    return place.frame.call(method, argument, this.deadline, {
      action: this.enlist(place.frame),
      document: place.document,
      ...extras,
    });
  }

  /** Runs steps that are not the action's last, so the page is spared the work of reporting on them. */
  async beforeLastStep<T>(steps: () => Promise<T>): Promise<T> {
    this.preliminary++;
    try {
      return await steps();
    } finally {
      this.preliminary--;
    }
  }

  /** For a call that finds a target, which can aim at it too. */
  prefetchAim(frame: Frame): PrefetchRequest | undefined {
    return frame.host ? undefined : { aim: this.session.driver.input.kind };
  }

  /** For a call that may turn out to be the last that the action needs. `found` is a field that it has set. */
  prefetchEffects(
    { frame, found }: { frame: Frame; found?: Target['found'] },
    checks: FinalCheck[] = [],
  ): PrefetchRequest | undefined {
    if (this.preliminary > 0) return undefined;
    const checked = checks.filter(({ target }) => target.frame === frame);
    const requests = this.input.baseline?.requests ?? [];
    return {
      fields: [...checked.map(({ target }) => target.found.node), ...(found?.field ? [found.node] : [])],
      report: this.tab.channel.sees.requests && requests.every(({ endedAt }) => endedAt),
    };
  }

  /** New input outdates what was seen of the last. */
  dropPrefetchedEffects(): void {
    for (const frame of this.frames) frame.dropPrefetchedEffects();
  }

  /**
   * For what follows input. The input may have opened a dialog, or ended the page or the tab: then there is
   * no one left to ask, and settling reports what happened.
   */
  async unlessOvertaken<T>(work: Promise<T>): Promise<T | undefined> {
    try {
      return await this.tab.unlessInterrupted(work);
    } catch (error) {
      const overtaken =
        hasCode(error, 'dialog_open', 'document_gone', 'tab_gone', 'restricted_page') ||
        (hasCode(error, 'timeout') && this.tab.unresponsive);
      if (overtaken && this.input.sent) return undefined;
      throw error;
    }
  }
}
