import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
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

/** The X11 clipboard. It lives in whichever program owns it, so xclip holds it and may outlast the daemon. */
export class Clipboard {
  constructor(private readonly x: XConnection) {}

  async lend(text: string, deadline: Deadline): Promise<() => Promise<void>> {
    const saved = await this.read(deadline);
    const lent = { type: TEXT, data: Buffer.from(text) };
    await this.write(lent, deadline);
    return async () => {
      const restoring = new Deadline(RESTORE_MS);
      if (!(await this.read(restoring))?.data.equals(lent.data)) return;
      if (saved) return this.write(saved, restoring);
      this.x.client.SetSelectionOwner(0, await this.x.atom('CLIPBOARD', restoring));
      await this.x.sync(restoring);
    };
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

  private async write({ type, data }: Content, deadline: Deadline): Promise<void> {
    const previousOwner = await this.owner(deadline);
    const xclip = spawn('xclip', ['-selection', 'clipboard', '-target', type, '-in'], {
      stdio: ['pipe', 'ignore', 'ignore'],
      detached: true,
    });
    await once(xclip, 'spawn').catch(explainMissingXclip);
    await deadline.race(once(xclip.stdin.end(data), 'finish'), 'xclip');
    await deadline.within(TAKING_MS).until('xclip to take the clipboard', async () => {
      return ![0, previousOwner].includes(await this.owner(deadline));
    });
  }
}
