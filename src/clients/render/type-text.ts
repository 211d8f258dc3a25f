import type { JsonSchema } from '../../daemon/catalogue.js';

/** A schema as a TypeScript type on one line. */
export function typeText(schema: JsonSchema): string {
  const choices = schema.anyOf ?? schema.oneOf;
  if (choices) return [...new Set(choices.map(typeText))].join(' | ');
  if (schema.enum || 'const' in schema)
    return (schema.enum ?? [schema.const]).map((value) => JSON.stringify(value)).join(' | ');
  if (Array.isArray(schema.type)) return schema.type.map((type) => typeText({ ...schema, type })).join(' | ');
  if (schema.type === 'array') {
    const item = typeText(schema.items ?? {});
    return item.includes('|') && !item.startsWith('{') ? `(${item})[]` : `${item}[]`;
  }
  if (schema.type !== 'object') return schema.type === 'integer' ? 'number' : (schema.type ?? 'unknown');
  const members = memberTexts(schema).map(({ text }) => text);
  return members.length ? `{ ${members.join('; ')} }` : 'Record<string, never>';
}

export function memberTexts({
  properties = {},
  required = [],
  additionalProperties,
}: JsonSchema): { text: string; description?: string }[] {
  const named = Object.entries(properties).map(([key, schema]) => ({
    text: `${/^\w+$/.test(key) ? key : JSON.stringify(key)}${required.includes(key) ? '' : '?'}: ${typeText(schema)}`,
    description: schema.description,
  }));
  if (typeof additionalProperties !== 'object') return named;
  return [...named, { text: `[key: string]: ${named.length ? 'unknown' : typeText(additionalProperties)}` }];
}
