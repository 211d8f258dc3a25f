import { readFile, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { messageOf, TsaaganError } from '../../base/errors.js';
import { inMegabytes, UPLOAD_BYTES } from '../../base/limits.js';
import { mention } from '../targets/lines.js';
import type { Target } from '../targets/targets.js';
import type { Act } from './act.js';
import { clickWith } from './pointing.js';
import type { StepResult } from './step.js';

const CHUNK_BYTES = 384 * 1024;
/** How long a click is given to ask for files through an input that the page holds. */
const ASKING_MS = 250;

/** Refuses before anything is clicked. */
export async function requireFiles(paths: string[]): Promise<void> {
  let bytes = 0;
  for (const path of paths) {
    const stats = await stat(path).catch((error: unknown) => {
      throw new TsaaganError(
        'file_error',
        `${path} cannot be read: ${messageOf(error).split(',')[0]}.`,
        'Check the path.',
      );
    });
    if (!stats.isFile()) throw new TsaaganError('file_error', `${path} is not a file.`, 'Give the path of a file.');
    bytes += stats.size;
  }
  if (bytes > UPLOAD_BYTES)
    throw new TsaaganError(
      'too_large',
      `The files come to more than ${inMegabytes(UPLOAD_BYTES)}.`,
      'Upload fewer or smaller ones.',
    );
}

async function stage(act: Act, target: Target, path: string): Promise<void> {
  const { default: mime } = await import('mime');
  const content = await readFile(path);
  act.deadline = act.deadline.extendedBy(content.length / 1000);
  for (let at = 0; at === 0 || at < content.length; at += CHUNK_BYTES) {
    const base64 = content.toString('base64', at, at + CHUNK_BYTES);
    await act.ask(target, 'stageFile', {
      name: basename(path),
      type: mime.getType(path) ?? '',
      base64,
      append: at > 0,
    });
  }
}

/** Gives files to an input or a drop zone, or else clicks the target and answers whatever asks for them. */
export async function upload(act: Act, target: Target, paths: string[]): Promise<StepResult> {
  const permit = await act.input.permit({ input: 'files', target, paths });
  for (const path of paths) await stage(act, target, path);
  const { node } = target.found;
  if ((await permit.byScript(target, 'deliverFiles', { node, clicked: false }, (taken) => taken !== null)) === null) {
    const clicking = await act.input.permit({ input: 'click', target });
    let delivered = false;
    const chosen = await clicking.withDevice((device) =>
      device.chooseFiles(paths, async () => {
        await clickWith(act, device, target);
        const taken = act.deadline
          .within(ASKING_MS)
          .poll(() => act.ask(target, 'deliverFiles', { node, clicked: true }));
        delivered = Boolean(await act.unlessOvertaken(taken));
        return !delivered;
      }),
    );
    if (!delivered && !chosen) {
      throw new TsaaganError(
        'not_editable',
        `The ${mention(target.found)} did not ask for a file.`,
        'Name the file input, the button that opens it, or the drop zone.',
      );
    }
  }
  return { target, value: paths.map((path) => basename(path)).join(', ') };
}
