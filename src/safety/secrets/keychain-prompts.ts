import { execFileSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { currentPlatform } from '../../base/platform.js';

const SECURITY_FRAMEWORK = '/System/Library/Frameworks/Security.framework/Security';
const SEARCH = [
  '--session',
  '--print-reply=literal',
  '--dest=org.freedesktop.secrets',
  '/org/freedesktop/secrets',
  'org.freedesktop.Secret.Service.SearchItems',
];

/** A search never prompts, and lists the unlocked items and then the locked ones, which a read would ask about. */
function isUnlocked(service: string, account: string): boolean {
  // `dbus-send` splits at commas. Without that attribute the search is only wider.
  const attributes = Object.entries({ service, username: account }).filter(([, value]) => !value.includes(','));
  const reply = execFileSync('dbus-send', [...SEARCH, `dict:string:string:${attributes.flat().join(',')}`]);
  return /^\s*array \[[^\]]*\/[^\]]*\]\s*array \[\s*\]\s*$/.test(reply.toString());
}

/** Gives the test of whether an item may be read with no prompt. On macOS, a read that would raise one fails instead. */
export function forbidPrompts(): (service: string, account: string) => boolean {
  if (currentPlatform() === 'linux') return isUnlocked;
  if (currentPlatform() === 'macos') {
    const { load } = createRequire(import.meta.url)('koffi') as typeof import('koffi');
    load(SECURITY_FRAMEWORK).func('int SecKeychainSetUserInteractionAllowed(bool state)')(false);
  }
  return () => true;
}
