import { readFileSync, statSync } from 'node:fs';
import type { z } from 'zod';
import { messageOf, TsaaganError } from './errors.js';
import { parseJsonc } from './jsonc.js';

const LARGEST_BYTES = 32 * 1024 * 1024;
const LEFT_ALONE = 'Correct the file. It has not been changed.';

export function readUserText(path: string): string {
  try {
    if (statSync(path).size <= LARGEST_BYTES) return new TextDecoder().decode(readFileSync(path));
  } catch (error) {
    throw new TsaaganError(
      'file_error',
      `${path} cannot be read: ${messageOf(error).split(',')[0]}.`,
      'Check the path.',
    );
  }
  throw new TsaaganError(
    'too_large',
    `${path} is over ${LARGEST_BYTES / 1024 / 1024} MB.`,
    'Split it into smaller files.',
  );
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
export function readUserJson<Shape extends z.ZodType>(path: string, shape: Shape): z.output<Shape> {
  const text = readUserText(path);
  let content: unknown;
  try {
    content = parseJsonc(text);
  } catch (error) {
    throw new TsaaganError('file_error', `${path} is not JSON in UTF-8: ${messageOf(error)}.`, LEFT_ALONE);
  }
  return checkShape(path, content, shape);
}
