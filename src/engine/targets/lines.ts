import { LONGEST_TEXT } from '../../base/salience.js';
import type { Change, Changes, Line, Query } from '../../page/protocol/core.js';
import type { Frame } from '../session/frame.js';
import type { Refs } from '../session/refs.js';
import { noteShown } from './shown.js';

/** One line of a snapshot. Quoting keeps a page's text from posing as a line of its own. */
export function formatLine({ role, name, states = [], value }: Line, ref?: string): string {
  const shownValue = value && (/[\p{Cc}\u2028\u2029]|\[ref=/u.test(value) ? JSON.stringify(value) : value);
  const parts = [role, name && JSON.stringify(name), ...states.map((state) => `[${state}]`), ref && `[ref=${ref}]`];
  return parts.filter(Boolean).join(' ') + (shownValue ? `: ${shownValue}` : '');
}

export const FOLDED_NOTE = "(Short rows have the first row's controls: use text= with within=.)";
export const CUT_NOTE = '… and more: `find` it, or take a `snapshot`';

/** `minter` has seen all the lines that this one could be a twin of. */
export function formatChange(
  frame: Frame,
  { sign, line, namesake, rowsCut }: Change,
  mint: ReturnType<Refs['minter']>,
): string[] {
  const name = line.name.length > LONGEST_TEXT ? `${line.name.slice(0, LONGEST_TEXT)}…` : line.name;
  const row = namesake && line.control && line.handle?.row ? ` (in ${JSON.stringify(line.handle.row)})` : '';
  // These are found by their words, and seldom acted on.
  const isPlain = line.role === 'text' || line.folded;
  const ref = line.handle && !isPlain && mint(frame, line.handle);
  const said = `${sign} ${formatLine({ ...line, name, role: line.message ?? line.role }, ref || undefined)}${row}`;
  return rowsCut ? [said, `${sign} … ${rowsCut} more row(s)`] : [said];
}

/** A control that follows the line of its row need not name the row again. */
function underRows(changes: Change[]): Change[] {
  let row: Line | undefined;
  return changes.map((change) => {
    const { line } = change;
    if (row && line.depth > row.depth && change.sign === '+') return { ...change, namesake: false };
    row = change.sign === '+' && line.value && (line.role === 'row' || line.folded) ? line : undefined;
    return change;
  });
}

export function formatChanges(frame: Frame, { changes, cut, removals }: Changes): string[] {
  const mint = frame.tab.session.refs.minter(changes.flatMap(({ line }) => line.handle ?? []));
  noteShown(
    frame.tab,
    changes.flatMap(({ sign, line }) => (sign === '-' ? [] : line)),
  );
  return [
    ...underRows(changes).flatMap((change) => formatChange(frame, change, mint)),
    ...(removals > 0 ? [`… and ${removals} more removed`] : []),
    ...(changes.some(({ line }) => line.folded) ? [FOLDED_NOTE] : []),
    ...(cut ? [CUT_NOTE] : []),
  ];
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
