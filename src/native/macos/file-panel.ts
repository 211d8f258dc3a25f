import { basename } from 'node:path';
import { runAppleScript } from 'run-applescript';
import { Deadline } from '../../base/deadline.js';
import { messageOf, TsaaganError, tolerate } from '../../base/errors.js';
import type { Chord } from '../../engine/keys.js';
import { noAccessibility, noAutomation } from './permissions.js';
import { appleError } from './protocol.js';
import { withProcess } from './tools.js';

const PANEL = 'sheet 1 of window 1';
const GO_TO_SHEET = `sheet 1 of ${PANEL}`;
const PATH_FIELD = `text field 1 of ${GO_TO_SHEET}`;
const APPEARING_MS = 3000;
const CLOSING_MS = 2000;
const CANCELLING_MS = 3000;

const RETURN: Chord = { modifiers: [], key: 'Enter' };
const ESCAPE: Chord = { modifiers: [], key: 'Escape' };

const quoted = (text: string): string => `"${text.replace(/["\\]/g, '\\$&')}"`;

/** The browser's Open panel, worked through System Events. */
export class FilePanel {
  constructor(
    private readonly pid: number,
    /** Presses only while the browser is in front. */
    private readonly press: (chord: Chord, deadline: Deadline) => Promise<void>,
  ) {}

  /** False when no panel appears. After a failure the panel is closed, since it would block the window. */
  async fill(paths: string[], deadline: Deadline): Promise<boolean> {
    try {
      if (!(await deadline.within(APPEARING_MS).poll(() => this.shows(PANEL, deadline)))) return false;
      await this.choose(paths, deadline);
      return true;
    } catch (error) {
      await this.cancel().catch(tolerate('timeout', 'focus_lost', 'screen_locked', 'permission_denied'));
      throw error;
    }
  }

  private async choose([path, ...others]: string[], deadline: Deadline): Promise<void> {
    if (path === undefined || others.length > 0) {
      throw new TsaaganError('unsupported', 'The file panel takes one path at a time.', 'Upload the files one by one.');
    }
    await this.press({ modifiers: ['Meta', 'Shift'], key: 'g' }, deadline);
    await deadline.until('the "Go to" field of the file panel', () => this.shows(PATH_FIELD, deadline));
    // Typing goes wrong under an input method, and pasting may add to a path that the panel remembers.
    await this.tell(`set value of ${PATH_FIELD} to ${quoted(path)}`, deadline);
    // With the path that it remembers still there, the Returns that follow would upload another file.
    const entered = await this.tell(`get value of ${PATH_FIELD}`, deadline);
    if (entered.normalize() !== path.trim().normalize()) {
      throw new TsaaganError('file_error', 'The file panel did not take the path.', 'Choose the file by hand.');
    }
    await this.press(RETURN, deadline);
    await deadline.until('the file panel to find the file', async () => !(await this.shows(GO_TO_SHEET, deadline)));
    // Open is disabled for a moment after the jump, so one Return may be lost. None goes out once the panel has gone.
    for (let presses = 0; presses < 2 && (await this.shows(PANEL, deadline)); presses++) {
      await this.press(RETURN, deadline);
      if (await deadline.within(CLOSING_MS).poll(async () => !(await this.shows(PANEL, deadline)))) return;
    }
    if (!(await this.shows(PANEL, deadline))) return;
    throw new TsaaganError(
      'file_error',
      `The file panel would not open ${basename(path)}.`,
      'Check that the field accepts this type of file.',
    );
  }

  private async cancel(): Promise<void> {
    const deadline = new Deadline(CANCELLING_MS);
    for (const sheet of [GO_TO_SHEET, PANEL]) {
      if (!(await this.shows(sheet, deadline))) continue;
      await this.press(ESCAPE, deadline);
      await deadline.until('the file panel to close', async () => !(await this.shows(sheet, deadline)));
    }
  }

  private async shows(element: string, deadline: Deadline): Promise<boolean> {
    return (await this.tell(`exists ${element}`, deadline)) === 'true';
  }

  private async tell(command: string, deadline: Deadline): Promise<string> {
    const script = `tell application "System Events" to tell (first process whose unix id is ${this.pid}) to ${command}`;
    try {
      return await withProcess('System Events, which may be waiting on a permission prompt', deadline, (signal) =>
        runAppleScript(script, { signal }),
      );
    } catch (error) {
      const number = Number(/\((-?\d+)\)\s*$/.exec(messageOf(error))?.[1]);
      if (number === appleError.automationDenied) throw noAutomation('System Events');
      throw number === appleError.noAccessibility ? noAccessibility() : error;
    }
  }
}
