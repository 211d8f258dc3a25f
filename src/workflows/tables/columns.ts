import type { TableColumn, TableRow } from '../../page/protocol/tables.js';

/** The columns of the output. One that turns up late goes to the right, so that written rows stay as they are. */
export class Columns {
  readonly names: string[] = [];
  private readonly slots: { key: string; of: 'cells' | 'links' }[] = [];
  private readonly passedOver = new Map<string, string>();

  /** Gives the rows as lists of cells. */
  arrange(columns: TableColumn[], rows: TableRow[]): string[][] {
    for (const column of columns.toSorted((a, b) => (a.order ?? 0) - (b.order ?? 0))) {
      const { key } = column;
      if (!this.has(key, 'cells') && this.holdsData(column, rows))
        this.add(key, 'cells', column.name || `Column ${this.names.length + 1}`);
      if (!this.has(key, 'links') && rows.some(({ links }) => links?.[key])) {
        const name = this.names[this.slots.findIndex((slot) => slot.key === key)] ?? this.passedOver.get(key) ?? '';
        this.add(key, 'links', `${name} link`.trim());
      }
    }
    return rows.map((row) => {
      const cells = this.slots.map(({ key, of }) => row[of]?.[key] ?? '');
      // The heading of a group starts in the first column, which may be one that is left out.
      return row.spanning ? cells.map((_, at) => (at === 0 ? Object.values(row.cells).join(' ') : '')) : cells;
    });
  }

  private has(key: string, of: 'cells' | 'links'): boolean {
    return this.slots.some((slot) => slot.key === key && slot.of === of);
  }

  /** A column with no name is left out while it is empty, or has the same button in every row. */
  private holdsData({ key, name, controls }: TableColumn, rows: TableRow[]): boolean {
    if (name) return true;
    const filled = rows.flatMap(({ cells, spanning }) =>
      cells[key] && (!spanning || (this.slots.length === 0 && rows.every((row) => row.spanning))) ? [cells[key]] : [],
    );
    if (controls && filled.length > 1 && !this.passedOver.has(key)) this.passedOver.set(key, filled[0] as string);
    return filled.some((text) => text !== this.passedOver.get(key));
  }

  private add(key: string, of: 'cells' | 'links', name: string): void {
    let unique = name;
    for (let count = 2; this.names.includes(unique); count++) unique = `${name} ${count}`;
    this.slots.push({ key, of });
    this.names.push(unique);
  }
}
