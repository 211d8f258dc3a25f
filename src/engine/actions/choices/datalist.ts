import type { Target } from '../../targets/targets.js';
import type { Act } from '../act.js';
import { leaveField } from '../controls/commit.js';
import type { StepResult } from '../step.js';
import { enterText } from '../typing.js';

/** The browser draws these suggestions outside the page. Choosing one only fills the field, so its value is typed. */
export async function setSuggestion(act: Act, field: Target, text: string): Promise<StepResult> {
  const entered = await act.beforeLastStep(() => enterText(act, field, { text, existing: 'replace' }));
  // That closes the suggestions, and the page hears `change` as it does of a choice.
  await leaveField(act, field, text);
  return entered;
}
