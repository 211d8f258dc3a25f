import { typeText } from '../../src/clients/render/type-text.js';
import type { Catalogue, JsonSchema, VerbDescription } from '../../src/daemon/catalogue.js';

/** An argument that this many verbs describe alike is explained once. */
const SHARED_FROM = 4;

/** docs/verbs.md */
export function reference({ verbs, common }: Catalogue): string {
  const rows = verbs.flatMap(argumentRows);
  const shared = [...new Set(rows.filter((row) => rows.filter((other) => other === row).length >= SHARED_FROM))];
  const byKind = (kind: string): string =>
    verbs
      .filter((verb) => verb.kind === kind)
      .map(({ name }) => `[${name}](#${name})`)
      .join(', ');
  return `<!-- Generated from the verb table by \`npm run generate\`. Do not edit. -->
# Verbs

The same verbs serve the [command line](cli.md), the [SDKs](sdk.md) and, in part, [MCP](mcp.md). The types of their results are in [protocol/tsaagan.d.ts](../protocol/tsaagan.d.ts).

- **Look:** ${byKind('read')}
- **Act:** ${byKind('act')}
- **Manage:** ${byKind('manage')}

## Shared arguments

Every verb takes \`session\` and \`timeout\`. Each verb below names the others that it takes.

${table([...Object.entries(common).map(([key, schema]) => row(key, schema, false)), ...shared])}

${verbs.map((verb) => section(verb, shared)).join('\n\n')}
`;
}

function section(verb: VerbDescription, shared: string[]): string {
  const keys = Object.keys(verb.input.properties ?? {});
  const rows = argumentRows(verb);
  const own = rows.filter((line) => !shared.includes(line));
  const list = (title: string, names: string[]): string | false =>
    names.length > 0 && `${title}: ${names.map((name) => `\`${name}\``).join(', ')}.`;
  const notes = [
    list('Bare words', verb.positional),
    list(
      'Shared arguments',
      keys.filter((_key, at) => shared.includes(rows[at] ?? '')),
    ),
    list('Result', Object.keys(verb.output.properties ?? {})),
  ];
  return [`## ${verb.name}`, verb.summary, own.length > 0 && table(own), notes.filter(Boolean).join(' ')]
    .filter(Boolean)
    .join('\n\n');
}

function argumentRows({ input: { properties = {}, required = [] } }: VerbDescription): string[] {
  return Object.entries(properties).map(([key, schema]) => row(key, schema, required.includes(key)));
}

function row(key: string, schema: JsonSchema, required: boolean): string {
  const byDefault = schema.default === undefined ? '' : ` Default: \`${JSON.stringify(schema.default)}\`.`;
  const cells = [
    `\`${key}\`${required ? ' (required)' : ''}`,
    `\`${typeText(schema)}\``,
    `${schema.description ?? ''}${byDefault}`,
  ];
  return `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
}

function table(rows: string[]): string {
  return ['| Argument | Type | Meaning |', '|---|---|---|', ...rows].join('\n');
}
