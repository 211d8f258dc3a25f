import { hasCode } from '../../base/errors.js';
import type { CssPoint } from '../../base/geometry.js';
import type { Intent } from '../hooks.js';
import type { DialogInfo, InputDevice, TabId } from '../ports.js';
import type { AnswerOf, ArgumentOf, Frame, PageMethod } from '../session/frame.js';
import type { Exchange } from '../session/traffic.js';
import { isOpaque, type Target } from '../targets/targets.js';
import type { PixelWatch } from '../targets/vision.js';
import type { Act } from './act.js';

/** Where things stood when the first input was about to go. */
export interface Baseline {
  url: string;
  document?: string;
  at: number;
  /** On the channels that do not report every new tab. */
  tabIds?: TabId[];
  requests: Exchange[];
}

export type AnsweredDialog = DialogInfo & { accepted: boolean; button?: string };

/** The ways to send input that policy has allowed. Each marks the start of the action, and records what went out. */
export interface Permit {
  /** By mouse and keyboard. */
  withDevice<T>(use: (device: InputDevice) => Promise<T>): Promise<T>;
  /**
   * By a page method, which must refuse before it changes anything. `changed` tells from its answer whether it did.
   * Gives nothing if the change ended the page or blocked it.
   */
  byScript<Method extends PageMethod>(
    place: Target | { frame: Frame },
    method: Method,
    argument: ArgumentOf<Method>,
    changed?: (answer: AnswerOf<Method>) => boolean,
  ): Promise<AnswerOf<Method> | undefined>;
  /** By a command to the browser, such as to navigate, or by several calls to the page. */
  byCommand(send: () => Promise<unknown>, means: 'script' | 'device'): Promise<void>;
  /** For a script that only readies the input, as by moving the focus. The page may react to it all the same. */
  prepare<T>(work: () => Promise<T>): Promise<T>;
  /** Uses the device before the action proper, to raise the tab or close an old dialog. It is not the action's input. */
  clearWay<T>(use: (device: InputDevice) => Promise<T>): Promise<T>;
}

const SENDING = new Set(['click', 'buttonDown', 'wheel', 'press', 'type', 'insert', 'answerDialog']);
const AIMING = new Set(['moveTo', 'dragTo']);
const MOVING = new Set(['moveTo', 'moveToScreen']);

/** The one way to input. An action states its intent, the guards judge it, and only then is there a device. */
export class InputGate {
  baseline?: Baseline;
  /** The first that input was meant for. */
  target?: Target;
  /** Some input goes where the DOM may not show its effect. */
  opaque = false;
  pixels?: PixelWatch;
  answeredDialog?: AnsweredDialog;
  /** Asks, as part of a later action, whether input arrived that a dialog kept the page from confirming. */
  unconfirmed?: (later: Act) => Promise<boolean>;
  private delivered = false;
  private device?: InputDevice;
  private readonly means = new Set<'device' | 'script'>();
  private scripts = 0;

  constructor(private readonly act: Act) {}

  /** Input has gone out, so the action is never tried again. */
  get sent(): boolean {
    return this.delivered || this.device?.sent === true;
  }

  get via(): 'os' | 'cdp' | 'script' {
    return this.means.has('script') && !this.means.has('device') ? 'script' : this.act.session.driver.input.kind;
  }

  /** Throws if a guard refuses. */
  async permit(intent: Intent): Promise<Permit> {
    const { act } = this;
    const { input } = act.session.driver;
    const target = 'target' in intent ? intent.target : undefined;
    this.target ??= target;
    this.opaque ||= intent.opaque === true || (target !== undefined && isOpaque(target));
    for (const guard of act.call.hub.hooks.guards) await guard.approve?.(act, intent);
    return {
      withDevice: (use) => this.withDevice(intent, target, use),
      byScript: (place, method, argument, changed) => this.byScript(place, method, argument, changed),
      byCommand: async (send, means) => {
        await this.start();
        this.means.add(means);
        await this.deliver(send);
      },
      prepare: async (work) => {
        await this.start(target);
        return work();
      },
      clearWay: (use) => input.use(act.tab.id, act.deadline, use),
    };
  }

  /** What happens from here on is the action's effect. Input does this by itself, so only `perform` need ask. */
  async start(target?: Target, watchPixels = false): Promise<Baseline> {
    if (this.baseline) return this.baseline;
    const { act } = this;
    const { tab } = act;
    const tabIds = tab.channel.sees.allNewTabs ? undefined : await tab.channel.tabIds(act.deadline);
    // Effects of input inside a frame often show in the page around it.
    if (target?.frame.host) await act.ask({ frame: tab.top }, 'startObserving', { leaving: false });
    const mayDraw = this.opaque || ((target?.frame ?? tab.top).surface !== undefined && !target?.found.field);
    if (watchPixels && mayDraw) this.pixels ??= await act.session.vision.watch(act);
    tab.console = [];
    const { url, document } = tab.top;
    this.baseline = { url, document, at: performance.now(), tabIds, requests: tab.traffic.beginAction() };
    return this.baseline;
  }

  private withDevice<T>(
    intent: Intent,
    target: Target | undefined,
    use: (device: InputDevice) => Promise<T>,
  ): Promise<T> {
    const { act } = this;
    return act.session.driver.input.use(act.tab.id, act.deadline, async (device) => {
      const { scripts } = this;
      this.device = device;
      act.dropPrefetchedEffects();
      try {
        return await use(this.metered(device, intent, target));
      } finally {
        this.delivered = this.sent;
        this.device = undefined;
        if (this.scripts === scripts) this.means.add('device');
      }
    });
  }

  /** The device, with the start marked before its first input. For a hover, the move is the input. */
  private metered(device: InputDevice, intent: Intent, target: Target | undefined): InputDevice {
    const isInput = (name: string): boolean => SENDING.has(name) || (intent.input === 'hover' && MOVING.has(name));
    return new Proxy(device, {
      get: (_, name: string) => {
        const member: unknown = Reflect.get(device, name);
        if (typeof member !== 'function') return member;
        return async (...args: unknown[]) => {
          const { session, tab, deadline } = this.act;
          if (AIMING.has(name)) await session.badge.keepOff(tab, args[0] as CssPoint, deadline);
          if (!isInput(name)) return member.apply(device, args);
          await this.start(target, intent.input !== 'dialog');
          deadline.throwIfCancelled();
          this.act.deadline.note(`input: ${name}`);
          const answer: unknown = await member.apply(device, args);
          this.delivered ||= MOVING.has(name);
          return answer;
        };
      },
    });
  }

  private async byScript<Method extends PageMethod>(
    place: Target | { frame: Frame },
    method: Method,
    argument: ArgumentOf<Method>,
    changed: (answer: AnswerOf<Method>) => boolean = () => true,
  ): Promise<AnswerOf<Method> | undefined> {
    const { act } = this;
    const target = 'found' in place ? place : undefined;
    await this.start(target);
    act.dropPrefetchedEffects();
    act.deadline.note(`input by script: ${method}`);
    this.means.add('script');
    this.scripts++;
    const subject = target?.source === 'dom' ? target.found : undefined;
    return this.deliver(
      () => act.ask(place, method, argument, { subject, prefetch: act.prefetchEffects(place) }),
      changed,
    );
  }

  /** What was sent and got no answer may have arrived. */
  private async deliver<T>(
    send: () => Promise<T>,
    changed: (answer: T) => boolean = () => true,
  ): Promise<T | undefined> {
    this.act.deadline.throwIfCancelled();
    const before = this.delivered;
    this.delivered = true;
    try {
      const answer = await this.act.unlessOvertaken(send());
      if (answer !== undefined && !changed(answer)) this.delivered = before;
      return answer;
    } catch (error) {
      if (!hasCode(error, 'timeout', 'browser_gone') && !this.act.deadline.signal?.aborted) this.delivered = before;
      throw error;
    }
  }
}
