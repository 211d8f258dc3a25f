import type { Pager, TableView } from '../page/protocol/tables.js';

/** Why what is drawn of a table is only a part, if the page shows a sign of that. */
export function signOfMore(
  { vertical, horizontal }: Pick<TableView, 'vertical' | 'horizontal'>,
  pager: Pager,
): string | undefined {
  if (pager.next || pager.back) return 'the page has a way to more rows';
  if (vertical.undrawnAfter || vertical.undrawnBefore) return 'the page draws only the rows in view';
  return horizontal && 'the page draws only the columns in view';
}
