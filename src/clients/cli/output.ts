import { escapeControls } from '../../base/controls.js';
import type { ErrorCode } from '../../base/errors.js';
import type { Args, Reply } from '../../daemon/wire.js';
import { renderReply } from '../render/reply.js';

export type Format = 'json' | 'plain';

const EXIT_CODES: Partial<Record<ErrorCode, number>> = {
  bad_usage: 2,
  too_large: 2,
  needs_human: 3,
  needs_confirmation: 3,
  stopped_by_user: 3,
};

export function splitOutputFlags(argv: string[]): { words: string[]; format: Format } {
  const end = argv.includes('--') ? argv.indexOf('--') : argv.length;
  const isFlag = (word: string, at: number): boolean => at < end && (word === '--plain' || word === '--json');
  const chosen = argv.findLast(isFlag)?.slice(2) as Format | undefined;
  return {
    words: argv.filter((word, at) => !isFlag(word, at)),
    format: chosen ?? (process.stdout.isTTY ? 'plain' : 'json'),
  };
}

export function printReply(action: string, reply: Reply, format: Format, asked?: Args): void {
  process.exitCode = reply.ok ? 0 : (EXIT_CODES[reply.code] ?? 1);
  printText(format === 'json' ? escapeControls(JSON.stringify(reply)) : renderReply(action, reply, asked));
}

/** Prints a command's one output and exits, which is quicker than letting Node wind down. */
export function printText(text: string): void {
  process.stdout.write(`${text}\n`, (error?: NodeJS.ErrnoException | null) => {
    // A reader such as `head` may leave early.
    if (error && error.code !== 'EPIPE') throw error;
    process.exit();
  });
}

export function printProgress(text: string): void {
  process.stderr.write(`${escapeControls(text)}\n`);
}
