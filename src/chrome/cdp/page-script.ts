import { readFileSync } from 'node:fs';
import type { Protocol } from 'devtools-protocol';
import { distPath } from '../../base/assets.js';

const sources = new Map<string, string>();

/** The text of a script that the build made from `src/page`. */
export function pageScript(name: string): string {
  const source = sources.get(name) ?? readFileSync(distPath(name), 'utf8');
  sources.set(name, source);
  return source;
}

/** What a script threw, without its stack. */
export function thrownText({ exception, text }: Protocol.Runtime.ExceptionDetails): string {
  const described = exception?.description ?? (exception && 'value' in exception ? String(exception.value) : text);
  return described.replace(/\n\s+at [\s\S]*/, '');
}
