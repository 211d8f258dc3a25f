import { plainWords } from '../../base/words.js';
import type { Act } from '../../engine/actions/act.js';
import type { Intent } from '../../engine/hooks.js';
import type { Chord } from '../../engine/keys.js';
import type { Target } from '../../engine/targets/targets.js';
import type { ControlContext, NearField } from '../../page/protocol/control.js';
import { type Judgement, judgeControl, type Trigger } from './control-consequence.js';

/** The description that came with the target holds for as long as finding it may take. */
const DESCRIPTION_MS = 1000;
const MOST_LABEL_CHARACTERS = 30;

/** The keys that still go to the element that has the focus now. */
export function chordsInPlace(chords: Chord[]): Chord[] {
  const leaves = chords.findIndex(({ key }) => key === 'Tab' || key === 'Escape');
  return leaves < 0 ? chords : chords.slice(0, leaves);
}

function triggerOf(act: Act, intent: Intent, { found, source }: Target): Trigger | undefined {
  if (intent.input === 'click') return 'click';
  // Held before the text goes in, so that the whole call can be repeated. A whole form is sent by its button.
  if (intent.input === 'text' && act.call.args.submit) return act.call.args.fields ? 'shortcut' : 'enter';
  if (intent.input !== 'keys') return undefined;
  const chords = chordsInPlace(intent.chords);
  const enters = chords.filter(({ key }) => key === 'Enter');
  // Something drawn is given the keys by a click.
  if (!found.field)
    return source !== 'dom' || enters.length > 0 || chords.some(({ key }) => key === 'Space') ? 'click' : undefined;
  if (enters.some(({ modifiers }) => modifiers.some((held) => held !== 'Shift'))) return 'shortcut';
  const hasLines = found.field === 'lines' || found.field === 'rich';
  return enters.some(({ modifiers }) => !hasLines || modifiers.length === 0) ? 'enter' : undefined;
}

/** Where there is no DOM, each short line on the screen may be the label of a field. */
function contextFromPixels({ found, surroundings: lines = [] }: Target): ControlContext {
  const labels = lines.filter((line) => line.length <= MOST_LABEL_CHARACTERS && line !== found.name);
  const fieldOf = (label: string): NearField => ({ label, markup: '', kind: 'line', value: '', distant: true });
  const own = found.field ? [{ ...fieldOf(found.name), own: true, distant: false }] : [];
  return {
    role: found.field ? found.role : 'clickable',
    name: found.name,
    fields: [...own, ...labels.map(fieldOf)],
    buttons: found.field ? labels.map((name) => ({ role: 'clickable', name })) : [],
    text: lines.join('\n'),
    widerText: lines.join(' '),
  };
}

async function contextOf(act: Act, target: Target): Promise<ControlContext> {
  const { frame, document, found, source } = target;
  if (source !== 'dom' || act.tab.scriptless) return contextFromPixels(target);
  const described = frame.takePrefetched('control', DESCRIPTION_MS);
  if (described?.node === found.node && !act.input.sent) return described.context;
  return frame.call('controlContext', found.node, act.deadline, { document });
}

/** The fields as they will be once the call has entered its values. */
function withEntries({ call }: Act, fields: NearField[], text: string): NearField[] {
  const entries = (call.args.fields ?? []) as Record<string, unknown>[];
  return fields.map((field) => {
    const entry = entries.find(
      ({ label, name = label }) => name && plainWords(String(name)) === plainWords(field.label),
    );
    return { ...field, value: field.own ? text : String(entry?.value ?? entry?.text ?? field.value) };
  });
}

/** What this input would commit the user to, with the row that a pressed control is in. */
export async function judgeIntent(act: Act, intent: Intent): Promise<(Judgement & { row: string }) | undefined> {
  const target = 'target' in intent ? intent.target : undefined;
  const trigger = target && triggerOf(act, intent, target);
  if (!target || !trigger) return undefined;
  const context = await contextOf(act, target);
  const fields =
    intent.input === 'text' ? withEntries(act, context.fields, target.found.secret ? '' : intent.text) : context.fields;
  const judgement = judgeControl({ ...context, fields }, trigger);
  return judgement && { ...judgement, row: trigger === 'click' ? target.found.row : '' };
}
