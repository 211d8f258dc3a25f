import { hasNamesake } from '../../base/namesakes.js';
import type { Change, Line, Query } from '../../page/protocol/core.js';
import type { Frame } from '../session/frame.js';

/** One line of a snapshot. Quoting keeps a page's text from posing as a line of its own. */
export function formatLine({ role, name, states = [], value }: Line, ref?: string): string {
  const shownValue = value && (/[\p{Cc}\u2028\u2029]|\[ref=/u.test(value) ? JSON.stringify(value) : value);
  const parts = [role, name && JSON.stringify(name), ...states.map((state) => `[${state}]`), ref && `[ref=${ref}]`];
  return parts.filter(Boolean).join(' ') + (shownValue ? `: ${shownValue}` : '');
}

export function formatChanges(frame: Frame, changes: Change[]): string[] {
  const mint = frame.tab.session.refs.minter(changes.flatMap(({ line }) => line.handle ?? []));
  return changes.map(({ sign, line, namesake }) => {
    const brief = line.name.length > 300 ? { ...line, name: `${line.name.slice(0, 300)}…` } : line;
    const row =
      namesake && line.control && line.handle?.row ? ` (in ${JSON.stringify(line.handle.row.slice(0, 60))})` : '';
    return `${sign} ${formatLine(brief, line.handle && mint(frame, line.handle))}${row}`;
  });
}

/** Some lines of a new page, as changes. */
export function formatArrivals(shown: (Line & { frame: Frame })[], page: Line[]): string[] {
  return shown.flatMap((line) => formatChanges(line.frame, [{ sign: '+', line, namesake: hasNamesake(line, page) }]));
}

/** For messages: `button "Save"`. */
export function mention({ role, name, markup }: { role: string; name: string; markup?: string }): string {
  if (!name) return markup ?? role;
  return `${role} ${JSON.stringify(name)}${markup ? ` (${markup})` : ''}`;
}

export function describeQuery(query: Query): string {
  return Object.entries(query)
    .flatMap(([key, value]) => (value === undefined ? [] : `${key}=${JSON.stringify(value)}`))
    .join(' ');
}
