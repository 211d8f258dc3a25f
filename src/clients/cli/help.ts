import type { Command } from 'commander';
import type { JsonSchema, VerbDescription } from '../../daemon/catalogue.js';
import { typeText } from '../render/type-text.js';

const GROUPS = { read: 'Look:', act: 'Act:', manage: 'Manage:' };

export const GENERAL_HELP = `
Arguments are key=value or --key value. The main one needs no key, and a flag needs no value:
  tsaagan start mode=native
  tsaagan goto example.com
  tsaagan snapshot
  tsaagan click e5 expectText=Saved

Exit codes: 0 ok, 1 the action failed, 2 bad usage or too large, 3 a human is needed.`;

/** Lists the verbs in commander's help. Calls to them never come this way; see main.ts. */
export function addVerbsToHelp(program: Command, verbs: VerbDescription[], common: Record<string, JsonSchema>): void {
  for (const group of Object.keys(GROUPS)) {
    for (const verb of verbs.filter(({ kind }) => kind === group)) addVerbHelp(program, verb, common);
  }
}

function addVerbHelp(program: Command, verb: VerbDescription, common: Record<string, JsonSchema>): void {
  const bare = verb.positional.map((key) => (verb.input.required?.includes(key) ? `<${key}>` : `[${key}]`));
  const command = program
    .command(verb.name)
    .helpGroup(GROUPS[verb.kind])
    .description(verb.summary)
    .usage([...bare, '[key=value ...]'].join(' '))
    .helpOption(false);
  for (const [key, schema] of Object.entries({ ...verb.input.properties, ...common })) {
    const byDefault = schema.default === undefined ? '' : ` Default: ${JSON.stringify(schema.default)}.`;
    const choices = schema.enum || schema.items?.properties ? ` (${typeText(schema)})` : '';
    const value = verb.args[key] === 'flag' ? '' : ` <${schema.type === 'string' ? 'text' : 'value'}>`;
    command.option(`--${key}${value}`, `${schema.description ?? ''}${choices}${byDefault}`.trim());
  }
}
