import { realpathSync } from 'node:fs';
import { TsaaganError } from '../../base/errors.js';

export const SYSTEM_EVENTS = 'com.apple.systemevents';

const applicationNames: Record<string, string> = {
  'com.apple.Terminal': 'Terminal',
  'com.googlecode.iterm2': 'iTerm',
  'com.mitchellh.ghostty': 'Ghostty',
  'dev.warp.Warp-Stable': 'Warp',
  'com.microsoft.VSCode': 'Visual Studio Code',
  'com.todesktop.230313mzl4w4u92': 'Cursor',
  'dev.zed.Zed': 'Zed',
};

/** Grants belong to the application that the daemon was first started from, which macOS names in a variable. */
export function responsibleApp(): string {
  const { __CFBundleIdentifier: bundleId, TSAAGAN_HOST } = process.env;
  // Claude Desktop disclaims the servers that it starts, so macOS holds their own executable responsible.
  if (TSAAGAN_HOST === 'claude-desktop') return `node (${realpathSync(process.execPath)})`;
  const name = applicationNames[bundleId ?? ''];
  return name ?? `the application that started Tsaagan (${bundleId ?? 'your terminal, editor or MCP host'})`;
}

export const paneAddress = (anchor: string): string =>
  `x-apple.systempreferences:com.apple.preference.security?Privacy_${anchor}`;

function settingsStep(pane: string, anchor: string, what: string): string {
  return `In System Settings > Privacy & Security > ${pane} (open "${paneAddress(anchor)}"), switch on ${what}.`;
}

const RESTART = 'If it is on already, run `tsaagan stop`, reopen that application, and start again from it.';

/** The exact step that cures each missing permission, for errors and for `doctor`. */
export const fixes = {
  accessibility: () => `${settingsStep('Accessibility', 'Accessibility', responsibleApp())} ${RESTART}`,
  screenRecording: () => `${settingsStep('Screen Recording', 'ScreenCapture', responsibleApp())} ${RESTART}`,
  automation: (target: string) =>
    `${settingsStep('Automation', 'Automation', `${target} below ${responsibleApp()}`)} If it is not listed, run \`tccutil reset AppleEvents\` to be asked again. ${RESTART}`,
  automationPrompt: (target: string) =>
    `Click Allow when macOS asks whether ${responsibleApp()} may control ${target}.`,
  downloads: () =>
    `Answer macOS when it asks whether ${responsibleApp()} may use the download folder: its prompt can cover the page.`,
  scripting: (browser: string) =>
    `In ${browser}, tick View > Developer > Allow JavaScript from Apple Events, once for each profile. Only a person can: it ignores synthetic clicks.`,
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
