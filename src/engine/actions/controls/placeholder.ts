import { TsaaganError } from '../../../base/errors.js';
import { mention } from '../../targets/lines.js';
import { focusedTarget, type Target } from '../../targets/targets.js';
import type { Act } from '../act.js';
import { click } from '../pointing.js';

const OPENING_MS = 1500;

/** Clicks what only looks like a field, and gives the field that takes its place and the focus. */
export async function openPlaceholder(act: Act, placeholder: Target): Promise<Target> {
  const before = (await focusedTarget(act, placeholder.frame)).target?.found.node;
  await act.beforeLastStep(() => click(act, placeholder));
  const field = await act.deadline.within(OPENING_MS).poll(async () => {
    const { target } = await focusedTarget(act, placeholder.frame);
    return /^(line|lines|rich)$/.test(target?.found.field ?? '') && target?.found.node !== before && target;
  });
  if (field) return field;
  const message = `The ${mention(placeholder.found)} opens no text field on a click.`;
  throw new TsaaganError('not_editable', message, 'Find the field itself with `snapshot`.');
}
