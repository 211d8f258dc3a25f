import { TsaaganError } from '../../base/errors.js';
import { browserKinds } from '../../chrome/browser/catalogue.js';
import { fixes, noAutomation } from './permissions.js';
import { appleError, type Fault, type Target } from './protocol.js';

/** What a failure in the bridge means to the user. */
export function errorFor({ refusal, number, message }: Fault, request: object): TsaaganError {
  const target: Partial<Target> = request;
  const browser = browserKinds.find(({ bundleId }) => bundleId === target.bundleId)?.name ?? 'The browser';
  switch (refusal ?? number) {
    case 'browserGone':
    case appleError.notRunning:
    case appleError.connectionLost:
      return new TsaaganError('browser_gone', `${browser} has quit.`, 'Open it, and run `tsaagan start` again.');
    case 'tabGone':
    case appleError.objectGone:
    case appleError.invalidIndex:
      return new TsaaganError('tab_gone', 'The tab has been closed.', 'Choose another with `tabs` and `switch_tab`.');
    case 'tabHidden':
      return new TsaaganError(
        'not_visible',
        'The tab is not on screen: another is selected, or its window is minimised or on another Space.',
        'Bring it forward with `switch_tab`.',
      );
    case 'windowUnclear':
      return new TsaaganError(
        'not_visible',
        `Several windows of ${browser} have the same place and size, and the tab's own cannot be told from them.`,
        'Move or resize its window, and see that it is on the current Space.',
      );
    case 'noScreenRecording':
      return new TsaaganError(
        'permission_denied',
        'Tsaagan lacks the Screen Recording permission, without which a capture shows only the wallpaper.',
        fixes.screenRecording(),
      );
    case appleError.scriptingOff:
      return new TsaaganError(
        'scripting_off',
        `${browser} does not allow JavaScript from Apple Events in this profile.`,
        fixes.scripting(browser),
      );
    case appleError.automationDenied:
      return noAutomation(browser);
    case appleError.invalidUrl:
      return new TsaaganError('bad_usage', `${browser} does not take that as an address.`, 'Check the URL.');
    case appleError.timedOut:
      return new TsaaganError('timeout', `${browser} did not answer an Apple Event.`, 'Look for a dialog or a prompt.');
    default:
      return new TsaaganError(
        'internal',
        `The macOS bridge failed: ${message}${number === undefined ? '' : ` (${number})`}`,
        'Run `tsaagan doctor`, and report this with its output.',
        { appleError: number },
      );
  }
}
