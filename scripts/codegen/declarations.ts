import { errorCodes } from '../../src/base/errors.js';
import { memberTexts, typeText } from '../../src/clients/render/type-text.js';
import { mainArgument, methodName } from '../../src/clients/sdk/methods.js';
import type { Catalogue, JsonSchema } from '../../src/daemon/catalogue.js';

/** protocol/tsaagan.d.ts */
export function declarations({ verbs, common }: Catalogue): string {
  const shared = sharedShapes(verbs.map(({ output }) => output));
  const named = (schema: JsonSchema): string =>
    Object.entries(shared).reduce(
      (text, [name, shape]) => text.replaceAll(typeText(shape), name),
      block(schema, '    '),
    );
  const entries = verbs.map(
    ({ name, summary, input, output }) => `  /** ${comment(summary)} */
  '${name}': {
    args: CommonArgs & ${block(input, '    ')};
    result: ${named(output)};
  };`,
  );
  const methods = verbs.map((verb) => {
    const main = mainArgument(verb);
    return `  /** ${comment(verb.summary)} */\n  ${methodName(verb.name)}: { verb: '${verb.name}'; main: ${main ? `'${main}'` : 'undefined'} };`;
  });
  return `// Generated from the verb table by \`npm run generate\`. Do not edit.

export type ErrorCode =
${errorCodes.map((code) => `  | '${code}'`).join('\n')};

export interface Failure {
  ok: false;
  error: string;
  code: ErrorCode;
  hint: string;
  [detail: string]: unknown;
}

export type CommonArgs = ${block({ properties: common }, '')};

${Object.entries(shared)
  .map(([name, shape]) => `export type ${name} = ${block(shape, '')};`)
  .join('\n\n')}

export interface Verbs {
${entries.join('\n')}
}

export type Request = { [Verb in keyof Verbs]: { action: Verb; args?: Verbs[Verb]['args'] } }[keyof Verbs];
export type Reply<Verb extends keyof Verbs> = ({ ok: true } & Verbs[Verb]['result']) | Failure;

/** The SDK's method for each verb, and the argument that it takes first. */
export interface VerbMethods {
${methods.join('\n')}
}
`;
}

/** The parts that the results of many verbs have in common, by type name. */
export function sharedShapes(results: JsonSchema[]): Record<string, JsonSchema> {
  const { verify = {}, via = {} } =
    results.find(({ properties }) => properties?.verify && properties.via)?.properties ?? {};
  return { Verify: verify, Via: via };
}

const comment = (text: string): string => text.replaceAll('*/', '*\\/');

function block(schema: JsonSchema, indent: string): string {
  const lines = memberTexts(schema).flatMap(({ text, description }) => [
    ...(description ? [`/** ${comment(description)} */`] : []),
    `${text};`,
  ]);
  return lines.length ? `{\n${lines.map((line) => `${indent}  ${line}\n`).join('')}${indent}}` : '{}';
}
