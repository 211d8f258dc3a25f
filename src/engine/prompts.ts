import type { Deadline } from '../base/deadline.js';
import { TsaaganError } from '../base/errors.js';
import type { ScreenPoint } from '../base/geometry.js';
import type { DialogInfo, TabId } from './ports.js';

// A prompt is the browser's own question to the person. A dialog of the page's script is none.

export interface PromptControl {
  name: string;
  point: ScreenPoint;
  focused?: boolean;
}

/** With those of its controls that could be read. */
export interface BrowserPrompt extends DialogInfo {
  accept?: PromptControl;
  /** Without it, Escape dismisses. */
  dismiss?: PromptControl;
  /** Of a `login`, whose message is the origin that asks. */
  fields?: { user: PromptControl; password: PromptControl };
  /** Of a `permission` that the page was seen to ask for, by their names in the Permissions API. */
  permissions?: string[];
  origin?: string;
  /** A `file` panel that is known to save, and so hands no file to the page. */
  saves?: boolean;
  /** It is known from the page or its server, and has not been seen on the screen. */
  presumed?: boolean;
}

export interface PromptContext {
  /** Of the page and its frames. */
  hosts: string[];
  title: string;
  /** The page's script has stopped. */
  blocked: boolean;
  /** Worth making the browser build its accessibility tree, which slows its pages from then on. */
  likely: boolean;
}

export interface Prompts {
  /** From the system. `none` when there is no prompt, and nothing when that cannot be told. */
  read?(tab: TabId, context: PromptContext, deadline: Deadline): Promise<BrowserPrompt | 'none' | undefined>;
  /** The way to give this answer, if it is not by the pointer or the keyboard on the tab's window. */
  commandFor(tab: TabId, prompt: BrowserPrompt, accept: boolean): ((deadline: Deadline) => Promise<void>) | undefined;
}

const ADVICE: Partial<Record<DialogInfo['type'], string>> = {
  permission: 'Grant it with `handle_dialog accept=true`, or dismiss it with accept=false.',
  print: 'Cancel it with `handle_dialog accept=false`, or print with accept=true.',
  file: 'Answer it with `handle_dialog`. To give a file, cancel it and use `upload_file` on the same button.',
  login: 'Answer it with `login`, or cancel it with `handle_dialog accept=false`.',
};

export const isPrompt = (dialog: DialogInfo | undefined): boolean => dialog !== undefined && dialog.type in ADVICE;

export const adviceOnDialog = ({ type }: DialogInfo): string => ADVICE[type] ?? 'Answer it with `handle_dialog`.';

export function promptError({ type, message }: DialogInfo, cause: string, hint?: string): TsaaganError {
  const dialog = { type, message };
  return new TsaaganError('dialog_open', cause, hint ?? adviceOnDialog(dialog), {
    dialog,
    verify: { dialog: { ...dialog, ts: Date.now() } },
  });
}
