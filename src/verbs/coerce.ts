import type { z } from 'zod';
import { TsaaganError } from '../base/errors.js';
import { ARGUMENT_CHARACTERS, ARGUMENT_ITEMS, JSON_VALUES, overLimit, requireModestJson } from '../base/limits.js';
import { didYouMean, sameWord } from '../base/suggest.js';

// Arguments come as people and models write them. Their types come from the schema, so `text=007` stays text.

type Schema = z.core.$ZodType;
type Definition = z.core.$ZodTypes['_zod']['def'];

const BOOLEANS = new Map<string, boolean>([
  ...['true', 'yes', 'on', '1'].map((word) => [word, true] as const),
  ...['false', 'no', 'off', '0'].map((word) => [word, false] as const),
]);

function definitionOf(schema: Schema): Definition {
  const definition = schema._zod.def as Definition;
  if ('innerType' in definition) return definitionOf(definition.innerType);
  return definition.type === 'pipe' ? definitionOf(definition.in) : definition;
}

/** Sizes are checked here, since validation would first examine every item and run every refinement. */
function requireLength({ length }: string | unknown[], definition: Definition, name: string): void {
  const [usual, unit] = definition.type === 'string' ? [ARGUMENT_CHARACTERS, 'characters'] : [ARGUMENT_ITEMS, 'items'];
  const own = definition.checks?.map(({ _zod }) => _zod.def).find(({ check }) => check === 'max_length');
  const most = (own as z.core.$ZodCheckMaxLengthDef | undefined)?.maximum ?? usual;
  if (length > most) throw overLimit(`\`${name}\``, most, unit);
}

function parseJson(text: string, name: string): unknown {
  requireModestJson(text, `\`${name}\``);
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new TsaaganError(
      'bad_usage',
      `\`${name}\` is not valid JSON: ${(error as Error).message}.`,
      'Quote it as one argument, with double quotes inside.',
    );
  }
}

function coerceList(value: unknown, definition: z.core.$ZodArrayDef, name: string): unknown {
  const { element } = definition;
  const structured =
    typeof value === 'string' && (/^\s*\[\s*(["{[\]\d]|$)/.test(value) || definitionOf(element).type === 'object');
  const separated = typeof value === 'string' && !structured;
  const list = structured ? parseJson(value, name) : separated ? value.split(',', JSON_VALUES) : value;
  const given = Array.isArray(list) ? list : [list];
  requireLength(given, definition, name);
  const items = separated ? given.map((item) => item.trim()).filter(Boolean) : given;
  return items.map((item, index) => coerce(item, element, `${name}[${index}]`));
}

export function coerceObject(value: object, shape: Record<string, Schema>, name: string): Record<string, unknown> {
  const keys = Object.keys(shape);
  const coerced: Record<string, unknown> = {};
  const variables: [string, unknown][] = [];
  for (const [given, item] of Object.entries(value)) {
    if (item === undefined || item === null) continue;
    if ('var' in shape && /^var\./i.test(given)) {
      variables.push([given.slice('var.'.length), item]);
      continue;
    }
    const key = sameWord(given, keys);
    if (key === undefined) {
      throw new TsaaganError(
        'bad_usage',
        `\`${name}\` takes no \`${given.slice(0, 100)}\`.`,
        `${didYouMean(given, keys)}It takes: ${keys.join(', ')}.`,
      );
    }
    if (key in coerced) throw new TsaaganError('bad_usage', `\`${key}\` is given twice.`, 'Give it once.');
    coerced[key] = coerce(item, shape[key] as Schema, key);
  }
  if (variables.length > 0)
    coerced.var = coerce({ ...(coerced.var as object), ...Object.fromEntries(variables) }, shape.var as Schema, 'var');
  return coerced;
}

/** Leaves what it cannot read as it is, for validation to name. */
function coerce(value: unknown, schema: Schema, name: string): unknown {
  const definition = definitionOf(schema);
  const text = ['string', 'number', 'boolean'].includes(typeof value) ? String(value) : undefined;
  switch (definition.type) {
    case 'string':
      if (text !== undefined) requireLength(text, definition, name);
      return text ?? value;
    case 'number':
      return text?.trim() && !Number.isNaN(Number(text)) && typeof value === 'string' ? Number(text) : value;
    case 'boolean':
      return BOOLEANS.get(text?.trim().toLowerCase() ?? '') ?? value;
    case 'enum':
      return sameWord(text?.trim() ?? '', Object.values(definition.entries).map(String)) ?? value;
    case 'union': {
      const readings = definition.options.map((option) => coerce(value, option as Schema, name));
      return readings.find((reading) => reading !== value) ?? value;
    }
    case 'array':
      return coerceList(value, definition, name);
    case 'record': {
      const record = typeof value === 'string' ? parseJson(value, name) : value;
      if (typeof record === 'object' && record !== null) requireLength(Object.keys(record), definition, name);
      return record;
    }
    case 'object': {
      const object = typeof value === 'string' ? parseJson(value, name) : value;
      const open = definition.catchall !== undefined && definitionOf(definition.catchall).type !== 'never';
      return typeof object === 'object' && object !== null && !Array.isArray(object) && !open
        ? coerceObject(object, definition.shape, name)
        : object;
    }
    default:
      return value;
  }
}
