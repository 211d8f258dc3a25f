import { MASK } from '../../../base/elision.js';
import type { Tab } from '../../session/tab.js';
import type { PlacedLine } from '../snapshot.js';
import { isControl } from './items.js';
import type { TreeItem, TreeView } from './view.js';

export type RefMaker = (tab: Tab, view: TreeView, item: TreeItem) => string;

export const shownValue = ({ node: { value }, secret }: TreeItem): string | undefined =>
  secret && value ? MASK : value;

const MOST_OPTIONS = 12;

function statesOf({ node: { checked, disabled, options }, row }: TreeItem): string[] {
  const offered = options?.slice(0, MOST_OPTIONS).map((option) => JSON.stringify(option)) ?? [];
  const states = [
    checked && (checked === true ? 'checked' : 'mixed'),
    disabled && 'disabled',
    offered.length > 0 && `options: ${offered.join(', ')}${offered.length === options?.length ? '' : ', …'}`,
    row && `in ${JSON.stringify(row)}`,
  ];
  return states.flatMap((state) => state || []);
}

export function lineOf(tab: Tab, view: TreeView, item: TreeItem, refOf: RefMaker, depth = 0): PlacedLine {
  const { role, name, node } = item;
  const { box } = view.page;
  const control = isControl(item);
  return {
    ...{ frame: tab.top, depth, role, name, control, states: statesOf(item), value: shownValue(item) },
    away: Math.max(0, box.y - node.box.y, node.box.y - box.y - box.height),
    ref: control ? () => refOf(tab, view, item) : undefined,
  };
}
