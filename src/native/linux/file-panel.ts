import type { Deadline } from '../../base/deadline.js';
import { TsaaganError } from '../../base/errors.js';
import { asOwnEscape } from '../../engine/double-escape.js';
import type { Modifier } from '../../engine/keys.js';
import type { Clipboard } from './clipboard.js';
import type { Keyboard } from './keyboard.js';
import type { Windows } from './windows.js';

const CLOSING_MS = 500;

export async function isFilePanel(windows: Windows, window: number, deadline: Deadline): Promise<boolean> {
  return (await windows.text(window, 'WM_WINDOW_ROLE', deadline)) === 'GtkFileChooserDialog';
}

/** Saves under the name that the panel shows. It presses once, as the next question may be about replacing a file. */
export async function answerFilePanel(
  { windows, keyboard }: { windows: Windows; keyboard: Keyboard },
  panel: number,
  save: boolean,
  deadline: Deadline,
): Promise<void> {
  await windows.activate(panel, deadline);
  await deadline.until(
    'the file panel to take the keyboard',
    async () => (await windows.focused(deadline))?.id === panel,
  );
  if (save) await keyboard.press({ key: 's', modifiers: ['Alt'] }, panel, deadline);
  else await asOwnEscape(() => keyboard.press({ key: 'Escape', modifiers: [] }, panel, deadline));
}

/** Fills in GTK's file chooser. False when none appears. */
export async function fillFilePanel(
  { windows, keyboard, clipboard }: { windows: Windows; keyboard: Keyboard; clipboard: Clipboard },
  paths: string[],
  deadline: Deadline,
): Promise<boolean> {
  const panel = await deadline.within(deadline.remainingMs * 0.8).poll(async () => {
    const focused = await windows.focused(deadline);
    return focused && (await isFilePanel(windows, focused.id, deadline)) && focused.id;
  });
  if (!panel) return false;
  const press = (key: string, ...modifiers: Modifier[]): Promise<void> =>
    keyboard.press({ key, modifiers }, panel, deadline);
  const closed = async (): Promise<boolean> => !(await windows.all(deadline)).includes(panel);
  const [path, ...others] = paths;
  if (path === undefined || others.length > 0) {
    await press('Escape');
    throw new TsaaganError('unsupported', 'The file panel takes one path at a time.', 'Upload the files one by one.');
  }
  // Pasted, because the panel completes a path while it is being typed.
  const restoreClipboard = await clipboard.override(path, deadline);
  try {
    await press('l', 'Control');
    await press('v', 'Control');
    // Open with the path missing would close the panel with no file. Selecting the text lets us read it back.
    await deadline.until('the file panel to show the path', async () => {
      await press('a', 'Control');
      return (await clipboard.selectedText(deadline)) === path;
    });
    // The panel ignores Open until it has looked the path up. Enter would cancel: that is Chrome's default button.
    await deadline.until('the file panel to accept the path', async () => {
      await press('o', 'Alt');
      return deadline.within(CLOSING_MS).poll(closed);
    });
  } finally {
    await restoreClipboard();
  }
  return true;
}
