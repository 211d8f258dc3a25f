// How verbs appear as methods of the SDKs.
import type { VerbOutline } from '../../daemon/catalogue.js';

/** Where the main argument is not the one that a bare word fills on the command line. */
const MAIN_ARGUMENTS: Record<string, string> = { batch: 'steps' };

export function mainArgument({ name, positional }: VerbOutline): string | undefined {
  return MAIN_ARGUMENTS[name] ?? positional[0];
}

export function methodName(verb: string): string {
  return verb.replace(/[-_](\w)/g, (_separator, letter: string) => letter.toUpperCase());
}
