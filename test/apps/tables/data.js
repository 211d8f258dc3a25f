const CITIES = ['Graz', 'São Paulo', '', 'Oslo, "old town"', 'a | b'];

export const NAMES = ['Client', 'City', 'Amount'];

/** Rows 20 to 26 are equal, and so are the two on either side of row 50. */
export const rowsOf = (count) =>
  Array.from({ length: count }, (_, at) => (at > 20 && at < 27 ? 20 : at === 50 ? 49 : at)).map((n) => [
    `Client ${n}`,
    CITIES[n % CITIES.length],
    String(n * 7 - 30),
  ]);

export const wideNames = Array.from({ length: 30 }, (_, n) => `Week ${n}`);
export const wideRows = (count) => Array.from({ length: count }, (_, row) => wideNames.map((_, n) => `${row}:${n}`));

export const recordsOf = (rows) =>
  rows.map((row, id) => ({ id, ...Object.fromEntries(row.map((cell, n) => [`c${n}`, cell])) }));
