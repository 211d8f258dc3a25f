import { TsaaganError } from '../../base/errors.js';
import { asPattern } from '../../base/pattern.js';
import { cellsOf, joinCells } from '../../base/rows.js';
import { didYouMean, sameWord } from '../../base/suggest.js';
import type { Variables } from './record-file.js';

const SHORTEST_ECHO = 3;

/** Declares a variable named after a field, and gives its placeholder. A `null` value has to be given at replay. */
export function declare(variables: Variables, label: string, value: string | null): string {
  const stem =
    label
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.slice(0, 3)
      .join('_') ?? 'text';
  let name = stem;
  // Two secrets are never taken for one, or a replay would type one site's password into another's form.
  for (let count = 2; name in variables && (value === null || variables[name] !== value); count++)
    name = `${stem}_${count}`;
  variables[name] = value;
  return `{{${name}}}`;
}

/** A new variable that is empty unless it is given. */
export function declareOptional(variables: Variables, label: string): string {
  const placeholder = declare(variables, label, null);
  variables[placeholder.slice(2, -2)] = '';
  return placeholder;
}

const MOST_ECHOING = 20;
const LONGEST_ECHOING = 200;

/** The latest values that a page may show again. */
export function echoingValues(variables: Variables): string[] {
  return Object.values(variables)
    .filter(
      (value): value is string => value !== null && value.length >= SHORTEST_ECHO && value.length <= LONGEST_ECHOING,
    )
    .slice(-MOST_ECHOING);
}

/** Puts placeholders where a text repeats what was entered earlier, so that "Report for March" follows the month. */
export function withPlaceholders(text: string, variables: Variables): string {
  const echoes = Object.entries(variables).flatMap(([name, value]) =>
    value && value.length >= SHORTEST_ECHO && value.length <= text.length ? { name, value } : [],
  );
  if (echoes.length === 0) return text;
  const values = echoes.map(({ value }) => value).sort((a, b) => b.length - a.length);
  const pattern = new RegExp(`(?<![\\p{L}\\p{N}])(?:${values.map(asPattern).join('|')})(?![\\p{L}\\p{N}])`, 'gu');
  return text.replace(pattern, (found) => `{{${echoes.find(({ value }) => value === found)?.name}}}`);
}

/** A row that is named by a variable has other cells for another value, so only those with it are kept. */
export function rowWithPlaceholders(row: string, variables: Variables): string | undefined {
  const cells = cellsOf(row);
  const varying = cells.map((cell) => withPlaceholders(cell, variables)).filter((cell, index) => cell !== cells[index]);
  return joinCells(varying.length > 0 ? varying : cells) || undefined;
}

/** The record's variables with the caller's values. Refuses an unknown name, or a needed value that is missing. */
export function bindVariables(
  variables: Variables,
  given: Record<string, string>,
  usedIn: unknown,
): Map<string, string> {
  const names = Object.keys(variables);
  const bound = new Map(Object.entries(variables));
  for (const [typed, value] of Object.entries(given)) {
    const name = sameWord(typed, names);
    if (!name)
      throw new TsaaganError(
        'bad_usage',
        `The record has no variable \`${typed}\`.`,
        `${didYouMean(typed, names)}It has: ${names.join(', ') || 'none'}.`,
      );
    bound.set(name, value);
  }
  const steps = JSON.stringify(usedIn);
  const missing = names.find((name) => bound.get(name) === null && steps.includes(`{{${name}}}`));
  if (missing) {
    const hint = `Give var.${missing}=VALUE. A password can be kept in the vault instead, for \`secret\` or \`login\` in the step.`;
    throw new TsaaganError('bad_usage', `The record needs \`${missing}\`, whose value was not stored.`, hint);
  }
  return new Map([...bound].map(([name, value]) => [name, value ?? '']));
}

/** Fills in placeholders in one pass, so that a value is never read as one. */
export function fillIn<T>(value: T, variables: Map<string, string>): T {
  if (typeof value === 'string')
    return value.replace(/\{\{\s*([^{}\s]+)\s*\}\}/g, (whole, name: string) => variables.get(name) ?? whole) as T;
  if (Array.isArray(value)) return value.map((item) => fillIn(item, variables)) as T;
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, fillIn(item, variables)])) as T;
}
