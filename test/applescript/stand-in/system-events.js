import { windowsOnScreen } from './x11/windows.js';

/** The "Go to" field appears later than its sheet. */
const FIELD_LAG_MS = 150;

const PANEL = 'sheet 1 of window 1';
const GO_TO_SHEET = `sheet 1 of ${PANEL}`;
const PATH_FIELD = `text field 1 of ${GO_TO_SHEET}`;

const fail = (number, message) => new Error(`0:1: execution error: System Events got an error: ${message} (${number})`);

/** Runs the few lines of AppleScript that work the Open panel, and no others. */
export async function runSystemEvents(script, state) {
  const [, pid, command] =
    /^tell application "System Events" to tell \(first process whose unix id is (\d+)\) to (.*)$/s.exec(script) ?? [];
  if (!command) throw new Error(`The stand-in cannot run: ${script}`);
  state.log('event System Events');
  if (state.faults.systemEvents === 'denied') throw fail(-1743, 'Not authorized to send Apple events.');
  if (state.faults.accessibility === false) throw fail(-25211, 'osascript is not allowed assistive access.');

  const sheet = (await windowsOnScreen()).find(({ app, isSheet }) => isSheet && app.pid === Number(pid));
  const panel = state.read('panel');
  const goingTo = Boolean(sheet && panel.window === sheet.id && panel.goingToSince);
  const exists = {
    [PANEL]: Boolean(sheet),
    [GO_TO_SHEET]: goingTo,
    [PATH_FIELD]: goingTo && Date.now() > panel.goingToSince + FIELD_LAG_MS,
  };
  const element = /^exists (.*)$/.exec(command)?.[1];
  if (element in exists) return String(exists[element]);
  if (command === `get value of ${PATH_FIELD}`) return panel.typed ?? '';

  const literal = new RegExp(`^set value of ${PATH_FIELD} to "((?:[^"\\\\]|\\\\["\\\\])*)"$`, 's').exec(command)?.[1];
  if (literal === undefined) throw new Error(`The stand-in cannot run: ${script}`);
  if (!exists[PATH_FIELD]) throw fail(-1719, 'Invalid index.');
  state.write('panel', { ...panel, typed: state.faults.panelKeeps ?? literal.replace(/\\(.)/g, '$1') });
  return '';
}
