// A row as it is printed, stored and given in `within=`: its cells, with bars between them.

export const cellsOf = (row = ''): string[] =>
  row
    .split(/(?:^|\s)\|(?=\s|$)/)
    .map((cell) => cell.trim())
    .filter(Boolean);

export const joinCells = (cells: string[]): string => cells.join(' | ');
