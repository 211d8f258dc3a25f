import { createInterface } from 'node:readline/promises';
import { escapeControls } from '../../base/controls.js';
import { ANSWER_MS, allowAlways, askOnDesktop, type DesktopAnswer } from '../mcp/desktop-prompt.js';

async function askInTerminal(action: string, signal: AbortSignal, grant?: string): Promise<DesktopAnswer> {
  // The terminal keeps editing the line itself, so that Ctrl+C still ends the run.
  const lines = createInterface({ input: process.stdin, output: process.stderr, terminal: false });
  const closed = new AbortController();
  lines.on('close', () => closed.abort());
  try {
    const answer = await lines.question(`${action} Allow it? [y/N${grant ? '/always on this site' : ''}] `, {
      signal: AbortSignal.any([signal, closed.signal, AbortSignal.timeout(ANSWER_MS)]),
    });
    if (grant && /^a(lways)?\b/i.test(answer.trim())) return await allowAlways(grant);
    return /^y(es)?$/i.test(answer.trim()) ? 'allowed' : 'refused';
  } catch {
    return 'unanswered';
  } finally {
    lines.close();
  }
}

/** Puts a held action to the person: in the terminal if the run has one, and otherwise on the desktop. */
export function askPerson(action: string, signal: AbortSignal, grant?: string): Promise<DesktopAnswer> {
  const ask = process.stdin.isTTY && process.stderr.isTTY ? askInTerminal : askOnDesktop;
  return ask(escapeControls(action), signal, grant);
}
