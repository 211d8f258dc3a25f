import { TsaaganError } from '../../../base/errors.js';
import type { CalendarDay, CalendarState } from '../../../page/protocol/choices.js';
import { mention } from '../../targets/lines.js';
import { type Target, targetOf } from '../../targets/targets.js';
import { mismatch } from '../../verify/final-checks.js';
import type { Act } from '../act.js';
import { click } from '../pointing.js';
import type { StepResult } from '../step.js';

/** How long a calendar may take to open, to turn a page, and to fill its field. */
const ANSWER_MS = 1500;
const MOST_PAGES = 150;

/** A date such as 2027-03-14. No other form says which number is the month. */
export function isoDayIn(text: string): Omit<CalendarDay, 'node'> | undefined {
  const [year = 0, month = 0, day = 0] = /^(\d{4})-(\d\d?)-(\d\d?)$/.exec(text.trim())?.slice(1).map(Number) ?? [];
  const exists = month >= 1 && month <= 12 && day >= 1 && day <= new Date(year, month, 0).getDate();
  return exists ? { month: year * 12 + month - 1, day } : undefined;
}

/** Sets a field that takes no typing: opens its calendar, turns to the month, and clicks the day. */
export async function pickDate(act: Act, field: Target, date: Omit<CalendarDay, 'node'>): Promise<StepResult> {
  const wanted = { ...date, node: field.found.node };
  const atRest = (left?: number): Promise<CalendarState | undefined> =>
    act.deadline.within(ANSWER_MS).poll(async () => {
      const state = await act.ask(field, 'readCalendar', wanted);
      return state && !state.moving && state.first !== left && state;
    });
  const refusal = (why: string): TsaaganError =>
    new TsaaganError(
      'not_editable',
      `The ${mention(field.found)} takes no typing, and ${why}.`,
      'Look with `snapshot`, and use `click`.',
    );

  return act.beforeLastStep(async () => {
    // One that is open may be another field's.
    if (!field.found.focused || !(await act.ask(field, 'readCalendar', wanted))) await click(act, field);
    let state = await atRest();
    if (!state) throw refusal('opens no calendar that can be read');
    for (let pages = 0; !state.day; pages++) {
      if (!state.arrow || pages === MOST_PAGES) throw refusal('its calendar does not turn to that month');
      act.allowMore(600);
      await click(act, targetOf(field.frame, state.arrow));
      state = await atRest(state.first);
      if (!state) throw refusal('its calendar does not turn to that month');
    }
    await click(act, targetOf(field.frame, state.day));
    let value = '';
    const taken = await act.deadline.within(ANSWER_MS).poll(async () => {
      const { text, holds } = await act.ask(field, 'showsDate', wanted);
      value = text;
      return holds;
    });
    if (!taken) throw mismatch(field, value);
    return { target: field, value, effect: 'changed' };
  });
}
