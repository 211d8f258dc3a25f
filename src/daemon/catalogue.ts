// The verb table as plain data. The build writes it, so that no client loads zod or a handler.
import { readFileSync } from 'node:fs';
import { distPath } from '../base/assets.js';
import { TsaaganError } from '../base/errors.js';
import { didYouMean, sameWord } from '../base/suggest.js';

export interface JsonSchema {
  type?: string | string[];
  description?: string;
  default?: unknown;
  enum?: unknown[];
  const?: unknown;
  anyOf?: JsonSchema[];
  oneOf?: JsonSchema[];
  items?: JsonSchema;
  properties?: Record<string, JsonSchema>;
  required?: string[];
  additionalProperties?: boolean | JsonSchema;
}

/** What it takes to read a command line. Small, because every CLI call parses it. */
export interface VerbOutline {
  name: string;
  scope: 'session' | 'daemon';
  args: Record<string, 'flag' | 'list' | 'value'>;
  positional: string[];
  paths: string[];
  prompt?: { arg: string; when: Record<string, string> };
}

/** All that help, tool lists and generated references need. */
export interface VerbDescription extends VerbOutline {
  summary: string;
  kind: 'read' | 'act' | 'manage';
  input: JsonSchema;
  output: JsonSchema;
}

export interface Catalogue {
  version: string;
  /** The arguments that every verb takes. */
  common: Record<string, JsonSchema>;
  verbs: VerbDescription[];
}

let outlines: VerbOutline[] | undefined;

export function verbOutlines(): VerbOutline[] {
  outlines ??= JSON.parse(readFileSync(distPath('outlines.json'), 'utf8')) as VerbOutline[];
  return outlines;
}

export function readCatalogue(): Catalogue {
  return JSON.parse(readFileSync(distPath('catalogue.json'), 'utf8'));
}

function verbNames(): string[] {
  return verbOutlines().map(({ name }) => name);
}

export function findVerb(word: string): VerbOutline | undefined {
  const name = sameWord(word, verbNames());
  return verbOutlines().find((verb) => verb.name === name);
}

export function needsBrowser(action: string): boolean {
  return findVerb(action)?.scope === 'session';
}

export function unknownVerb(word: string, known = verbNames()): TsaaganError {
  const hint = `${didYouMean(word, known)}\`tsaagan help\` lists the verbs.`;
  return new TsaaganError('bad_usage', `There is no verb \`${word.slice(0, 100)}\`.`, hint);
}
