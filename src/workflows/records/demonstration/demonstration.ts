import { rmSync } from 'node:fs';
import { Deadline } from '../../../base/deadline.js';
import { asTsaaganError, TsaaganError } from '../../../base/errors.js';
import { RECORD_STEPS } from '../../../base/limits.js';
import type { Call } from '../../../engine/call.js';
import type { Guard } from '../../../engine/hooks.js';
import type { Session } from '../../../engine/session/session.js';
import { credentialsFor } from '../../../safety/login/credentials.js';
import { noteSignIn } from '../../../safety/policy/accounts.js';
import { refusalOfTab } from '../../../safety/policy/page-access.js';
import { webOrigin } from '../../../safety/secrets/origins.js';
import { redactor } from '../../../safety/secrets/redactor.js';
import { manualStep, type Step, type Variables } from '../record-file.js';
import { type Recording, rewriteSteps } from '../recorder.js';
import { secretsIn, stepsOf } from './move-steps.js';
import { type Move, movesOf } from './moves.js';
import { tidied } from './tidy.js';
import { Watcher } from './watcher.js';

const ENDING_MS = 10_000;

interface Demonstration {
  watcher: Watcher;
  recording: Recording;
  /** Removes what was set up for it. */
  end(): void;
  /** Set once it is being ended, by the badge's button or by `record_stop`. */
  ending?: Promise<void>;
}

declare module '../../../engine/session/session.js' {
  interface SessionState {
    demonstration?: Demonstration;
    signInAdvice?: string;
  }
}

/** Tsaagan's own input would be taken for the person's. */
export const demonstrationGuard: Guard = {
  async admit({ session }): Promise<void> {
    if (!session.state.demonstration) return;
    throw new TsaaganError(
      'not_allowed',
      'The person is showing a task in this session, so Tsaagan does not act.',
      'End the recording with `record_stop` once they have finished.',
    );
  },
};

function stepsSoFar({ watcher }: Demonstration, variables: Variables): Step[] {
  const steps = stepsOf(tidied(movesOf(watcher.log.entries())), variables);
  if (steps.length <= RECORD_STEPS) return steps;
  return [
    ...steps.slice(0, RECORD_STEPS - 1),
    manualStep(`Do the rest, as a record has at most ${RECORD_STEPS} steps`),
  ];
}

export const isWatching = ({ state }: Session): boolean => state.demonstration !== undefined;

export function countShownSteps({ state: { demonstration } }: Session): number | undefined {
  return demonstration && stepsSoFar(demonstration, {}).length;
}

/** Only at the end, as half a card number, or a password in the wrong field, does not look like a secret. */
function save(session: Session, demonstration: Demonstration): void {
  const { watcher, recording } = demonstration;
  const moves = movesOf(watcher.log.entries());
  const secrets = secretsIn(moves);
  for (const { value, isPassword } of secrets) if (isPassword) redactor.learn(value);
  recording.secrets.push(...secrets.map(({ value }) => value));
  if (secrets.some(({ isPassword }) => isPassword))
    noteSignIn(session, [...new Set(moves.flatMap(({ url }) => url ?? []))]);
  session.state.signInAdvice = adviceOnSignIn(tidied(moves));
  recording.record.variables = {};
  rewriteSteps(recording, stepsSoFar(demonstration, recording.record.variables));
}

/** What the person must store before a replay can sign in for them. */
function adviceOnSignIn(moves: Move[]): string | undefined {
  const lacking = moves.flatMap((move) => {
    const origin = move.kind === 'login' && webOrigin(move.url ?? '');
    if (!origin) return [];
    try {
      credentialsFor({ account: move.account }, [origin]);
      return [];
    } catch (error) {
      const { message, hint } = asTsaaganError(error);
      return `No password was recorded, and a replay signs in from the vault. ${message} ${hint}`;
    }
  });
  return lacking[0];
}

/** Refuses before a recording is begun. */
export async function requireWatchable(call: Call): Promise<void> {
  if (call.session.driver.describe().headless === true)
    throw new TsaaganError(
      'unsupported',
      'This browser has no window in which a person could show a task.',
      'Start the session in native mode, or with headless=false.',
    );
  const refusal = await refusalOfTab(await call.session.tab(call.deadline), call);
  if (refusal) throw refusal;
}

export async function startDemonstration({ session, deadline }: Call, recording: Recording): Promise<void> {
  const tab = await session.tab(deadline);
  const watcher = new Watcher(session);
  const onSessionEnd = (): void => {
    demonstration.end();
    // Nobody is left to tell of a file that cannot be written.
    void Promise.allSettled([(async (): Promise<void> => save(session, demonstration))()]);
  };
  const hideBadge = session.badge.show({
    title: 'Recording what you do',
    detail: 'Only this tab, and those that it opens.',
    button: 'Finish',
    onPress: () => void Promise.allSettled([endDemonstration(session, new Deadline(ENDING_MS))]),
  });
  const demonstration: Demonstration = {
    watcher,
    recording,
    end(): void {
      watcher.abandon();
      hideBadge();
      session.signal.removeEventListener('abort', onSessionEnd);
      session.state.demonstration = undefined;
    },
  };
  session.state.demonstration = demonstration;
  session.signal.addEventListener('abort', onSessionEnd);
  try {
    await tab.channel.activateTab(tab.id, deadline);
    await watcher.start(tab, deadline);
  } catch (error) {
    demonstration.end();
    session.state.recording = undefined;
    rmSync(recording.path, { force: true });
    throw error;
  }
}

/** Puts what the person did into the recording. */
export async function endDemonstration(session: Session, deadline: Deadline): Promise<void> {
  const { demonstration } = session.state;
  if (!demonstration) return;
  demonstration.ending ??= demonstration.watcher.stop(deadline).finally(() => {
    demonstration.end();
    save(session, demonstration);
  });
  await demonstration.ending;
}

export function takeSignInAdvice({ state }: Session): string | undefined {
  const advice = state.signInAdvice;
  state.signInAdvice = undefined;
  return advice;
}
