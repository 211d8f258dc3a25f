import { errorCodes } from '../../src/base/errors.js';
import type { Catalogue } from '../../src/daemon/catalogue.js';
import { sharedShapes } from './declarations.js';

/** protocol/actions.schema.json: validates a request, and defines each verb's result under `$defs`. */
export function requestSchema({ verbs, common }: Catalogue): string {
  const text = { type: 'string' };
  const failure = {
    type: 'object',
    properties: { ok: { const: false }, error: text, code: { enum: errorCodes }, hint: text },
    required: ['ok', 'error', 'code', 'hint'],
  };
  const shared = sharedShapes(verbs.map(({ output }) => output));
  const withReferences = (schema: unknown): string =>
    Object.entries(shared).reduce(
      (json, [name, shape]) => json.replaceAll(JSON.stringify(shape), JSON.stringify({ $ref: `#/$defs/${name}` })),
      JSON.stringify(schema),
    );

  const requests = verbs.map(({ name, summary, input }) => ({
    description: summary,
    properties: {
      action: { const: name },
      args: { ...input, properties: { ...input.properties, ...common }, additionalProperties: false },
    },
    required: input.required?.length ? ['action', 'args'] : ['action'],
  }));
  const definitions = [
    ...Object.entries({ Failure: failure, ...shared }).map(([name, schema]) => `"${name}": ${JSON.stringify(schema)}`),
    ...verbs.map(({ name, output: { properties, required = [] } }) => {
      const success = {
        type: 'object',
        properties: { ok: { const: true }, ...properties },
        required: ['ok', ...required],
      };
      return `"${name}.result": ${withReferences(success)}`;
    }),
  ];
  // One line a verb, so that a diff names the verbs that changed.
  return `{
  "$schema": "https://json-schema.org/draft/2020-12/schema",
  "$comment": "Generated from the verb table by \`npm run generate\`. Do not edit.",
  "title": "Tsaagan request",
  "type": "object",
  "oneOf": [
    ${requests.map((request) => JSON.stringify(request)).join(',\n    ')}
  ],
  "$defs": {
    ${definitions.join(',\n    ')}
  }
}
`;
}
