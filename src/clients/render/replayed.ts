import { type Args, isRecord } from '../../daemon/wire.js';
import { fieldLines, inline, isEmpty } from './fields.js';

const LONGEST_LINE = 300;
const NAMING = ['url', 'name', 'label', 'target', 'selector', 'keys', 'text'];

/** Whether an entry of `results` is a step of a replay, which holds its reply, rather than of a batch, which is it. */
export const isReplayed = (step: unknown): step is Args => isRecord(step) && isRecord(step.result);

/** A step in one line: its number in the record, what it was aimed at, its verdict, and what it brought back. */
export function replayedLines({ index, action, args, result }: Args, verdictOf: (reply: Args) => string): string[] {
  const reply = result as Args;
  const { target, verify, rows, total, candidates } = reply;
  const stored = isRecord(args) ? NAMING.map((key) => args[key]).find((value) => value !== undefined) : undefined;
  const subject = (/\{[{#]/.test(String(stored)) && isRecord(target) && target.name) || stored;
  const downloads = isRecord(verify) && Array.isArray(verify.downloads) ? verify.downloads : [];
  const notes = [
    typeof rows === 'number' ? `${rows} rows${total === undefined ? '' : ` of ${total}`}` : undefined,
    reply.warning,
    reply.path,
    ...downloads.map(({ path, name }) => path ?? name),
  ];
  const line = [
    `${index}. ${action}${subject === undefined ? '' : ` ${JSON.stringify(subject).slice(0, LONGEST_LINE)}`}: ${verdictOf(reply)}`,
    ...notes.filter((note) => !isEmpty(note)).map(inline),
  ].join('; ');
  // Whoever goes on from a failure needs to see where it left the page.
  const changes = !reply.ok && isRecord(verify) && Array.isArray(verify.changes) ? verify.changes : [];
  // What a step was recorded to read is the point of the replay.
  return [line, ...(typeof reply.text === 'string' ? [reply.text] : []), ...fieldLines({ candidates }), ...changes];
}
