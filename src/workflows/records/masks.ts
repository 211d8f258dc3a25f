import { REDACTED } from '../../base/elision.js';
import type { ActionRecord, Step } from './record-file.js';
import { declare } from './variables.js';

const isMasked = (text: string | null | undefined): boolean => text?.includes(REDACTED) ?? false;

/**
 * Where the redactor has masked part of a record, the text is lost, and the mask must never be entered in its place.
 * So each becomes a variable that has to be given, and a check that has one is dropped.
 */
export function withoutMasks(record: ActionRecord): ActionRecord {
  const variables = Object.fromEntries(
    Object.entries(record.variables).map(([name, value]) => [name, isMasked(value) ? null : value]),
  );
  const unmasked = (value: unknown): unknown => {
    // A variable's own name may have been masked too.
    if (typeof value === 'string')
      return value.replace(/\{\{[^{}]*\}\}|\[secret\]/g, (found) =>
        found === REDACTED ? declare(variables, 'masked', null) : found,
      );
    if (Array.isArray(value)) return value.map(unmasked);
    if (typeof value !== 'object' || value === null) return value;
    return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, unmasked(field)]));
  };
  const steps = record.steps.map(({ action, args, expect }): Step => {
    const shows = expect?.shows?.filter((text) => !isMasked(text));
    return {
      action,
      args: unmasked(args) as Step['args'],
      expect: expect && {
        ...expect,
        url: isMasked(expect.url) ? undefined : expect.url,
        shows: shows?.length ? shows : undefined,
      },
    };
  });
  return { ...record, variables, steps };
}
