import { type ChildProcessByStdio, execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Writable } from 'node:stream';
import { promisify } from 'node:util';
import { Deadline } from '../../base/deadline.js';
import { TsaaganError } from '../../base/errors.js';
import type { XConnection } from './connection.js';

const TEXT = 'UTF8_STRING';
const LARGEST_CLIPBOARD_BYTES = 256 * 1024 * 1024;
/** The exit status of xclip when a selection is empty, or lacks the type asked for. */
const NOTHING_THERE = 1;
const TAKING_MS = 3000;
const RESTORE_MS = 5000;

interface Content {
  type: string;
  data: Buffer;
}

function explainMissingXclip(error: NodeJS.ErrnoException): never {
  if (error.code !== 'ENOENT') throw error;
  throw new TsaaganError(
    'unsupported',
    'Pasting needs the program xclip, which is not installed.',
    'Install it with `sudo apt-get install xclip`, or use `type`.',
  );
}

type Xclip = ChildProcessByStdio<Writable, null, null>;

/** An xclip that has the content, and takes the clipboard when its input is closed. */
async function startXclip({ type, data }: Content, deadline: Deadline): Promise<Xclip> {
  const xclip = spawn('xclip', ['-selection', 'clipboard', '-target', type, '-in'], {
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: true,
  });
  await once(xclip, 'spawn').catch(explainMissingXclip);
  // One that has ended never takes the clipboard, which is noticed then.
  xclip.stdin.on('error', () => xclip.kill());
  try {
    await deadline.race(new Promise((written) => xclip.stdin.write(data, written)), 'xclip');
  } catch (error) {
    xclip.kill();
    throw error;
  }
  return xclip;
}

/** The X11 clipboard. It lives in whichever program owns it, so xclip holds it and may outlast the daemon. */
export class Clipboard {
  constructor(private readonly x: XConnection) {}

  async override(text: string, deadline: Deadline): Promise<() => Promise<void>> {
    const saved = await this.read(deadline);
    const ours = { type: TEXT, data: Buffer.from(text) };
    // It waits for the end of its input, which also comes when the daemon is killed.
    const keeper = await startXclip(saved ?? { type: TEXT, data: Buffer.alloc(0) }, deadline);
    const restore = async (): Promise<void> => {
      const restoring = new Deadline(RESTORE_MS);
      try {
        if (!(await this.read(restoring))?.data.equals(ours.data)) return;
        if (saved) return await this.handTo(keeper, restoring);
        this.x.client.SetSelectionOwner(0, await this.x.atom('CLIPBOARD', restoring));
        await this.x.sync(restoring);
      } finally {
        if (!keeper.stdin.writableEnded) keeper.kill();
      }
    };
    // Not cut short by a cancellation, after which the text could take the clipboard with nobody to give it back.
    const taking = new Deadline(TAKING_MS);
    try {
      await this.handTo(await startXclip(ours, taking), taking);
    } catch (error) {
      await restore();
      throw error;
    }
    return restore;
  }

  /** What is selected on the screen, in whichever program. */
  async selectedText(deadline: Deadline): Promise<string | undefined> {
    return (await this.convert('primary', TEXT, deadline))?.toString();
  }

  private async owner(deadline: Deadline): Promise<number> {
    const selection = await this.x.atom('CLIPBOARD', deadline);
    return this.x.ask(deadline, (reply) => this.x.client.GetSelectionOwner(selection, reply));
  }

  /** xclip can offer one type only: the text if there is any, or else an image or whatever else was copied. */
  private async read(deadline: Deadline): Promise<Content | undefined> {
    const types = (await this.convert('clipboard', 'TARGETS', deadline))?.toString().split('\n') ?? [];
    const type =
      [TEXT, 'STRING', 'image/png'].find((liked) => types.includes(liked)) ?? types.find((any) => any.includes('/'));
    if (type === undefined) return undefined;
    const data = await this.convert('clipboard', type, deadline);
    return data && { type, data };
  }

  private async convert(selection: string, type: string, deadline: Deadline): Promise<Buffer | undefined> {
    const reading = promisify(execFile)('xclip', ['-selection', selection, '-target', type, '-out'], {
      encoding: 'buffer',
      maxBuffer: LARGEST_CLIPBOARD_BYTES,
    });
    try {
      return (await deadline.race(reading, 'the program that holds the clipboard')).stdout;
    } catch (error) {
      return (error as { code?: unknown }).code === NOTHING_THERE ? undefined : explainMissingXclip(error as Error);
    } finally {
      reading.child.kill();
    }
  }

  private async handTo(xclip: Xclip, deadline: Deadline): Promise<void> {
    const previousOwner = await this.owner(deadline).finally(() => xclip.stdin.end());
    await deadline.until('xclip to take the clipboard', async () => {
      return ![0, previousOwner].includes(await this.owner(deadline));
    });
  }
}
