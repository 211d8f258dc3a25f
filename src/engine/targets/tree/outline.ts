import type { Deadline } from '../../../base/deadline.js';
import type { Tab } from '../../session/tab.js';
import type { PlacedLine } from '../snapshot.js';
import { isControl } from './items.js';
import { lineOf } from './lines.js';
import { refOf } from './targets.js';
import { readTree } from './view.js';

/** Sets what the accessibility tree shows of a frame under the frame's line, and the rest after the page's own lines. */
export async function withTreeLines(
  tab: Tab,
  lines: PlacedLine[],
  { interactive = false, modal = false }: { interactive?: boolean; modal?: boolean },
  deadline: Deadline,
): Promise<PlacedLine[]> {
  const view = await readTree(tab, deadline);
  if (!view) return lines;
  const items = view.items.filter((item) => !interactive || isControl(item));
  const framed = lines.flatMap((line) => {
    const inner = items.filter(({ region }) => region.node === line.foreignFrame);
    if (inner.length === 0) return line;
    return [{ ...line, states: [] }, ...inner.map((item) => lineOf(tab, view, item, refOf, line.depth + 1))];
  });
  // What the page lays over a host is in the tree at the same place.
  const known = new Set(lines.map(({ name }) => name));
  const rest = items.filter(
    ({ region, name }) => tab.scriptless || (region.kind === 'shadow' && !modal && !known.has(name)),
  );
  return [...framed, ...rest.map((item) => lineOf(tab, view, item, refOf))];
}
