import { readFileSync, statSync } from 'node:fs';
import type { z } from 'zod';
import { decodeText } from './decode-text.js';
import { messageOf, TsaaganError } from './errors.js';
import { refuseNewer } from './format-version.js';
import { parseJsonc, requireModestJsonc } from './jsonc.js';
import { FILE_BYTES, inMegabytes } from './limits.js';

const LEFT_ALONE = 'Correct the file. It has not been changed.';

export function readUserBytes(path: string, mostBytes = FILE_BYTES): Buffer {
  try {
    const stats = statSync(path);
    // A pipe or a device has no size, and may never end.
    if (!stats.isFile()) throw new Error('it is not a file');
    if (stats.size <= mostBytes) return readFileSync(path);
  } catch (error) {
    throw new TsaaganError(
      'file_error',
      `${path} cannot be read: ${messageOf(error).split(',')[0]}.`,
      'Check the path.',
    );
  }
  throw new TsaaganError('too_large', `${path} is over ${inMegabytes(mostBytes)}.`, 'Give a smaller file.');
}

export function readUserText(path: string, mostBytes?: number): string {
  return decodeText(readUserBytes(path, mostBytes), path, 'file_error');
}

export function wrongInFile(path: string, place: string, problem: string): TsaaganError {
  return new TsaaganError('file_error', `${path}, ${place}: ${problem.replace(/\.$/, '')}.`, LEFT_ALONE);
}

export function checkShape<Shape extends z.ZodType>(path: string, content: unknown, shape: Shape): z.output<Shape> {
  const parsed = shape.safeParse(content);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  const place = issue?.path.map((key) => (typeof key === 'number' ? `[${key}]` : `.${String(key)}`)).join('');
  throw wrongInFile(path, place ? `at ${place.replace(/^\./, '')}` : 'at its top', issue?.message ?? 'invalid');
}

/** A JSON file that a person may have edited. A mistake is named with its place. */
export function readUserJson<Shape extends z.ZodType>(
  path: string,
  shape: Shape,
  newestVersion = Number.POSITIVE_INFINITY,
): z.output<Shape> {
  const text = readUserText(path);
  requireModestJsonc(text, path);
  let content: unknown;
  try {
    content = parseJsonc(text);
  } catch (error) {
    throw new TsaaganError('file_error', `${path} is not JSON: ${messageOf(error)}.`, LEFT_ALONE);
  }
  refuseNewer(path, content, newestVersion);
  return checkShape(path, content, shape);
}
