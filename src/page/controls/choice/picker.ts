import { TsaaganError } from '../../../base/errors.js';
import { textMatcher } from '../../dom/text.js';
import { activeElement, is } from '../../dom/tree.js';
import type { ChoiceApi } from '../../protocol/choices.js';
import { elementOf, liveElement, mention } from '../../targets/handles.js';
import { boxesNextTo } from './popup.js';

// Text fields that have a picker or suggestions.

const MOST_LISTED = 30;
/** A widget may look some frames later whether the focus has really gone. */
const LEAVING_MS = 80;
/** The last days of a month, or the hours of a morning. */
const DATES_OR_TIMES = /25\D*26\D*27\D*28|0?8(:\d\d\D*)*\D*0?9\D*10\D*11|09:[03]0.*10:00/s;

function hasPicker(field: Element): boolean {
  if (field.matches('[aria-haspopup=dialog], [aria-haspopup=grid]')) return true;
  return boxesNextTo(field).some((popup) => DATES_OR_TIMES.test(popup.textContent ?? ''));
}

let left: { field: HTMLElement; at: number } | undefined;

export const commitField: ChoiceApi['commitField'] = (node) => {
  const field = liveElement(node);
  // A grid may take leaving its editor for a cancellation.
  if (!field || !is(field, 'input') || field !== activeElement() || field.closest('[role=gridcell]')) return false;
  // A picker would open again with the focus, and cover what comes next.
  left = hasPicker(field) ? undefined : { field, at: performance.now() };
  field.blur();
  return true;
};

export const returnToField: ChoiceApi['returnToField'] = () => {
  if (left && performance.now() - left.at < LEAVING_MS) return false;
  if (left && (activeElement() ?? document.body).matches('body') && !hasPicker(left.field))
    left.field.focus({ preventScroll: true });
  left = undefined;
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
