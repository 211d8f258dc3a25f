// Leaves out of a text reply what the caller knows already, or what another line of it says.
import { MASK } from '../../base/elision.js';
import { type Args, isRecord } from '../../daemon/wire.js';

/** Messages, and the site's menus, which no later reply repeats. */
const LASTING = /^\+ (alert|status|links)\b/;
const FEW_CHANGES = 3;
const NAMING_ARGUMENTS = ['text', 'name', 'label'];

const recordOf = (value: unknown): Args => (isRecord(value) ? value : {});
const changesOf = ({ verify }: Args): string[] => (recordOf(verify).changes as string[] | undefined) ?? [];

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
    (Boolean(name) && NAMING_ARGUMENTS.some((key) => asked[key] === name && (key !== 'text' || value === undefined)));
  const holdsAsked = value !== undefined && [asked.text, asked.value].includes(value);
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
    mode: isOutline,
    refs: isOutline,
    // The snapshot's last line says so.
    truncated: isOutline,
  };
  return Object.entries(needless).flatMap(([key, isNeedless]) => (isNeedless ? key : []));
}

/** A page that a later step of the batch has left can no longer be acted on, so only its messages are told. */
export function withoutLeftPages(results: Args[]): Args[] {
  const lastArrival = results.findLastIndex(({ verify }) => recordOf(verify).urlChanged);
  return results.map((result, index) => {
    const changes = changesOf(result);
    if (index >= lastArrival || changes.length <= FEW_CHANGES) return result;
    const lasting = changes.filter((line) => LASTING.test(line));
    return {
      ...result,
      verify: { ...recordOf(result.verify), changes: [...lasting, '… and more, on a page since left'] },
    };
  });
}
