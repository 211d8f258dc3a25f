import { readFileSync, rmSync } from 'node:fs';
import { asTsaaganError, TsaaganError, toFailure } from '../../base/errors.js';
import { type RunReport, type RunStep, unprovenClaims } from '../../base/run-report.js';
import { type Args, isRecord, type Reply, type Request } from '../../daemon/wire.js';
import { type DesktopAnswer, grantOf } from '../mcp/desktop-prompt.js';
import { renderReply } from '../render/reply.js';
import { Caution } from './caution.js';
import { ShownText } from './evidence.js';
import { changesMade, History } from './history.js';
import type { Model } from './model.js';
import { type Move, Moves } from './moves.js';
import { Roles, type Situation } from './roles.js';
import { stepOf } from './steps.js';

export interface Goal {
  goal: string;
  startUrl?: string;
  max: number;
  maxRepeats: number;
  maxTokens: number;
  vision: boolean;
}

export type Send = (action: string, args?: Args, humanAsked?: boolean) => Promise<Reply>;

export interface Surroundings {
  send: Send;
  model: Model;
  askPerson(action: string, grant?: string): Promise<DesktopAnswer>;
  onStep(step: RunStep): void;
}

export interface Ending extends Pick<RunReport, 'stopped' | 'result' | 'evidence' | 'parts'> {
  error?: TsaaganError;
}

const LONGEST_NOTES = 4000;
const STEPS_BEFORE = 8;
const MOST_QUOTES = 30;
const FOR_A_HUMAN = ['needs_human', 'needs_confirmation', 'stopped_by_user', 'user_active', 'screen_locked'];
const FATAL = ['browser_gone', 'not_started', 'daemon_gone', 'cancelled', 'rate_limited'];

const refusal = (error: string, hint: string): Reply => ({ ok: false, code: 'not_allowed', error, hint });

/** One goal, pursued as any client of the daemon would. */
export class AgentLoop {
  readonly trajectory: RunStep[] = [];
  readonly situation: Situation;
  readonly roles: Roles;
  url = '';
  private readonly moves: Moves;
  private readonly caution: Caution;
  private readonly shown = new ShownText();
  private readonly history = new History();
  private snapshot = '';
  private readonly repeats = new Map<string, number>();
  /** The held actions to which the person has said no. */
  private readonly refused = new Set<string>();

  constructor(
    private readonly goal: Goal,
    private readonly outside: Surroundings,
  ) {
    this.moves = new Moves(goal.goal);
    this.roles = new Roles(outside.model, this.moves.describe());
    this.caution = new Caution(goal.goal, goal.startUrl);
    this.situation = { goal: goal.goal, plan: [], parts: [], advice: [], history: this.history, notes: '', page: '' };
  }

  private note({ action, args }: Request, reply: Reply): void {
    const step = stepOf(action, args, reply);
    const number = this.trajectory.push(step);
    this.outside.onStep(step);
    const { urlAfter, changes, late } = step.verify ?? ({} as Args);
    if (typeof urlAfter === 'string') this.url = urlAfter;
    const read = reply.ok ? [reply.text, reply.snapshot] : [];
    const seen = [...read, late, changes].flat().filter((text) => typeof text === 'string');
    // A line that went away shows nothing.
    const lasting = seen.filter((text) => read.includes(text) || !text.startsWith('- '));
    if (lasting.length > 0) this.shown.add(lasting.join('\n'), this.url, number);
    const told = reply.ok ? reply : { ...reply, hint: this.moves.usableHint(reply.hint) || undefined };
    const text = renderReply(action, told as Reply).replace(/^<\/?page-data>\n?/gm, '');
    this.history.add(
      `${number}. ${action} ${JSON.stringify(args)} -> ${text.trim()}`,
      this.moves.onlyReads(action),
      step.verify?.urlChanged === true,
    );
  }

  private stopFor(reply: Reply): Ending | undefined {
    if (reply.ok)
      return reply.botWall
        ? { stopped: 'needs_human', result: `The site asks for a person. ${reply.caution ?? ''}`.trim() }
        : undefined;
    if (FATAL.includes(reply.code)) throw new TsaaganError(reply.code, reply.error, reply.hint);
    return FOR_A_HUMAN.includes(reply.code) ? { stopped: 'needs_human', result: reply.error } : undefined;
  }

  /** Asks the person about a held action, and on a yes sends `again`. With no answer it stays held. */
  private async putToPerson(held: Reply, { action, args }: Request): Promise<Reply> {
    const question = String(held.error);
    const answer = this.refused.has(question) ? 'refused' : await this.outside.askPerson(question, grantOf(held));
    if (answer === 'allowed') return this.outside.send(action, { ...args, confirm: true }, true);
    if (answer === 'refused') {
      this.refused.add(question);
      return refusal(`The user did not allow it: ${question}`, 'Do not try it another way. Do the rest, or give up.');
    }
    const why = answer === 'unanswered' ? 'No answer came.' : `No one could be asked: ${answer.unreachable}.`;
    return { ...held, error: `${question} ${why}` } as Reply;
  }

  async act(action: string, args: Args): Promise<Ending | undefined> {
    let reply = await this.outside.send(action, args);
    if (!reply.ok && reply.code === 'needs_confirmation') {
      // Sending it again would repeat the part that has run, so the navigator sends the rest by itself.
      if (isRecord(reply.verify) && reply.verify.actionTaken) {
        this.note({ action, args }, reply);
        return undefined;
      }
      reply = await this.putToPerson(reply, { action, args });
    }
    this.note({ action, args }, reply);
    return this.stopFor(reply);
  }

  private async look(): Promise<Ending | undefined> {
    const { send } = this.outside;
    const seen = await send('snapshot');
    const marks = this.goal.vision && seen.ok ? await send('snapshot', { mode: 'vision' }) : undefined;
    const picture = typeof marks?.screenshot === 'string' ? marks.screenshot : undefined;
    this.situation.image = picture && readFileSync(picture, 'base64');
    if (picture) rmSync(picture);
    if (seen.ok) this.url = String(seen.url);
    this.snapshot = seen.ok
      ? `${seen.title}\n${seen.snapshot}${marks?.ok ? `\nThe marks in the picture:\n${marks.snapshot}` : ''}`
      : '';
    if (seen.ok) this.shown.add(this.snapshot, this.url, this.trajectory.length, true);
    this.situation.page = seen.ok
      ? `${this.url}\n${this.snapshot}`
      : `${seen.error} ${this.moves.usableHint(seen.hint)}`;
    return this.stopFor(seen);
  }

  /** A success needs the validator's word, for each part words that a page really showed, and proofs that agree. */
  private async validate(claim = '', offered: string[] = []): Promise<Ending | undefined> {
    const passages = offered.slice(0, MOST_QUOTES).map((words) => {
      const found = this.shown.find(words);
      return found
        ? `${found.gone ? 'Gone now, and last seen after' : 'After'} step ${found.step}, on ${found.url}: ${found.passage}`
        : `No page showed: ${words}`;
    });
    const { success, evidence: quotes, answer, reason } = await this.roles.validate(this.situation, claim, passages);
    const found = quotes.map((quote) => this.shown.find(quote));
    const parts = found.filter((each) => each !== undefined);
    const needed = Math.max(1, this.situation.parts.length);
    const ending: Ending = {
      stopped: 'done',
      result: answer || claim || quotes.join('\n'),
      evidence: parts.at(-1),
      parts: parts.length > 1 ? parts : undefined,
    };
    const doubt = [
      !success && (reason || 'the goal has not been reached'),
      found.includes(undefined) && `no page showed ${JSON.stringify(quotes[found.indexOf(undefined)])}`,
      parts.length < needed && `it has evidence for ${parts.length} of the goal's ${needed} parts`,
      ...unprovenClaims(this.report(ending, 0, false)),
    ].find(Boolean);
    if (!doubt) return ending;
    this.history.add(`The validator did not accept that the goal is reached: ${doubt}`);
    return undefined;
  }

  /** Runs a known procedure. If that does not finish the goal, the navigator goes on from where it stopped. */
  async replay(path: string): Promise<Ending | undefined> {
    let reply = await this.outside.send('replay', { path });
    for (let asked = 0; ; ) {
      const steps = (reply.results ?? []) as (Request & { result: Reply })[];
      const from = Number(reply.failedStep);
      const held = reply.code === 'needs_confirmation' && from > asked ? steps.pop() : undefined;
      for (const step of steps) this.note(step, step.result);
      if (!held) break;
      asked = from;
      reply = await this.putToPerson(held.result, { action: 'replay', args: { path, from } });
      if (!reply.results) this.note(held, reply);
    }
    return this.stopFor(reply) ?? (reply.ok ? ((await this.look()) ?? this.validate()) : undefined);
  }

  private async make(move: Move): Promise<Ending | undefined> {
    let request: Request;
    try {
      request = this.moves.admit(move);
    } catch (error) {
      this.note(move, toFailure(error));
      return undefined;
    }
    const concern = this.caution.concern({ ...move, ...request }, this.snapshot, this.url);
    if (concern !== undefined) {
      const { proceed, reason } = await this.roles.lookAhead(
        this.situation,
        changesMade(this.trajectory).slice(-STEPS_BEFORE),
        concern,
      );
      if (!proceed) {
        this.note(request, refusal(`The look-ahead refused it: ${reason}`, 'Keep to the goal.'));
        return undefined;
      }
      this.caution.allow(request, this.url);
    }
    return this.act(request.action, request.args);
  }

  /** In order, until one fails: those after it were chosen for a page that did not come. */
  private async makeAll(moves: Move[]): Promise<Ending | undefined> {
    for (const [index, move] of moves.entries()) {
      const { action, args } = move;
      if (action === 'give_up') return { stopped: 'gave_up', result: String(args.reason ?? 'The navigator gave up.') };
      if (action === 'done')
        return (
          (await this.look()) ?? this.validate(String(args.answer ?? ''), [args.evidence ?? []].flat().map(String))
        );
      const ending = await this.make(move);
      if (ending) return ending;
      if (this.trajectory.at(-1)?.ok) continue;
      const left = moves.length - index - 1;
      if (left > 0) this.history.add(`Not run, since that failed: the ${left} after it.`);
      break;
    }
    return undefined;
  }

  /** How often these moves have now been chosen on this page. Refs are new after each load, and say nothing. */
  private countRepeat(moves: Move[]): number {
    const lines = this.snapshot.split('\n');
    const chosen = moves.map(({ action, args }) => [
      action,
      { ...args, ref: lines.find((line) => line.includes(`[ref=${args.ref}]`)) },
    ]);
    const state = JSON.stringify([chosen, this.situation.page]).replace(/\[ref=e\d+\]/g, '');
    const count = (this.repeats.get(state) ?? 0) + 1;
    this.repeats.set(state, count);
    return count;
  }

  async pursue(): Promise<Ending> {
    const { max, maxRepeats, maxTokens } = this.goal;
    for (let turn = 0; turn < max; turn++) {
      const tokens = maxTokens - this.outside.model.tokens;
      if (tokens <= 0) return { stopped: 'budget', result: `The budget of ${maxTokens} tokens is used up.` };
      const wall = await this.look();
      if (wall) return wall;
      this.history.turn++;
      const { notes, actions } = await this.roles.navigate(this.situation, { turns: max - turn, tokens });
      if (notes) this.situation.notes = notes.slice(0, LONGEST_NOTES);
      if (this.countRepeat(actions) > maxRepeats) {
        const what = `It kept choosing \`${actions[0]?.action}\` on a page that did not change.`;
        return { stopped: 'loop', result: `${what} ${this.lastFailure()}`.trim() };
      }
      const ending = await this.makeAll(actions);
      if (ending) return ending;
    }
    return { stopped: 'budget', result: `The goal was not reached in ${max} turns.` };
  }

  /** Not the history's line for a step, which holds what was typed. */
  private lastFailure(): string {
    const { lastLine } = this.history;
    return lastLine.startsWith('The validator') ? lastLine : (this.trajectory.at(-1)?.error ?? '');
  }

  report({ stopped, result, evidence, parts }: Ending, ms: number, replayed: boolean): RunReport {
    const { trajectory, goal } = this;
    const ok = stopped === 'done';
    return {
      ok,
      needsHuman: stopped === 'needs_human',
      goal: goal.goal,
      startUrl: goal.startUrl,
      plan: this.situation.plan,
      result,
      stopped,
      ...(!ok && { changed: changesMade(trajectory), url: this.url || undefined }),
      steps: trajectory.length,
      selfHeals: trajectory.filter(({ selfHealed }) => selfHealed).length,
      replayed,
      ms,
      usage: this.outside.model.usage,
      evidence,
      parts,
      trajectory,
    };
  }
}

export function endingOf(thrown: unknown): Ending {
  const error = asTsaaganError(thrown);
  return { stopped: error.code === 'cancelled' ? 'cancelled' : 'error', result: error.message, error };
}
