const isOurs = (name) => name.startsWith('Tsaagan');
const figure = (value) => value.toLocaleString('en', { maximumFractionDigits: value < 10 ? 1 : 0 });

/** Beside each of Tsaagan's figures stands the best other contender's divided by it: above 1x, Tsaagan is ahead. */
function cell({ results }, column) {
  const result = results.find(({ name }) => name === column);
  if (!result) return '';
  if (result.failed) return 'FAILED';
  const others = results.filter(({ name, failed }) => !isOurs(name) && !failed).map(({ value }) => value);
  if (!isOurs(column) || others.length === 0) return figure(result.value);
  return `${figure(result.value)} (${(Math.min(...others) / result.value).toFixed(2)}x)`;
}

export function renderTable(rows) {
  const names = [...new Set(rows.flatMap(({ results }) => results.map(({ name }) => name)))];
  const columns = [...names.filter(isOurs), ...names.filter((name) => !isOurs(name))];
  const hasGoals = rows.some(({ goal }) => goal);
  const header = ['Work', 'Unit', ...columns, ...(hasGoals ? ['Goal'] : [])];
  const body = rows.map((row) => [
    row.name,
    row.unit ?? 'ms',
    ...columns.map((column) => cell(row, column)),
    ...(hasGoals ? [row.goal ?? ''] : []),
  ]);
  return [header, header.map(() => '---'), ...body].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}
