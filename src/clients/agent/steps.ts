import type { RunStep } from '../../base/run-report.js';
import { type Args, isRecord, type Reply } from '../../daemon/wire.js';
import { inline } from '../render/fields.js';

const SECRET = '[secret]';
export const ENTERS_TEXT = /^(type|type_human|paste|fill_form)$/;

/** Text that did not go in may have been meant for a password field. */
const maySeemSecret = (ok: unknown, value: unknown): boolean => !ok || String(value).startsWith('•');

function withoutSecrets(args: Args, reply: Reply): Args {
  if (!Array.isArray(args.fields)) {
    const value = isRecord(reply.verify) && reply.verify.value;
    return 'text' in args && maySeemSecret(reply.ok, value) ? { ...args, text: SECRET } : args;
  }
  const fields = args.fields.map((field: unknown, index) => {
    const { ok, value } = (reply.fields as Args[] | undefined)?.[index] ?? {};
    if (!maySeemSecret(ok, value)) return field;
    return isRecord(field) ? { ...field, text: undefined, value: SECRET } : SECRET;
  });
  return { ...args, fields };
}

/** A step as it is printed and filed. */
export function stepOf(action: string, args: Args, reply: Reply): RunStep {
  return {
    action,
    args: ENTERS_TEXT.test(action) ? withoutSecrets(args, reply) : args,
    ok: reply.ok,
    ...(!reply.ok && { code: reply.code, error: reply.error }),
    target: isRecord(reply.target) ? inline({ ...reply.target, ref: undefined }) : undefined,
    verify: reply.verify as RunStep['verify'],
    selfHealed: reply.selfHealed === true || undefined,
  };
}
