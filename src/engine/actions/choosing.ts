import { TsaaganError, tolerate } from '../../base/errors.js';
import { listed } from '../session/refs.js';
import { requireReachable } from '../targets/actionability.js';
import { mention } from '../targets/lines.js';
import { type Target, targetOf } from '../targets/targets.js';
import { mismatch } from '../verify/final-checks.js';
import type { Act } from './act.js';
import { click } from './pointing.js';
import { pressKeys } from './pressing.js';
import type { StepResult } from './step.js';
import { enterText, notAField } from './typing.js';

const OPENING_MS = 1500;
const TAKING_MS = 1500;

async function findOption(act: Act, list: Target, wanted: string): Promise<{ option: Target; offered: string[] }> {
  let offered: string[] = [];
  const look = async (): Promise<Target[] | undefined> => {
    const result = await act.ask(list, 'listOptions', { node: list.found.node, wanted });
    if (result.offered.length > 0) offered = result.offered;
    return result.matches.length > 0 ? result.matches.map((found) => targetOf(list.frame, found)) : undefined;
  };
  const typable = list.found.field === 'line' && !list.found.readonly;
  let options = await look();
  if (!options && offered.length === 0) {
    await click(act, list);
    await act.deadline.within(typable ? 200 : OPENING_MS).poll(async () => {
      options = await look();
      return options ?? offered.length > 0;
    });
  }
  if (!options && typable) {
    await enterText(act, list, { text: wanted, existing: 'replace' });
    options = await act.deadline.within(OPENING_MS * 2).poll(look);
  }
  const [option, ...others] = options ?? [];
  if (option && others.length === 0) return { option, offered };
  if (option) {
    const candidates = [option, ...others].map(({ ref, found }) => listed(ref, found));
    throw new TsaaganError(
      'ambiguous_target',
      `Several options are ${JSON.stringify(wanted)}.`,
      'Click one by its ref.',
      { candidates },
    );
  }
  if (act.input.sent && (await act.ask(list, 'inspect', list.found.node)).focused)
    await pressKeys(act, [{ modifiers: [], key: 'Escape' }]);
  const hint =
    offered.length > 0
      ? `It offers ${offered.map((label) => JSON.stringify(label)).join(', ')}.`
      : 'It showed no options. Look with `snapshot`.';
  throw new TsaaganError('not_found', `The ${mention(list.found)} has no option ${JSON.stringify(wanted)}.`, hint);
}

async function chooseFromList(act: Act, list: Target, wanted: string): Promise<string> {
  const { option, offered } = await findOption(act, list, wanted);
  await click(act, option);
  const label = option.found.name.replace(/…$/, '').toLowerCase();
  // "Pear juice" is no sign that "Pear" was taken.
  const longer = offered
    .map((other) => other.toLowerCase())
    .filter((other) => other.replace(/…$/, '') !== label && other.includes(label));
  let value = '';
  const taken = act.deadline.within(TAKING_MS).poll(async () => {
    value = await act.ask(list, 'shownChoice', list.found.node);
    return longer.reduce((shown, other) => shown.replaceAll(other, ''), value.toLowerCase()).includes(label);
  });
  if ((await act.unlessOvertaken(taken.then(Boolean))) === false) throw mismatch(list, value);
  return value;
}

export async function choose(act: Act, target: Target, wanted: string[], by: 'label' | 'either'): Promise<StepResult> {
  if (target.found.field === 'select') {
    const permit = await act.input.permit({ input: 'choice', target });
    await requireReachable(act, target);
    const labels = await permit.byScript(target, 'chooseOptions', { node: target.found.node, wanted, by });
    return { target, value: labels, checks: [{ target, holds: (value) => value === labels }] };
  }
  if (target.found.field !== 'list' && target.found.role !== 'combobox')
    throw notAField(target, 'a list of options', 'Open it with `click`, then click the option.');
  let value = '';
  for (const option of wanted) value = await chooseFromList(act, target, option);
  return { target, value: value || undefined };
}

/** The state of the box that a re-render put in this one's place. One that left with its row has none. */
async function stateOfHeir(act: Act, target: Target): Promise<string | undefined> {
  const heir = await act
    .ask(target, 'recall', { meaning: target.found, url: target.frame.url, want: 'toggle', heal: true })
    .catch(tolerate('stale_ref', 'ambiguous_target'));
  return heir?.checked?.toString();
}

/** Ticks or clears a box. One that is right already is left alone. */
export async function setChecked(act: Act, target: Target, checked: boolean): Promise<StepResult> {
  const { found } = target;
  if (found.field !== 'toggle') throw notAField(target, 'a checkbox, a radio button or a switch');
  let value: string | undefined = String(found.checked);
  if (found.checked === checked) return { target, value, effect: 'none' };
  if (found.role === 'radio' && !checked)
    throw notAField(target, 'something that can be cleared', 'Choose another radio button of its group.');
  await click(act, target);
  const taken = act.deadline.within(TAKING_MS).poll(async () => {
    const [held] = await act.ask(target, 'valuesOf', [found.node]);
    value = held ?? (await stateOfHeir(act, target));
    return value === undefined || value === String(checked);
  });
  if ((await act.unlessOvertaken(taken.then(Boolean))) === false) throw mismatch(target, value ?? '');
  return { target, value, checks: [{ target, holds: (held) => held === String(checked) }] };
}

const YES = /^(true|yes|on|1|checked|x)$/i;
const NO = /^(false|no|off|0|unchecked|)$/i;

/** Gives any kind of field a value. */
export async function fill(act: Act, target: Target, value: string): Promise<StepResult> {
  const { field } = target.found;
  if (field === 'select' || field === 'list') return choose(act, target, [value], 'either');
  if (field !== 'toggle') return enterText(act, target, { text: value, existing: 'replace' });
  if (YES.test(value.trim()) || NO.test(value.trim())) return setChecked(act, target, YES.test(value.trim()));
  throw new TsaaganError(
    'bad_usage',
    `The ${mention(target.found)} takes true or false, not ${JSON.stringify(value)}.`,
    'Name the box itself, and give true or false.',
  );
}
