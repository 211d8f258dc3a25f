import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { TsaaganError, toFailure } from '../../base/errors.js';
import type { Call, Result } from '../../engine/call.js';
import type { Verify } from '../../engine/verify/verify.js';
import { MANUAL, type Step, type StepEffect } from './record-file.js';
import { fitsAddress, shortfallOf } from './step-effects.js';

// How one step of a record is run, and held to what it did before.

/** Verbs that would make a record run itself, or change what is recorded. */
const NOT_REPLAYED = /^(replay|record)/i;

/** The tabs that the replay has opened so far. */
export type OpenedTabs = Verify['newTabs'];

/** An empty `path` leaves the choice to the verb. A relative one starts from the caller's folder. */
function withCallersPaths({ path, ...args }: Step['args'], cwd = process.cwd()): Step['args'] {
  const absolute = (each: unknown): unknown =>
    typeof each === 'string' ? resolve(cwd, each.replace(/^~(?=$|\/)/, homedir)) : each;
  if (path === undefined || path === '') return args;
  return { ...args, path: Array.isArray(path) ? path.map(absolute) : absolute(path) };
}

/** Only the caller can confirm, never the file. A verb that is never held takes no `confirm`. */
function prepareVerb(
  call: Call,
  { action, args: { confirm: _, ...stored } }: Step,
  confirm = false,
): () => Promise<Result> {
  const args = /^(extract|upload_file|screenshot|pdf)$/.test(action)
    ? withCallersPaths(stored, call.caller.cwd)
    : stored;
  const plain = call.prepareStep({ action, args });
  try {
    return confirm ? call.prepareStep({ action, args: { ...args, confirm } }) : plain;
  } catch {
    return plain;
  }
}

/** An entered value shows in a refusal too, as in "Lamp exists already". So with an alert up, only a message counts. */
function withoutEchoesIfAlerted(expected: StepEffect, stored: StepEffect | undefined, verify: Verify): StepEffect {
  const messages = expected.shows?.filter((_, index) => !/^\{\{[^{}]+\}\}$/.test(stored?.shows?.[index] ?? ''));
  const isAlerted = verify.changes.some((line) => /^[+~] alert /.test(line));
  return isAlerted && messages?.length ? { ...expected, shows: messages } : expected;
}

async function checked(call: Call, step: Step, stored: Step, result: Result): Promise<Result> {
  if (!result.ok || !result.verify) return result;
  const verify = result.verify as Verify;
  const shortfall = await shortfallOf(call, withoutEchoesIfAlerted(step.expect ?? {}, stored.expect, verify), verify);
  if (shortfall === undefined) return result;
  const hint = "Look at the page. If it is right, correct the step's `expect` in the record.";
  const failure = new TsaaganError(
    'expectation_failed',
    `It did not do what it did when recorded: ${shortfall}.`,
    hint,
  );
  return { ...result, ...toFailure(failure) };
}

/** Throws if the step is not well formed. */
export function prepareStep(
  call: Call,
  step: Step,
  { stored, next, confirm, opened }: { stored: Step; next?: Step; confirm?: boolean; opened: OpenedTabs },
): () => Promise<Result> {
  const { action, args } = step;
  if (NOT_REPLAYED.test(action)) throw new Error(`\`${action}\` cannot be a step`);
  if (action === MANUAL) {
    const task = String(args.task ?? 'It could not be recorded.');
    return async () => toFailure(new TsaaganError('needs_human', task, 'This step is for the person.'));
  }
  const run = prepareVerb(call, step, confirm);
  return async () => {
    // A tab of an earlier run may still be open, and this run's may have other ids in its address.
    const tab = /^(switch|close)_tab$/.test(action) && opened.findLast(({ url }) => fitsAddress(url, String(args.url)));
    const result = await (tab ? call.prepareStep({ action, args: { id: tab.id } }) : run)();
    opened.push(...((result.verify as Partial<Verify> | undefined)?.newTabs ?? []));
    if (result.outcome === 'already_signed_in') return { ok: true, warning: 'Someone was signed in already.' };
    // A sign-in page sends on whoever is signed in.
    return action === 'goto' && next?.action === 'login' ? result : checked(call, step, stored, result);
  };
}
