// Leaves out of a text reply what the caller knows already, or what another line of it says.
import { type Args, isRecord } from '../../daemon/wire.js';

const REMOVALS_SHOWN = 3;
const REMOVAL_LENGTH = 100;
/** These say which part of the page has gone. Its controls mostly do not. */
const TELLING = /^- (row|heading|text|alert|status)\b/;
const REST = /^… and (\d+) more$/;

/** What has gone cannot be acted on, so a few lines of it are proof enough. */
export function foldRemovals(changes: string[]): string[] {
  const removals = changes.filter((line) => line.startsWith('- '));
  const shown = [...removals.filter((line) => TELLING.test(line)), ...removals.filter((line) => !TELLING.test(line))]
    .slice(0, REMOVALS_SHOWN)
    .map((line) => (line.length > REMOVAL_LENGTH ? `${[...line].slice(0, REMOVAL_LENGTH).join('')}…` : line));
  const unlisted = Number(changes.map((line) => line.match(REST)?.[1]).find(Boolean) ?? 0);
  const rest = unlisted + removals.length - shown.length;
  return [
    ...changes.filter((line) => !line.startsWith('- ') && !REST.test(line)),
    ...shown,
    ...(rest > 0 ? [`… and ${rest} more${unlisted > 0 ? '' : ' removed'}`] : []),
  ];
}

/** The fields of a successful reply that would say nothing new. `asked` are the call's arguments. */
export function needlessFields(reply: Args, asked: Args): string[] {
  const { target, verify, snapshot } = reply;
  const { changes, value } = isRecord(verify) ? verify : ({} as Args);
  const { role, name, ref } = isRecord(target) ? target : ({} as Args);
  const start = ['~', role, name && JSON.stringify(name), '['].filter(Boolean).join(' ');
  const ownLine = (Array.isArray(changes) ? (changes as string[]) : []).find(
    (line) => line.startsWith(start) && line.includes(`[ref=${ref}]`, start.length - 1),
  );
  const isOutline = typeof snapshot === 'string' && reply.mode === 'a11y';
  const needless = {
    target: ownLine !== undefined || (ref !== undefined && asked.ref === ref && !reply.selfHealed),
    value: [value, JSON.stringify(value)].some((shown) => ownLine?.endsWith(`[ref=${ref}]: ${shown}`)),
    status: reply.status === 200 && verify !== undefined,
    mode: isOutline,
    refs: isOutline,
    // The snapshot's last line says so.
    truncated: isOutline,
  };
  return Object.entries(needless).flatMap(([key, isNeedless]) => (isNeedless ? key : []));
}
