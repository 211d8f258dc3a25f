import { isSecret } from '../dom/fields.js';
import { brief } from '../dom/text.js';
import { activeElement } from '../dom/tree.js';

const SELECTION_LIMIT = 100;

/** The text that is selected in the page or in a field, unless it is a secret. */
export function selectedText(): string {
  const active = activeElement();
  if (active && isSecret(active)) return '';
  const selection = (active?.ownerDocument ?? document).getSelection();
  return selection?.type === 'Range' ? brief(selection.toString(), SELECTION_LIMIT) : '';
}
