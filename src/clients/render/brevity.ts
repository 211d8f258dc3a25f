// Leaves out of a text reply what the caller knows already, or what another line of it says.
import { MASK } from '../../base/elision.js';
import { type Args, isRecord } from '../../daemon/wire.js';

const NAMING_ARGUMENTS = ['text', 'name', 'label'];

export const recordOf = (value: unknown): Args => (isRecord(value) ? value : {});
const bare = (name: unknown): string =>
  String(name)
    .toLowerCase()
    .replace(/[\s:*]+$/, '');
export const changesOf = ({ verify }: Args): string[] => (recordOf(verify).changes as string[] | undefined) ?? [];

/** The fields of a successful reply that would say nothing new. `asked` are the call's arguments. */
export function needlessFields(reply: Args, asked: Args): string[] {
  const { verify, snapshot } = reply;
  const { value, urlAfter, urlChanged, newConsoleErrors } = recordOf(verify);
  const { role, name, ref } = recordOf(reply.target);
  const start = ['~', role, name && JSON.stringify(name), '['].filter(Boolean).join(' ');
  const changes = changesOf(reply);
  const ownLine = changes.find((line) => line.startsWith(start) && line.includes(`[ref=${ref}]`, start.length - 1));
  const isOutline = typeof snapshot === 'string' && reply.mode === 'a11y';
  const asAsked =
    (ref !== undefined && asked.ref === ref && !reply.selfHealed) ||
    (Boolean(name) &&
      NAMING_ARGUMENTS.some((key) => bare(asked[key]) === bare(name) && (key !== 'text' || value === undefined)));
  const state = /^(checkbox|switch|radio)$/.test(String(role)) ? String(asked.checked ?? true) : undefined;
  const holdsAsked = value !== undefined && [asked.text, asked.value, state].includes(value);
  const inOwnLine = [value, JSON.stringify(value)].some((shown) => ownLine?.endsWith(`[ref=${ref}]: ${shown}`));
  const needless = {
    target: ownLine !== undefined || asAsked,
    value: inOwnLine || holdsAsked || (urlChanged && value === MASK),
    newConsoleErrors:
      Array.isArray(newConsoleErrors) &&
      newConsoleErrors.every(({ text }) => String(reply.warning).includes(JSON.stringify(text))),
    // All that happened is that the field which the caller named holds what the caller gave.
    changes: asAsked && holdsAsked && inOwnLine && changes.length === 1 && !ownLine?.includes('[invalid]'),
    url: verify !== undefined && asked.url === urlAfter,
    status: reply.status === 200 && verify !== undefined,
    // It is too late to be careful, and `consequential` says as much.
    caution: reply.consequential === true,
    completed: reply.completed === reply.total,
    total: reply.completed === reply.total,
    mode: isOutline,
    refs: isOutline,
    // The snapshot's last line says so.
    truncated: isOutline,
  };
  return Object.entries(needless).flatMap(([key, isNeedless]) => (isNeedless ? key : []));
}

/** The fields of a refusal that its first line has said already. */
export function needlessInFailure({ code, error, caution }: Args): string[] {
  const held = code === 'needs_confirmation' ? ['needsConfirm', 'consequential', 'hold'] : [];
  // The log tells what was waited for, and these refusals come with no wait.
  const isPrompt = code === 'needs_confirmation' || code === 'ambiguous_target';
  return [...held, ...(caution === error ? ['caution'] : []), ...(isPrompt ? ['log'] : [])];
}
