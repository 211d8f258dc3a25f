import { signOfMore } from '../../base/table-part.js';
import type { TablesApi } from '../protocol/tables.js';
import { readingOnce } from '../structure/memo.js';
import { select } from '../targets/search.js';
import { GRIDS, gridAround, gridOf } from './grids.js';
import { pagerOf } from './pager.js';
import { viewOf } from './read.js';

const MOST_CHECKED = 3;
/** A longer table is not virtual, and takes more than one page of text to read. */
const MOST_ROWS = 500;

export const tablePart: TablesApi['tablePart'] = ({ selector }) =>
  readingOnce(() => {
    const roots =
      selector === undefined
        ? select(GRIDS)
        : select(selector)
            .slice(0, 20)
            .flatMap((match) => [match, ...match.querySelectorAll(GRIDS)]);
    const grids = new Set(roots.flatMap((root) => gridAround(root) ?? []));
    const tables = [...grids]
      .slice(0, 20)
      .map(gridOf)
      .filter(({ size, rows }) => size > 0 && rows.length <= MOST_ROWS);
    for (const table of tables.sort((a, b) => b.size - a.size).slice(0, MOST_CHECKED)) {
      const [view, pager] = [viewOf(table, undefined, false), pagerOf(table)];
      const total = pager.total ?? view.rowCount?.least ?? 0;
      const part = total > view.rows.length ? `${view.rows.length} of ${total} rows` : signOfMore(view, pager);
      if (part) return part;
    }
    return undefined;
  });
