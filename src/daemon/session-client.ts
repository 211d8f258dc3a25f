import type { CallerRules } from '../base/caller-rules.js';
import { needsBrowser } from './catalogue.js';
import { type CallOptions, callDaemon, controlDaemon } from './client.js';
import type { Args, Reply, Request } from './wire.js';

export interface SessionSettings {
  session: string;
  /** Arguments of `start`. With none but `headless`, any running browser will do. */
  start: Args;
  autoStart: boolean;
}

/** The arguments of `start` that the environment asks for. */
export function startFromEnvironment(): Args {
  const { TSAAGAN_MODE, TSAAGAN_HEADLESS } = process.env;
  return {
    ...(TSAAGAN_MODE && { mode: TSAAGAN_MODE }),
    ...(TSAAGAN_HEADLESS && { headless: !/^(0|false|no|off)$/i.test(TSAAGAN_HEADLESS) }),
  };
}

/**
 * One session, for the faces that outlive a call. It starts a browser for its first verb only: a session that was
 * stopped from outside, perhaps by a person in a hurry, does not come back by itself.
 */
export class SessionClient {
  /** This client made the session, rather than finding it there. */
  ownsSession = false;
  private begun = false;
  /** The guards that a model has been under. They outlast its session, and the daemon too. */
  private rules: CallerRules | undefined;
  private beginning: Promise<Reply> | undefined;

  constructor(private readonly settings: SessionSettings) {}

  async call({ action, args }: Request, options: CallOptions): Promise<Reply> {
    if (action === 'start') return this.start(args, options);
    if (action === 'stop' && args.session === undefined) this.begun = this.ownsSession = false;
    if (!this.begun && this.settings.autoStart && needsBrowser(action)) {
      this.beginning ??= this.begin(options).finally(() => {
        this.beginning = undefined;
      });
      const begun = await this.beginning;
      if (!begun.ok) return begun;
    }
    return this.send({ action, args }, options);
  }

  /** Uses the session if it is there, joins a running browser if any will do, and otherwise starts one. */
  private async begin(options: CallOptions): Promise<Reply> {
    const { mode, headless, ...particular } = this.settings.start;
    if (Object.values(particular).some((value) => value !== undefined)) return this.start({}, options);
    const daemon = await controlDaemon('status', { session: this.settings.session });
    const running = daemon?.sessionMode;
    if (running ? (mode ?? running) !== running : mode !== undefined || !daemon?.sessions)
      return this.start({}, options);
    this.begun = true;
    this.ownsSession = !running;
    return { ok: true };
  }

  private async start(given: Args, options: CallOptions): Promise<Reply> {
    const args = { ...this.settings.start, ...given };
    // Nobody is assumed to be watching a browser that a program opens for itself.
    if ((args.mode ?? 'fresh') === 'fresh') args.headless ??= true;
    const reply = await this.send({ action: 'start', args }, options);
    if (reply.ok && given.session === undefined) {
      this.begun = true;
      this.ownsSession ||= !reply.already;
    }
    return reply;
  }

  private async send({ action, args }: Request, options: CallOptions): Promise<Reply> {
    const request = { action, args: { ...args, session: args.session ?? this.settings.session } };
    const { keptRules, ...reply } = await callDaemon(request, { ...options, rules: this.rules });
    if (keptRules) this.rules = keptRules as CallerRules;
    return reply as Reply;
  }
}
