import { messageOf } from '../../base/errors.js';
import type { Call, DaemonCall, Result } from '../../engine/call.js';
import { mention } from '../../engine/targets/lines.js';
import type { Target } from '../../engine/targets/targets.js';
import type { Verify } from '../../engine/verify/verify.js';
import { withWarning } from '../with-warning.js';
import { remainsOf } from './failed-steps.js';
import { type KeyRun, splitAtSecrets } from './pressed-secrets.js';
import { MANUAL, manualStep, type Step } from './record-file.js';
import { addStep, type Recording, rewriteSteps } from './recorder.js';
import { expectOf } from './step-effects.js';
import { secretsEntered, stepOf, targetArgs } from './steps.js';
import { declare } from './variables.js';

const identity = ({ document, found }: Target): string => `${document} ${found.node}`;

function taskOf({ verb }: Call, target: Target | undefined, why: string): Step {
  const row = target?.found.row ? ` in ${JSON.stringify(target.found.row)}` : '';
  return manualStep(`Do what \`${verb}\` did${target ? ` to the ${mention(target.found)}${row}` : ''}: ${why}.`);
}

/** A secret becomes a `type` step, to which the keys of the next call may still belong. */
function addKeyRuns(recording: Recording, call: Call, runs: KeyRun[], verify: Verify): void {
  const { variables, steps } = recording.record;
  const [durable] = call.state.durables ?? [];
  for (const [index, run] of runs.entries()) {
    const { pressing } = recording;
    const place = index === 0 && durable ? targetArgs(durable, variables, true) : {};
    if ('keys' in run) {
      const expect = index === runs.length - 1 ? expectOf(verify, variables) : undefined;
      addStep(recording, { action: call.verb, args: { ...place, keys: run.keys }, expect }, verify.urlBefore);
    } else if (pressing && pressing.step === steps.at(-1)) {
      pressing.text += run.secret;
      recording.secrets.push(pressing.text);
    } else {
      // One character is in too many texts to be looked for.
      if (run.secret.length > 1) recording.secrets.push(run.secret);
      const text = declare(variables, run.field?.name.replace(/\d+/g, '') || 'code', null);
      const step = addStep(recording, { action: 'type', args: { ...place, text } }, verify.urlBefore);
      recording.pressing = { step, text: run.secret };
    }
  }
}

/** Setting a field anew makes up for a try that failed. A second click does not undo the first. */
function dropEarlierTries(recording: Recording, { verb, traits, targets, args }: Call): void {
  const replaces = traits.entersText
    ? verb !== 'paste' && args.clear !== false
    : /^(select|check|fill_form)$/.test(verb);
  const retried = targets.map(identity);
  const { steps } = recording.record;
  const isRetried = (step: Step): boolean =>
    retried.includes(recording.unfinished.get(step) ?? '') && (replaces || step === steps.at(-1));
  if (recording.unfinished.size > 0 && steps.some(isRetried))
    rewriteSteps(
      recording,
      steps.filter((step) => !isRetried(step)),
    );
}

/** Gives the steps that it added. */
function addCall(recording: Recording, call: Call, result: Result): Step[] {
  const verify = result.verify as Verify | undefined;
  const { args, hole } = result.ok ? { args: call.args, hole: false } : remainsOf(call, result);
  const add = (step: Step): Step => addStep(recording, step, verify?.urlBefore);
  const runs = args && 'keys' in args ? splitAtSecrets(call.state.pressed ?? []) : undefined;
  const fields = args?.fields as unknown[] | undefined;
  const unnamed = call.targets.slice(0, fields?.length).find((_, index) => !call.state.durables?.[index]);
  const added: Step[] = [];
  if (result.ok) dropEarlierTries(recording, call);
  if (args && unnamed && !call.traits.signsIn && verify)
    added.push(add(taskOf(call, unnamed, 'nothing tells it from others like it')));
  else if (runs && verify) addKeyRuns(recording, call, runs, verify);
  else if (args) added.push(add(stepOf({ ...call, args }, result, recording.record.variables)));
  if (hole) {
    const target = fields || call.verb === 'fill_form' ? call.targets.at(-1) : call.targets[0];
    const step = add(taskOf(call, target, `it changed the page, and then failed with ${result.code}`));
    if (target && result.code !== 'request_failed') recording.unfinished.set(step, identity(target));
    added.push(step);
  }
  return added;
}

/** Adds to its session's recording what a call did. */
export function recordCall(result: Result, call: DaemonCall | Call): Result {
  const recording = ('session' in call ? call.session : call.hub.find(call.sessionName))?.state.recording;
  if (!recording) return result;
  try {
    // A wall stops a replay by itself if it comes again. What else the person did is not known.
    if (result.endedBy === 'resume')
      addStep(recording, manualStep(String(call.args.reason ?? 'Do what you did here when it was recorded.')));
    if (!('session' in call) || !(result.verify || call.traits.recorded)) return result;
    const secrets = secretsEntered(call);
    recording.secrets.push(...secrets);
    const manual = addCall(recording, call, result).find(({ action }) => action === MANUAL);
    // What has only now become known as a secret may be in an earlier step.
    if (secrets.length > 0 || call.traits.signsIn) rewriteSteps(recording, recording.record.steps);
    if (!manual) return result;
    const mend = recording.unfinished.has(manual) ? ', unless you repeat it on that target and it works' : '';
    return withWarning(result, `This cannot be replayed, so a replay will stop here for the person${mend}.`);
  } catch (error) {
    return withWarning(result, `This step was not recorded: ${messageOf(error).replace(/\.$/, '')}.`);
  }
}
