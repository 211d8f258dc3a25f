import { randomUUID } from 'node:crypto';
import type { Deadline } from '../../base/deadline.js';
import type { TsaaganError } from '../../base/errors.js';
import { hasCode } from '../../base/errors.js';
import type { PageRequest, PrefetchRequest } from '../../page/protocol/core.js';
import type { Call } from '../call.js';
import type { Intent } from '../hooks.js';
import type { DialogInfo, InputDevice, TabId } from '../ports.js';
import type { AnswerOf, ArgumentOf, Frame, PageMethod } from '../session/frame.js';
import type { Session } from '../session/session.js';
import type { Tab } from '../session/tab.js';
import type { Exchange } from '../session/traffic.js';
import type { Target } from '../targets/targets.js';
import { type PixelWatch, type VisionContext, visionContextOf } from '../targets/vision.js';

/** Where things stood when the input was about to go. */
export interface Baseline {
  url: string;
  document?: string;
  at: number;
  /** On the channels that do not report every new tab. */
  tabIds?: TabId[];
  requests: Exchange[];
}

export interface FinalCheck {
  target: Target;
  holds(value: string): boolean;
  show(value: string): string;
}

/** One action on its way along the path, from admission to its result. */
export class Act {
  id: string = randomUUID();
  deadline: Deadline;
  /** Input has gone out, so the action is never tried again. */
  sent = false;
  /** Some value was set by script rather than by input. */
  scripted = false;
  usedDevice = false;
  /** There is no page yet whose settling could be waited for. */
  pageless = false;
  baseline?: Baseline;
  /** The input goes where the DOM may not show its effect. */
  unobserved = false;
  pixels?: PixelWatch;
  /** A target or an expected text was found in pixels. */
  usedOcr = false;
  /** Why the pixels of the page could not be read. */
  unseen?: TsaaganError;
  /** The frames that are watching for this action's effects. */
  readonly frames = new Set<Frame>();
  /** What the result names as its target. */
  target?: Target;
  /** What the field holds afterwards, masked if it is secret. */
  value?: string;
  /** An effect that the step saw for itself, such as a new scroll position. `false` says that none is to come. */
  knownEffect?: boolean;
  /** The step began a navigation, which counts as arrived once this holds or a new document answers. */
  navigation?: {
    mustHappen: boolean;
    untilLoad?: boolean;
    to?: string /** The person's leave to go was just given. */;
    leaving?: boolean;
    arrivedInPlace(url: string, historyKey: string): boolean;
  };
  answeredDialog?: DialogInfo & { accepted: boolean };
  /** A dialog kept the page from saying whether the input arrived. Asks again, as part of a later action. */
  hasArrived?: (later: Act) => Promise<boolean>;
  /** Run once the page has settled, to see that what the step set is still so. */
  readonly finalChecks: FinalCheck[] = [];
  /** The step that is running will not be the action's last. */
  goesOn = false;
  readonly warnings: string[] = [];
  /** Further fields of the result. */
  readonly notes: Record<string, unknown> = {};
  /** Slows input down so that a person can follow it. */
  pacing: { keyPauseMs?: () => number; glideMs?: number } = {};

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

  /** Carries on the watch of an action that a dialog cut short, to see what the answer does. */
  resumes(interrupted: Act | undefined): void {
    this.id = interrupted?.id ?? this.id;
    for (const frame of interrupted?.frames ?? []) this.enlist(frame);
    this.baseline?.requests.push(
      ...(interrupted?.baseline?.requests.filter(({ endedAt }) => endedAt === undefined) ?? []),
    );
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

  /** For a call that finds a target, which can aim at it too. */
  prefetchAim(frame: Frame): PrefetchRequest | undefined {
    return frame.host ? undefined : { aim: this.session.driver.input.kind };
  }

  /** For a call that may turn out to be the last that the action needs. `found` is a field that it has set. */
  prefetchEffects({ frame, found }: { frame: Frame; found?: Target['found'] }): PrefetchRequest | undefined {
    if (this.goesOn) return undefined;
    const checked = this.finalChecks.filter(({ target }) => target.frame === frame);
    return {
      fields: [...checked.map(({ target }) => target.found.node), ...(found?.field ? [found.node] : [])],
      report: this.tab.channel.observant && (this.baseline?.requests.every(({ endedAt }) => endedAt) ?? true),
    };
  }

  async approve(intent: Intent): Promise<void> {
    if ('target' in intent) this.target ??= intent.target;
    for (const guard of this.call.hub.hooks.guards) await guard.approve?.(this, intent);
  }

  /** Call right before the first input. What happens from here on is laid to the action. */
  async markStart(): Promise<void> {
    if (this.baseline) return;
    const { tab } = this;
    const tabIds = tab.channel.perception === 'extension' ? undefined : await tab.channel.tabIds(this.deadline);
    // Effects of input inside a frame often show in the page around it.
    if (this.target?.frame.host) await this.ask({ frame: tab.top }, 'startObserving', { leaving: false });
    const mayDraw =
      this.unobserved || ((this.target?.frame ?? tab.top).surface !== undefined && !this.target?.found.field);
    if (this.usedDevice && mayDraw) this.pixels ??= await this.session.vision.watch(this);
    tab.console = [];
    this.baseline = {
      url: tab.top.url,
      document: tab.top.document,
      at: performance.now(),
      tabIds,
      requests: tab.traffic.beginAction(),
    };
  }

  withDevice<T>(use: (device: InputDevice) => Promise<T>): Promise<T> {
    return this.session.driver.input.use(this.tab.id, this.deadline, async (device) => {
      this.usedDevice = true;
      for (const frame of this.frames) frame.dropPrefetchedEffects();
      try {
        return await use(device);
      } finally {
        this.sent ||= device.sent;
      }
    });
  }

  /** Sets something by script. The page method refuses before it changes anything. */
  async script<Method extends PageMethod>(
    target: Target,
    method: Method,
    argument: ArgumentOf<Method>,
  ): Promise<AnswerOf<Method> | undefined> {
    await this.markStart();
    for (const frame of this.frames) frame.dropPrefetchedEffects();
    const sentBefore = this.sent;
    this.sent = true;
    this.scripted = true;
    const subject = target.drawn ? undefined : target.found;
    return this.unlessOvertaken(
      this.ask(target, method, argument, { subject, prefetch: this.prefetchEffects(target) }),
    ).catch((error: unknown) => {
      if (!hasCode(error, 'timeout', 'cancelled', 'browser_gone')) this.sent = sentBefore;
      throw error;
    });
  }

  /**
   * For what follows input. The input may have opened a dialog, or ended the page or the tab: then there is
   * no one left to ask, and settling reports what happened.
   */
  async unlessOvertaken<T>(work: Promise<T>): Promise<T | undefined> {
    try {
      return await this.tab.unlessInterrupted(work);
    } catch (error) {
      if (
        hasCode(error, 'dialog_open', 'document_gone', 'tab_gone', 'restricted_page') ||
        (hasCode(error, 'timeout') && this.tab.unresponsive)
      )
        return undefined;
      throw error;
    }
  }
}
