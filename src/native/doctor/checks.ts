import { accessSync, constants, statSync } from 'node:fs';
import { type Check, failedCheck, type SetupRequest } from '../../base/check.js';
import type { Deadline } from '../../base/deadline.js';
import { messageOf, TsaaganError } from '../../base/errors.js';
import { homeFolder, homePath } from '../../base/home.js';
import { currentPlatform } from '../../base/platform.js';
import { findBrowser } from '../../chrome/browser/find.js';
import { isExtensionConnected } from '../../chrome/extension/connect.js';

function nodeCheck(): Check {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
  const message = `Node.js ${process.versions.node}.`;
  if (major > 20 || (major === 20 && minor >= 20)) return { name: 'node', status: 'pass', message };
  return { name: 'node', status: 'fail', message, fix: 'Install Node.js 20.20 or later.' };
}

function stateFolderCheck(): Check {
  const name = 'state-folder';
  const folder = homePath();
  try {
    accessSync(homeFolder(), constants.W_OK);
  } catch (error) {
    return { name, status: 'fail', message: messageOf(error), fix: 'Set TSAAGAN_HOME to a folder that you can write.' };
  }
  if (currentPlatform() === 'windows' || (statSync(folder).mode & 0o077) === 0) {
    return { name, status: 'pass', message: folder };
  }
  return { name, status: 'warn', message: `Other users can look into ${folder}.`, fix: `chmod 700 "${folder}"` };
}

function browserCheck(wanted: string | undefined): Check {
  try {
    const { kind, executable } = findBrowser(wanted);
    return { name: 'browser', status: 'pass', message: `${kind.name} at ${executable}.` };
  } catch (error) {
    return failedCheck('browser', 'fail', error);
  }
}

async function extensionCheck(browser: string | undefined): Promise<Check> {
  const name = 'extension';
  try {
    if (await isExtensionConnected(browser)) return { name, status: 'pass', message: 'A running browser has it.' };
  } catch (error) {
    return failedCheck(name, 'warn', error);
  }
  const need =
    currentPlatform() === 'macos'
      ? 'Native mode works without it, but cannot see into cross-origin frames.'
      : 'Driving your own browser needs it; launch=true does not.';
  return { name, status: 'warn', message: `No running browser has it. ${need}`, fix: 'Run `tsaagan ext-setup`.' };
}

async function desktopChecks(browser: string | undefined, deadline: Deadline): Promise<Check[]> {
  switch (currentPlatform()) {
    case 'macos':
      return (await import('../macos/checks.js')).macosChecks(browser, deadline);
    case 'linux':
      return (await import('../linux/checks.js')).linuxChecks(deadline);
    default:
      return [{ name: 'desktop', status: 'warn', message: 'Windows has no native mode.', fix: 'Use mode=extension.' }];
  }
}

/** Every prerequisite, as the daemon finds it. Sends no input and opens nothing. */
export async function prerequisites(browser: string | undefined, deadline: Deadline): Promise<Check[]> {
  const [desktop, extension] = await Promise.all([desktopChecks(browser, deadline), extensionCheck(browser)]);
  return [nodeCheck(), stateFolderCheck(), browserCheck(browser), ...desktop, extension];
}

export async function requestOfSystem(
  what: SetupRequest,
  browser: string | undefined,
  deadline: Deadline,
): Promise<void> {
  if (currentPlatform() === 'macos')
    return (await import('../macos/requests.js')).requestOfMacos(what, browser, deadline);
  throw new TsaaganError('unsupported', 'Only macOS has permissions to ask for.', 'Run `tsaagan setup`.');
}
