const STAMP = /^(?:(\d{4})-(\d\d)(?:-(\d\d))?T?)?(?:(\d\d):(\d\d)(?::(\d\d))?)?$/;

/** The keys that enter a value in a date or time input, whose parts stand in the order of the browser's language. */
export function dateKeys(input: HTMLInputElement, value: string): string[] | undefined {
  const [, year, month, day, hour, minute, second] = STAMP.exec(value) ?? [];
  if (!year && !hour) return undefined;
  const hasSeconds = /:.*:/.test(input.value) || Number(input.step) % 60 > 0;
  if (second && !hasSeconds) return undefined;
  const shown = (has: unknown): '2-digit' | undefined => (has ? '2-digit' : undefined);
  const parts = new Intl.DateTimeFormat(undefined, {
    year: year ? 'numeric' : undefined,
    month: shown(month),
    day: shown(day),
    hour: shown(hour),
    minute: shown(minute),
    second: shown(hour && hasSeconds),
    timeZone: 'UTC',
    calendar: 'gregory',
    numberingSystem: 'latn',
  })
    .formatToParts(
      Date.UTC(+(year ?? 2000), +(month ?? 1) - 1, +(day ?? 1), +(hour ?? 0), +(minute ?? 0), +(second ?? 0)),
    )
    .filter(({ type }) => type !== 'literal');
  const toFirst = parts.slice(1).map(() => 'ArrowLeft');
  const keys = parts.flatMap(({ type, value: part }, index) => {
    if (type === 'dayPeriod') return [part.charAt(0).toLowerCase()];
    const moves = (type === 'year' || (type === 'month' && !day)) && index < parts.length - 1;
    // Whether the caret moves on from these depends on the input's limits, so the next part is counted from the first.
    return moves ? [...part, ...toFirst, ...parts.slice(0, index + 1).map(() => 'ArrowRight')] : [...part];
  });
  return [...toFirst, ...keys];
}
