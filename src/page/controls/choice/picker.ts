import { TsaaganError } from '../../../base/errors.js';
import { textMatcher, textOf } from '../../dom/text.js';
import { activeElement, is } from '../../dom/tree.js';
import type { ChoiceApi } from '../../protocol/choices.js';
import { elementOf, liveElement, mention } from '../../targets/handles.js';
import { floatingNextTo } from './popup.js';

// Text fields that have a picker or suggestions.

const MOST_LISTED = 30;
/** The last days of a month, or the hours of a morning. */
const DATES_OR_TIMES = /25\D*26\D*27\D*28|0?8(:\d\d\D*)*\D*0?9\D*10\D*11|09:[03]0.*10:00/s;

function hasPicker(field: Element): boolean {
  if (field.matches('[aria-haspopup=dialog], [aria-haspopup=grid]')) return true;
  return floatingNextTo(field).some((popup) => DATES_OR_TIMES.test(textOf(popup, 2000)));
}

export const commitField: ChoiceApi['commitField'] = (node) => {
  const field = liveElement(node);
  // A grid may take leaving its editor for a cancellation.
  if (!field || !is(field, 'input') || field !== activeElement() || field.closest('[role=gridcell]')) return false;
  const keepsFocus = field.role === 'spinbutton' || field.list !== null;
  if (!keepsFocus && !hasPicker(field)) return false;
  field.blur();
  // A picker would open again, and cover what comes next.
  if (keepsFocus) field.focus({ preventScroll: true });
  return true;
};

export const suggestionFor: ChoiceApi['suggestionFor'] = ({ node, wanted }) => {
  const field = elementOf(node);
  if (!is(field, 'input') || !field.list) return null;
  const options = [...field.list.options].filter(({ disabled }) => !disabled);
  const { equals } = textMatcher(wanted);
  const option =
    options.find(({ value }) => value === wanted) ??
    options.find(({ value }) => equals(value)) ??
    options.find(({ label }) => equals(label));
  if (option) return option.value;
  const offered = options.slice(0, MOST_LISTED).map(({ value }) => JSON.stringify(value));
  throw new TsaaganError(
    'not_found',
    `The ${mention(field)} has no suggestion ${JSON.stringify(wanted)}.`,
    `It offers ${offered.join(', ') || 'none yet'}. It takes any text by \`type\`.`,
  );
};
