import type { ScreenRect } from '../../../base/geometry.js';
import { secretKindOf } from '../../../base/secret-fields.js';
import { plainWords } from '../../../base/words.js';
import type { FieldKind, Query, Want } from '../../../page/protocol/core.js';
import type { AccessibleNode } from '../../accessibility.js';

// What a part of the accessibility tree holds that can be named, and which of it a query means.

export interface Item {
  node: AccessibleNode;
  role: string;
  name: string;
  field?: FieldKind;
  secret: boolean;
  /** The text of its row or list item, or of what tells it from a namesake. Part of its meaning. */
  row: string;
  /** What `within=` may name. */
  near: string[];
  /** From its parent outwards. */
  ancestors: AccessibleNode[];
}

const CONTROL = /^(button|link|textbox|spinbutton|checkbox|radio|switch|combobox|slider|tab|menuitem)$/;
const LONGEST_ROW = 200;
const FIELDS_FOR: Record<Exclude<Want, 'any'>, FieldKind[]> = {
  text: ['line', 'lines'],
  field: ['line', 'lines', 'select', 'toggle'],
  choice: ['select'],
  toggle: ['toggle'],
  file: [],
};

export const isControl = ({ role }: { role: string }): boolean => CONTROL.test(role);

/** macOS gives what is scrolled out of sight a box of no size, and cannot scroll to it. */
export const isClipped = ({ box }: AccessibleNode): boolean => Math.min(box.width, box.height) < 3;

export const descendantsOf = (node: AccessibleNode): AccessibleNode[] =>
  node.children.flatMap((child) => [child, ...descendantsOf(child)]);

const textOf = (node: AccessibleNode): string =>
  descendantsOf(node)
    .flatMap(({ role, name }) => (role === 'text' && name ? name : []))
    .join(' ');

function fieldOf({ role, options, checked, multiline }: AccessibleNode): FieldKind | undefined {
  if (options) return 'select';
  if (checked !== undefined) return 'toggle';
  if (!/^(textbox|spinbutton|combobox)$/.test(role)) return undefined;
  return multiline ? 'lines' : 'line';
}

type Placed = Pick<Item, 'node' | 'ancestors' | 'role' | 'name'>;

function gather(node: AccessibleNode, ancestors: AccessibleNode[]): Placed[] {
  const { role } = node;
  const isNamed = isControl(node) || /^(text|heading|img)$/.test(role);
  const name = node.name || (isNamed ? textOf(node) : '');
  const inner = node.children.flatMap((child) => gather(child, [node, ...ancestors]));
  if (!isNamed || (name === '' && !isControl(node))) return inner;
  return [{ node, ancestors, role, name }, ...inner.filter(isControl)];
}

const keyOf = ({ role, name }: Placed): string => `${role}\n${name}`;

/** `roots` are side by side in one document, or are one document. */
export function itemsIn(roots: AccessibleNode[]): Item[] {
  const placed = roots.flatMap((root) => gather(root, []));
  const counts = new Map<AccessibleNode | undefined, Map<string, number>>();
  for (const each of placed) {
    for (const holder of [undefined, ...each.ancestors]) {
      const held = counts.get(holder) ?? new Map<string, number>();
      counts.set(holder, held.set(keyOf(each), (held.get(keyOf(each)) ?? 0) + 1));
    }
  }
  const texts = new Map<AccessibleNode, string>();
  const textAround = (holder: AccessibleNode): string => {
    if (!texts.has(holder)) texts.set(holder, textOf(holder));
    return texts.get(holder) as string;
  };
  const labels = new Set(placed.flatMap(({ node, name }) => (fieldOf(node) ? name : [])));
  return placed
    .filter(({ role, name }) => role !== 'text' || !labels.has(name))
    .map((each): Item => {
      const { node, name, ancestors } = each;
      const hasNamesake = (holder?: AccessibleNode): boolean => (counts.get(holder)?.get(keyOf(each)) ?? 0) > 1;
      const own = ancestors.filter((holder) => holder.role !== 'document' && !hasNamesake(holder));
      const item = ancestors.find(({ role }) => role === 'row' || role === 'listitem');
      const closest = item ?? own.find((holder) => ![name, ''].includes(textAround(holder)));
      const text = closest ? textAround(closest) : '';
      return {
        ...each,
        field: fieldOf(node),
        secret: node.password || (node.value !== undefined && secretKindOf([name]) === 'password'),
        row: isControl(node) && (item || hasNamesake()) ? text.slice(0, LONGEST_ROW) : '',
        near: [text, ...ancestors.flatMap((holder) => (holder.role === 'document' ? [] : holder.name))],
      };
    });
}

const holdsWords = (text: string, words: string): boolean =>
  plainWords(words) !== '' && ` ${plainWords(text)} `.includes(` ${plainWords(words)} `);

const bare = (text: string): string =>
  text
    .replace(/[\s:*]+$/, '')
    .replace(/\s+/g, ' ')
    .trim()
    .toLowerCase();

/** Best first: a whole name before a part of one, then a control before a text. The tree knows no selectors. */
export function matchesOf<T extends Item>(items: T[], query: Query, want: Want): { item: T; rank: number }[] {
  const words = query.text ?? query.name ?? query.label;
  if ((query.selector ?? query.column) !== undefined || (words ?? query.role) === undefined) return [];
  const fields = want === 'any' ? query.label !== undefined && FIELDS_FOR.field : FIELDS_FOR[want];
  const ranked = items
    .filter(({ role }) => query.role === undefined || role === query.role.toLowerCase())
    .filter(({ field }) => !fields || (field !== undefined && fields.includes(field)))
    .filter(({ near }) => query.within === undefined || near.some((text) => holdsWords(text, query.within ?? '')))
    .flatMap((item) => {
      const isWhole = words === undefined || bare(item.name) === bare(words);
      if (!isWhole && !holdsWords(item.name, words)) return [];
      return { item, rank: (isWhole ? 0 : 2) + (isControl(item) ? 0 : 1) };
    })
    .sort((a, b) => a.rank - b.rank);
  if (query.nth === undefined) return ranked;
  return ranked.filter(({ rank }) => rank === ranked[0]?.rank).slice(query.nth - 1, query.nth);
}

export const isSameBox = (a: ScreenRect, b: ScreenRect, slack: number): boolean =>
  (['x', 'y', 'width', 'height'] as const).every((side) => Math.abs(a[side] - b[side]) <= slack);
