// Reads a batch as people write one: command lines, JSON lines or a JSON array.

import { decodeText } from '../../base/decode-text.js';
import { asTsaaganError, messageOf, TsaaganError } from '../../base/errors.js';
import { ARGUMENT_ITEMS, BATCH_STEPS, JSON_VALUES, overLimit } from '../../base/limits.js';
import { findVerb, unknownVerb } from '../../daemon/catalogue.js';
import { readStdin } from './stdin.js';
import { parseWords } from './words.js';

const FORMS =
  'Give one verb a line, as on the command line, or JSON such as [{"action": "goto", "args": {"url": "..."}}].';
/** Spaces, a comment, or one piece of a word: quoted, escaped or plain. */
const TOKEN = /(\s+)|(?<=^|\s)(#\s.*|#$)|"([^"\\]*(?:\\.[^"\\]*)*)"|'([^']*)'|\\([\s"'\\])|([^\s"'\\]+|\\)/gy;

export async function readSteps(given: unknown): Promise<unknown[]> {
  if (given !== undefined) return parseSteps([given].flat().join('\n'));
  if (process.stdin.isTTY) throw new TsaaganError('bad_usage', '`batch` reads its steps from stdin.', FORMS);
  return parseSteps(decodeText(await readStdin(), 'The batch'));
}

async function parseSteps(text: string): Promise<unknown[]> {
  const lines = text
    .split(/\r\n|\r|\n/, JSON_VALUES + 1)
    .map((line) => (/^\s*(#|\/\/|```)/.test(line) ? '' : line.trim()));
  if (lines.length > JSON_VALUES) throw overLimit('The batch', JSON_VALUES, 'lines');
  const whole = lines.join('\n').trim();
  if (whole === '') throw new TsaaganError('bad_usage', 'The batch has no steps.', FORMS);
  if (/^(\[|\{\n)/.test(whole)) return [await parseJson(lines.join('\n'), 1)].flat();
  const steps: unknown[] = [];
  for (const [index, line] of lines.entries()) {
    if (line.startsWith('{')) steps.push(await parseJson(line.replace(/,$/, ''), index + 1));
    else if (line !== '') steps.push(onLine(index + 1, () => parseCommand(line)));
    if (steps.length > BATCH_STEPS) throw overLimit('The batch', BATCH_STEPS, 'steps');
  }
  return steps;
}

function onLine<T>(number: number, parse: () => T): T {
  try {
    return parse();
  } catch (error) {
    const { code, message, hint } = asTsaaganError(error);
    throw new TsaaganError(code, `Line ${number}: ${message}`, `${hint} No step was run.`);
  }
}

async function parseJson(text: string, firstLine: number): Promise<unknown> {
  const { parseJsonc, requireModestJsonc } = await import('../../base/jsonc.js');
  requireModestJsonc(text, 'The batch');
  try {
    return parseJsonc(text, firstLine);
  } catch (error) {
    throw new TsaaganError('bad_usage', `The JSON is not valid: ${messageOf(error)}.`, FORMS);
  }
}

function parseCommand(line: string): unknown {
  const [name = '', ...words] = splitWords(line.replace(/^(tsaagan|tsg)\s+/, ''));
  const verb = findVerb(name);
  if (!verb) throw unknownVerb(name);
  return { action: verb.name, args: parseWords(verb, words) };
}

/** Splits as a shell does, but expands nothing: `$`, `*` and backquotes are text. */
export function splitWords(line: string): string[] {
  const words: (string | undefined)[] = [undefined];
  let read = 0;
  for (const [token, space, comment, doubled, single, escaped, plain] of line.matchAll(TOKEN)) {
    if (plain && (words.at(-1) === undefined ? /(^|=)[“‘]/ : /=[“‘]/).test(plain))
      throw new TsaaganError('bad_usage', 'A value is in curly quotes.', 'Use straight quotes.');
    if (words.length > ARGUMENT_ITEMS) throw overLimit('It', ARGUMENT_ITEMS, 'words');
    read += token.length;
    const piece = doubled?.replace(/\\(["\\])/g, '$1') ?? single ?? escaped ?? plain;
    if (space || comment) words.push(undefined);
    else words.push((words.pop() ?? '') + piece);
  }
  if (read < line.length) {
    throw new TsaaganError(
      'bad_usage',
      'A quote is not closed.',
      'Put a value that holds an apostrophe in "double quotes".',
    );
  }
  return words.filter((word) => word !== undefined);
}
