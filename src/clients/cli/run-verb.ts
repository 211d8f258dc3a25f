import { toFailure } from '../../base/errors.js';
import type { VerbOutline } from '../../daemon/catalogue.js';
import { callDaemon } from '../../daemon/client.js';
import type { Args } from '../../daemon/wire.js';
import { type Format, printProgress, printReply } from './output.js';
import { parseWords } from './words.js';

export async function runVerb(verb: VerbOutline, words: string[], format: Format): Promise<void> {
  await gatherArguments(verb, words).then(
    async (args) => {
      // A program that reads both streams would get each step of a batch twice.
      const onProgress =
        verb.name === 'batch' && format === 'plain' && !process.stderr.isTTY ? undefined : printProgress;
      const reply = await callDaemon({ action: verb.name, args }, { face: 'cli', onProgress });
      printReply(verb.name, reply, format, args);
    },
    (error: unknown) => printReply(verb.name, toFailure(error), format),
  );
}

async function gatherArguments(verb: VerbOutline, words: string[]): Promise<Args> {
  const args = parseWords(verb, words);
  if (process.env.TSAAGAN_SESSION) args.session ??= process.env.TSAAGAN_SESSION;
  if (verb.name === 'batch') args.steps = await (await import('./batch.js')).readSteps(args.steps);
  return verb.prompt ? (await import('./secret.js')).withSecret(verb.prompt, args) : args;
}
