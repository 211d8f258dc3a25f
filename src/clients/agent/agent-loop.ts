import { readFileSync, rmSync } from 'node:fs';
import { asTsaaganError, TsaaganError } from '../../base/errors.js';
import { foldForQuoting, type RunReport, type RunStep, unprovenClaims } from '../../base/run-report.js';
import type { Args, Reply } from '../../daemon/wire.js';
import { renderReply } from '../render/reply.js';
import { Caution } from './caution.js';
import type { Model } from './model.js';
import type { Move } from './moves.js';
import { Roles, type Situation } from './roles.js';

export interface Goal {
  goal: string;
  startUrl?: string;
  max: number;
  maxRepeats: number;
  maxTokens: number;
  vision: boolean;
}

export type Send = (action: string, args?: Args) => Promise<Reply>;

export interface Ending extends Pick<RunReport, 'stopped' | 'result' | 'evidence'> {
  error?: TsaaganError;
}

const FULL_RESULTS = 3;
const PASSAGE = 200;
const FOR_A_HUMAN = ['needs_human', 'needs_confirmation', 'user_active', 'screen_locked'];
const FATAL = ['browser_gone', 'not_started', 'daemon_gone', 'cancelled', 'rate_limited'];

/** One goal, pursued as any client of the daemon would. */
export class AgentLoop {
  readonly trajectory: RunStep[] = [];
  readonly situation: Situation;
  readonly roles: Roles;
  url = '';
  private readonly caution: Caution;
  /** What the page itself showed, for checking the validator's quotation. */
  private readonly extracted: string[] = [];
  private snapshot = '';
  private results: string[] = [];
  private readonly repeats = new Map<string, number>();

  constructor(
    private readonly goal: Goal,
    private readonly send: Send,
    private readonly model: Model,
    private readonly onStep: (step: RunStep) => void,
  ) {
    this.roles = new Roles(model);
    this.caution = new Caution(goal.goal, goal.startUrl);
    this.situation = { goal: goal.goal, plan: [], advice: [], history: [], page: '' };
  }

  /** The latest results stand whole, and earlier ones by their verdict. */
  private tell(text: string): void {
    this.results.push(text);
    this.situation.history = this.results.map((result, index, all) =>
      index >= all.length - FULL_RESULTS ? result.slice(0, 8000) : result.slice(0, 400),
    );
  }

  private note(action: string, given: Args, reply: Reply): void {
    const verify = reply.verify as RunStep['verify'];
    const secret = action === 'type' && (!reply.ok || verify?.value?.toString().startsWith('•'));
    const args = secret ? { ...given, text: '[secret]' } : given;
    const failure = reply.ok ? {} : { code: reply.code, error: reply.error };
    const step = { action, args, ok: reply.ok, ...failure, verify, selfHealed: reply.selfHealed === true || undefined };
    this.trajectory.push(step);
    this.onStep(step);
    if (action === 'extract' && typeof reply.text === 'string') this.extracted.push(reply.text);
    this.tell(`${action} ${JSON.stringify(args)} -> ${renderReply(action, reply).replace(/^<\/?page-data>\n?/gm, '')}`);
  }

  private stopFor(reply: Reply): Ending | undefined {
    if (reply.ok)
      return reply.botWall
        ? { stopped: 'needs_human', result: `The site asks for a person. ${reply.caution ?? ''}`.trim() }
        : undefined;
    if (FATAL.includes(reply.code)) throw new TsaaganError(reply.code, reply.error, reply.hint);
    return FOR_A_HUMAN.includes(reply.code) ? { stopped: 'needs_human', result: reply.error } : undefined;
  }

  async act(action: string, args: Args): Promise<Ending | undefined> {
    const reply = await this.send(action, args);
    this.note(action, args, reply);
    return this.stopFor(reply);
  }

  private async look(): Promise<Ending | undefined> {
    const seen = await this.send('snapshot');
    const marks = this.goal.vision && seen.ok ? await this.send('snapshot', { mode: 'vision' }) : undefined;
    const picture = typeof marks?.screenshot === 'string' ? marks.screenshot : undefined;
    this.situation.image = picture && readFileSync(picture, 'base64');
    if (picture) rmSync(picture);
    if (seen.ok) this.url = String(seen.url);
    this.snapshot = seen.ok
      ? `${seen.title}\n${seen.snapshot}${marks?.ok ? `\nThe marks in the picture:\n${marks.snapshot}` : ''}`
      : '';
    this.situation.page = seen.ok ? `${this.url}\n${this.snapshot}` : `${seen.error} ${seen.hint}`;
    return this.stopFor(seen);
  }

  /** A success needs the validator's word, words that the page really showed, and proofs that agree. */
  private async validate(claim: string | undefined): Promise<Ending | undefined> {
    const { success, evidence: quote, answer, reason } = await this.roles.validate(this.situation, claim);
    const shown = foldForQuoting(
      [this.snapshot, this.snapshot.replace(/\\(["\\])/g, '$1'), ...this.extracted].join('\n'),
    );
    const at = foldForQuoting(quote).length > 1 ? shown.indexOf(foldForQuoting(quote)) : -1;
    const evidence = {
      quote,
      passage: shown.slice(Math.max(0, at - PASSAGE), at + quote.length + PASSAGE),
      url: this.url,
    };
    const ending: Ending = { stopped: 'done', result: answer || claim || quote, evidence };
    const doubt = !success
      ? reason || 'the goal has not been reached'
      : at < 0
        ? 'its evidence is not on the page'
        : unprovenClaims(this.report(ending, 0, false))[0];
    if (doubt === undefined) return ending;
    this.tell(`The validator did not accept that the goal is reached: ${doubt}`);
    return undefined;
  }

  /** Runs a known procedure. If that does not finish the goal, the navigator goes on from where it stopped. */
  async replay(path: string): Promise<Ending | undefined> {
    const reply = await this.send('replay', { path });
    for (const { action, args, result } of (reply.results ?? []) as { action: string; args: Args; result: Reply }[])
      this.note(action, args, result);
    return this.stopFor(reply) ?? (reply.ok ? ((await this.look()) ?? this.validate(undefined)) : undefined);
  }

  private async make(move: Move): Promise<Ending | undefined> {
    const { action, args } = move;
    if (action === 'give_up') return { stopped: 'gave_up', result: String(args.reason ?? 'The navigator gave up.') };
    if (action === 'done') return (await this.look()) ?? this.validate(String(args.answer ?? ''));
    const concern = this.caution.concern(move, this.snapshot, this.url);
    if (concern === undefined) return this.act(action, args);
    const { proceed, reason } = await this.roles.runPrefetch(this.situation, concern);
    if (!proceed) {
      this.note(action, args, {
        ok: false,
        code: 'not_allowed',
        error: `The look-ahead refused it: ${reason}`,
        hint: 'Keep to the goal.',
      });
      return undefined;
    }
    this.caution.allow(action === 'goto' ? String(args.url) : this.url);
    return this.act(action, args);
  }

  async pursue(): Promise<Ending> {
    const { max, maxRepeats, maxTokens } = this.goal;
    for (let turn = 0; turn < max; turn++) {
      if (this.model.tokens >= maxTokens)
        return { stopped: 'budget', result: `The budget of ${maxTokens} tokens is used up.` };
      const wall = await this.look();
      if (wall) return wall;
      const move = await this.roles.navigate(this.situation);
      // Refs are new after each load, and say nothing about progress.
      const line = this.snapshot.split('\n').find((each) => each.includes(`[ref=${move.args.ref}]`));
      const state = JSON.stringify([move.action, { ...move.args, ref: line }, this.situation.page]).replace(
        /\[ref=e\d+\]/g,
        '',
      );
      this.repeats.set(state, (this.repeats.get(state) ?? 0) + 1);
      if ((this.repeats.get(state) ?? 0) > maxRepeats)
        return {
          stopped: 'loop',
          result:
            `It kept choosing \`${move.action}\` on a page that did not change. ${this.results.at(-1)?.split('\n')[0] ?? ''}`.trim(),
        };
      const ending = await this.make(move);
      if (ending) return ending;
    }
    return { stopped: 'budget', result: `The goal was not reached in ${max} steps.` };
  }

  report({ stopped, result, evidence }: Ending, ms: number, replayed: boolean): RunReport {
    const { trajectory, goal } = this;
    return {
      ok: stopped === 'done',
      needsHuman: stopped === 'needs_human',
      goal: goal.goal,
      startUrl: goal.startUrl,
      plan: this.situation.plan,
      result,
      stopped,
      steps: trajectory.length,
      selfHeals: trajectory.filter(({ selfHealed }) => selfHealed).length,
      replayed,
      ms,
      usage: this.model.usage,
      evidence,
      trajectory,
    };
  }
}

export function endingOf(thrown: unknown): Ending {
  const error = asTsaaganError(thrown);
  return { stopped: error.code === 'cancelled' ? 'cancelled' : 'error', result: error.message, error };
}
