import { createInterface } from 'node:readline/promises';
import { TsaaganError } from '../../base/errors.js';
import { sameWord } from '../../base/suggest.js';
import type { VerbOutline } from '../../daemon/catalogue.js';
import type { Args } from '../../daemon/wire.js';
import { readStdin } from './stdin.js';

/** Adds the argument that must never be on a command line, from a hidden prompt or from stdin. */
export async function withSecret({ arg, when }: NonNullable<VerbOutline['prompt']>, args: Args): Promise<Args> {
  if (arg in args) {
    throw new TsaaganError(
      'bad_usage',
      `${arg}= is not taken on the command line, where other programs and your shell's history can read it.`,
      'Leave it out to get a hidden prompt, or pipe it to stdin.',
    );
  }
  if (!Object.entries(when).every(([key, value]) => sameWord(String(args[key]), [value]))) return args;
  const secret = process.stdin.isTTY ? await promptHidden() : (await readStdin()).toString().replace(/\r?\n$/, '');
  return { ...args, [arg]: secret };
}

async function promptHidden(): Promise<string> {
  // With no output stream, readline edits the line and echoes nothing.
  const terminal = createInterface({ input: process.stdin, terminal: true });
  const interrupted = new AbortController();
  terminal.on('close', () => interrupted.abort());
  process.stderr.write('Secret (hidden): ');
  try {
    return await terminal.question('', { signal: interrupted.signal });
  } catch {
    throw new TsaaganError('cancelled', 'No secret was entered.', 'Nothing was stored.');
  } finally {
    terminal.close();
    process.stderr.write('\n');
  }
}
