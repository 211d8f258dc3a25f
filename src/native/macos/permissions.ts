import { TsaaganError } from '../../base/errors.js';

/** Grants belong to the application that the daemon was first started from. macOS names it in this variable. */
export function responsibleApp(): string {
  const bundleId = process.env.__CFBundleIdentifier;
  return `the application that started Tsaagan (${bundleId ?? 'your terminal, editor or MCP host'})`;
}

function settingsStep(pane: string, anchor: string, what: string): string {
  const address = `x-apple.systempreferences:com.apple.preference.security?${anchor}`;
  return `In System Settings > Privacy & Security > ${pane} (open "${address}"), switch on ${what}.`;
}

const RESTART = 'Then run `tsaagan stop`, and start again from that application.';

/** The exact step that cures each missing permission, for errors and for `doctor`. */
export const fixes = {
  accessibility: () => `${settingsStep('Accessibility', 'Privacy_Accessibility', responsibleApp())} ${RESTART}`,
  screenRecording: () =>
    `${settingsStep('Screen Recording', 'Privacy_ScreenCapture', responsibleApp())} Quit and reopen it. ${RESTART}`,
  automation: (target: string) =>
    `${settingsStep('Automation', 'Privacy_Automation', `${target} below ${responsibleApp()}`)} If it is not listed, run \`tccutil reset AppleEvents\` to be asked again. ${RESTART}`,
  automationPrompt: (target: string) =>
    `Click Allow when macOS asks whether ${responsibleApp()} may control ${target}.`,
  scripting: (browser: string) =>
    `In ${browser}, tick View > Developer > Allow JavaScript from Apple Events, once for each profile. Only a person can: it ignores synthetic clicks.`,
  severalProcesses: (browser: string) =>
    `Quit the other ${browser} (often a headless one that an automation tool left), or choose another browser with browser=.`,
};

export function noAccessibility(): TsaaganError {
  return new TsaaganError(
    'permission_denied',
    'Tsaagan lacks the Accessibility permission, without which macOS drops its mouse and keyboard input.',
    fixes.accessibility(),
  );
}

export function noAutomation(target: string): TsaaganError {
  return new TsaaganError(
    'permission_denied',
    `Tsaagan lacks the Automation permission for ${target}.`,
    fixes.automation(target),
  );
}
