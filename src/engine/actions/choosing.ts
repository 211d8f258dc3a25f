import { hasCode, TsaaganError } from '../../base/errors.js';
import type { Choice } from '../../page/protocol/choices.js';
import { mention } from '../targets/lines.js';
import { type Target, targetOf } from '../targets/targets.js';
import type { Act } from './act.js';
import { setSuggestion } from './choices/datalist.js';
import { LEVEL_MARK, setList } from './choices/list.js';
import { setSelect } from './choices/native-select.js';
import { setChecked } from './choices/switch.js';
import { committed } from './controls/commit.js';
import { chooseInTree } from './controls/tree-field.js';
import type { StepResult } from './step.js';
import { enterText, notAField } from './typing.js';

export interface Options extends Omit<Choice, 'node'> {
  /** A list that takes several is left with these alone. A `<select>` always is. */
  exact?: boolean;
}

/** Chooses in a list of any kind. Anything that may open one is tried, except what plainly does another job. */
export async function choose(act: Act, target: Target, { wanted, by, exact = false }: Options): Promise<StepResult> {
  const { field, node } = target.found;
  if (target.options) return chooseInTree(act, target, wanted);
  const mayOpenList = target.source === 'dom' && (field === undefined || ['select', 'list', 'line'].includes(field));
  const [only = '', second] = wanted;
  const maySuggest = mayOpenList && field === 'line' && second === undefined;
  const suggestion = maySuggest ? await act.ask(target, 'suggestionFor', { node, wanted: only }) : null;
  if (suggestion !== null) return setSuggestion(act, target, suggestion);
  const nested = wanted.some((label) => LEVEL_MARK.test(label));
  const found = mayOpenList && (await act.ask(target, 'beginChoice', { node, nested }));
  if (!found) throw notAField(target, 'a list of options', 'Open it with `click`, then click the option.');
  const list = found.node === node ? target : targetOf(target.frame, found);
  return found.field === 'select' ? setSelect(act, list, wanted, by) : setList(act, list, wanted, exact);
}

/** The browser draws the options of a `<select>` outside the page, so a click that cannot reach one chooses it. */
export async function chooseUndrawn(act: Act, option: Target, refusal: unknown): Promise<StepResult> {
  const { role, name, node } = option.found;
  const mayBeOne = hasCode(refusal, 'not_visible') && role === 'option' && option.source === 'dom' && !act.input.sent;
  const list = mayBeOne ? await act.ask(option, 'beginChoice', { node, nested: false }) : null;
  if (list?.field !== 'select') throw refusal;
  return setSelect(act, targetOf(option.frame, list), [name], 'label');
}

const YES = /^(true|yes|on|1|checked|x)$/i;
const NO = /^(false|no|off|0|unchecked|)$/i;

/** Gives any kind of field a value. */
export async function fill(act: Act, target: Target, value: string): Promise<StepResult> {
  const { field } = target.found;
  if (field === 'select' || field === 'list') return choose(act, target, { wanted: [value], by: 'either' });
  if (field !== 'toggle')
    return committed(act, target, value, await enterText(act, target, { text: value, existing: 'replace' }));
  if (YES.test(value.trim()) || NO.test(value.trim())) return setChecked(act, target, YES.test(value.trim()));
  throw new TsaaganError(
    'bad_usage',
    `The ${mention(target.found)} takes true or false, not ${JSON.stringify(value)}.`,
    'Name the box itself, and give true or false.',
  );
}
