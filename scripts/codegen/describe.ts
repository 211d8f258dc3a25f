// Runs at build time only: turns the verb table into the catalogue that the faces read.
import { z } from 'zod';
import type { Catalogue, JsonSchema, VerbDescription, VerbOutline } from '../../src/daemon/catalogue.js';
import type { Verb } from '../../src/verbs/define.js';
import { verbs } from '../../src/verbs/table.js';
import { commonArgs } from '../../src/verbs/validate.js';

const common = jsonSchema(commonArgs, 'input').properties ?? {};

/** The daemon's client takes this one out of `start`; the verb itself never sees it. */
const port: JsonSchema = { type: 'integer', description: 'Also serve the HTTP protocol on this loopback port.' };

export function describeVerbs(version: string): { catalogue: Catalogue; outlines: VerbOutline[] } {
  const described = verbs.map(describe);
  return {
    catalogue: { version, common, verbs: described },
    outlines: described.map(({ summary, kind, input, output, ...outline }) => outline),
  };
}

function describe({ name, scope, summary, kind, positional = [], paths = [], prompt, ...verb }: Verb): VerbDescription {
  const input = jsonSchema(verb.args, 'input');
  if (name === 'start') input.properties = { ...input.properties, port };
  const args = Object.entries({ ...input.properties, ...common }).map(([key, schema]) => [key, argumentKind(schema)]);
  const output = jsonSchema(verb.result, 'output');
  return { name, scope, summary, kind, positional, paths, prompt, args: Object.fromEntries(args), input, output };
}

function jsonSchema(schema: z.ZodType, io: 'input' | 'output'): JsonSchema {
  const { $schema, ...converted } = z.toJSONSchema(schema, {
    io,
    unrepresentable: 'any',
    override: ({ jsonSchema: node }) => {
      if (node.maximum === Number.MAX_SAFE_INTEGER) delete node.maximum;
      if (node.minimum === Number.MIN_SAFE_INTEGER) delete node.minimum;
    },
  });
  return converted as JsonSchema;
}

function argumentKind(schema: JsonSchema): VerbOutline['args'][string] {
  const types = (schema.anyOf ?? [schema]).flatMap(({ type }) => type ?? []);
  if (types.includes('boolean')) return 'flag';
  return types.includes('array') ? 'list' : 'value';
}
