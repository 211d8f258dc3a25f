import { TsaaganError } from '../base/errors.js';
import { didYouMean } from '../base/suggest.js';
import type { CdpTab } from '../chrome/cdp/tab.js';

/** The zone's proper name, whatever the letter case. */
export function parseTimezone(text: string): string {
  try {
    return new Intl.DateTimeFormat('en', { timeZone: text.trim().replace(/ /g, '_') }).resolvedOptions().timeZone;
  } catch {
    const hint = `${didYouMean(text, Intl.supportedValuesOf('timeZone'))}Use a name such as Europe/Paris or UTC.`;
    throw new TsaaganError('bad_usage', `"${text}" is not a time zone.`, hint);
  }
}

export function applyTimezone({ link, sessions }: CdpTab, timezoneId: string): Promise<void> {
  return sessions.keep('timezone', (session) => link.send('Emulation.setTimezoneOverride', { timezoneId }, session));
}
