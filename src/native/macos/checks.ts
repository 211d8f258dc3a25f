import { type Check, failedCheck } from '../../base/check.js';
import type { Deadline } from '../../base/deadline.js';
import { hasCode } from '../../base/errors.js';
import { Bridge } from './bridge-pool.js';
import { findRunning } from './find-running.js';
import { idleScript } from './page-script.js';
import { fixes, responsibleApp, SYSTEM_EVENTS } from './permissions.js';
import { appleError, type Target } from './protocol.js';

const PROBE_MS = 3000;

async function grantChecks(system: Bridge, deadline: Deadline): Promise<Check[]> {
  const { accessibility, screenRecording } = await system.call('grants', {}, deadline);
  const { locked } = await system.call('systemState', {}, deadline);
  const granted = `Granted to ${responsibleApp()}.`;
  const checks: Check[] = [
    accessibility
      ? { name: 'accessibility', status: 'pass', message: granted }
      : {
          name: 'accessibility',
          status: 'fail',
          message: 'Not granted, so macOS would drop all mouse and keyboard input.',
          fix: fixes.accessibility(),
        },
    screenRecording
      ? { name: 'screen-recording', status: 'pass', message: granted }
      : {
          name: 'screen-recording',
          status: 'warn',
          message: 'Not granted. Screenshots, marks and reading by OCR need it.',
          fix: fixes.screenRecording(),
        },
  ];
  if (locked) checks.push({ name: 'screen', status: 'fail', message: 'The screen is locked.', fix: 'Unlock it.' });
  return checks;
}

function automationCheck(name: string, target: string, consent: number, ifDenied: Check['status']): Check {
  if (consent === 0) return { name, status: 'pass', message: `Tsaagan may control ${target}.` };
  if (consent === appleError.automationDenied) {
    return { name, status: ifDenied, message: `Control of ${target} is denied.`, fix: fixes.automation(target) };
  }
  const message = `macOS will ask about ${target} when Tsaagan first needs it.`;
  return { name, status: 'warn', message, fix: fixes.automationPrompt(target) };
}

async function scriptingCheck(target: Target, system: Bridge, deadline: Deadline): Promise<Check> {
  const name = 'javascript-from-apple-events';
  const windows = await system.call('listWindows', target, deadline);
  const tab = windows[0]?.tabs.find(({ active }) => active)?.id;
  if (tab === undefined) {
    return { name, status: 'warn', message: 'Not checked, as the browser has no window.', fix: 'Open one.' };
  }
  try {
    await system.call('execute', { ...target, tab, script: idleScript }, deadline.within(PROBE_MS));
    return { name, status: 'pass', message: 'Allowed in the profile of the front window.' };
  } catch (error) {
    if (!hasCode(error, 'timeout')) return failedCheck(name, 'warn', error);
    return {
      name,
      status: 'warn',
      message: 'The front tab does not answer.',
      fix: 'Close its dialog, or select another.',
    };
  }
}

async function browserChecks(browser: string | undefined, system: Bridge, deadline: Deadline): Promise<Check[]> {
  const name = 'running-browser';
  try {
    const { kind, pid } = await findRunning(browser, system, deadline);
    const target = { bundleId: kind.bundleId, pid };
    const consent = await system.call('consent', target, deadline);
    return [
      { name, status: 'pass', message: `Native mode would attach to ${kind.name} (process ${pid}).` },
      automationCheck('automation', kind.name, consent, 'fail'),
      // Any event would raise the prompt, which a check must not.
      ...(consent === 0 ? [await scriptingCheck(target, system, deadline)] : []),
    ];
  } catch (error) {
    return [failedCheck(name, 'warn', error)];
  }
}

/** The file panel is worked through System Events. macOS can tell of the grant only while that is running. */
async function filePanelChecks(system: Bridge, deadline: Deadline): Promise<Check[]> {
  const consent = await system.call('consent', { bundleId: SYSTEM_EVENTS }, deadline);
  return consent === appleError.notRunning ? [] : [automationCheck('file-panel', 'System Events', consent, 'warn')];
}

/** What native mode needs on macOS. It must run in the daemon, whose grants are the ones that count. Prompts for nothing. */
export async function macosChecks(browser: string | undefined, deadline: Deadline): Promise<Check[]> {
  const system = new Bridge();
  try {
    return [
      ...(await grantChecks(system, deadline)),
      ...(await browserChecks(browser, system, deadline)),
      ...(await filePanelChecks(system, deadline)),
    ];
  } catch (error) {
    return [failedCheck('osascript', 'fail', error)];
  } finally {
    await system.close();
  }
}
