// Whatever name and row Tsaagan prints for an element must find that element again.

const LINE = /^\s*- (\w+) ("(?:[^"\\]|\\.)*")[^"]*?(?:\[options: .*\] )?\[ref=(e\d+)\]/;

/** Checks up to `most` of the named lines of a snapshot. Gives how many it checked, and those that were not found. */
export async function roundTrip(tsaagan, most = 40) {
  const { snapshot = '' } = await tsaagan.call('snapshot', { full: true, timeout: 5000 });
  const lines = snapshot.split('\n').flatMap((line) => {
    const [, role, name, ref] = LINE.exec(line) ?? [];
    return ref ? { role, name: JSON.parse(name), ref } : [];
  });
  const chosen = lines.filter((_, index) => index % Math.ceil(lines.length / most) === 0);
  const find = async (query) => (await tsaagan.call('find', { ...query, limit: 300 })).matches ?? [];
  const misses = [];
  for (const { role, name, ref } of chosen) {
    const equals = await find({ role, name });
    const printed = equals.find((match) => match.ref === ref);
    if (!printed && equals.length < 300) misses.push({ role, name, found: equals.slice(0, 3) });
    if (!printed?.row) continue;
    const inRow = await find({ role, name, within: printed.row });
    // A heading with the same words, or a namesake in the same row, is a fair doubt.
    const isStranger = (match) => match.name === name && match.row && !match.row.includes(printed.row);
    if (!inRow.some((match) => match.ref === ref) || inRow.some(isStranger))
      misses.push({ role, name, row: printed.row, found: inRow.slice(0, 3) });
  }
  return { checked: chosen.length, misses };
}
