// Any result as compact lines, so that a new verb needs no renderer of its own.
import { type Args, isRecord } from '../../daemon/wire.js';

export function isEmpty(value: unknown): boolean {
  return value === undefined || value === null || (typeof value === 'object' && Object.keys(value).length === 0);
}

export function fieldLines(fields: Args): string[] {
  return Object.entries(fields).flatMap(([key, value]) => {
    if (isEmpty(value)) return [];
    if (typeof value === 'string' && value.includes('\n')) return [`${key}:`, value];
    if (Array.isArray(value)) return [`${key}:`, ...value.map((item) => `- ${inline(item)}`)];
    if (isRecord(value) && Object.values(value).every(isRecord)) {
      return [`${key}:`, ...Object.entries(value).map(([name, item]) => `- ${name}: ${inline(item)}`)];
    }
    return [`${key}: ${inline(value)}`];
  });
}

export function inline(value: unknown): string {
  if (Array.isArray(value)) return value.map(inline).join(' | ');
  if (!isRecord(value)) return value === '' ? '""' : String(value).replaceAll('\n', '\\n');
  const { role, name, ref, ...rest } = value;
  if (typeof role !== 'string') return pairs(value).join(' ');
  // An element reads as it does in a snapshot.
  return [role, name && JSON.stringify(name), ref && `[ref=${ref}]`, ...pairs(rest)].filter(Boolean).join(' ');
}

function pairs(fields: Args): string[] {
  return Object.entries(fields)
    .filter(([key, value]) => key !== 'ts' && !isEmpty(value))
    .map(
      ([key, value]) =>
        `${key}=${typeof value === 'string' && /^[^\s"]+$/.test(value) ? value : isRecord(value) ? `(${inline(value)})` : JSON.stringify(value)}`,
    );
}
