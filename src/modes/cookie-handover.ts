import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Deadline } from '../base/deadline.js';
import { tolerate } from '../base/errors.js';
import type { Browser } from '../chrome/browser/find.js';
import { launchBrowser } from '../chrome/browser/launch.js';
import { connect } from '../chrome/cdp/connection.js';
import { inBackground, type Link } from '../chrome/cdp/link.js';
import { pipeWire } from '../chrome/cdp/wire.js';

/** The files of a profile's cookies, wherever its version of the browser keeps them. */
export const cookieFiles = ['Cookies', 'Network/Cookies'].flatMap((database) => [
  database,
  `${database}-journal`,
  `${database}-wal`,
]);

async function briefly<T>(
  browser: Browser,
  profile: string,
  deadline: Deadline,
  use: (link: Link) => Promise<T>,
): Promise<T> {
  const args = ['--no-startup-window', '--allow-browser-signin=false'];
  const launched = await launchBrowser({ browser, profile, headless: true, args, debuggingPipe: true }, deadline);
  try {
    const { link } = await launched.whenReady(connect(pipeWire(launched.pipes)), 'the browser', deadline);
    const result = await deadline.race(use(link), 'the cookies, for which macOS may be asking about the Keychain');
    // Asked this way the browser saves its cookies.
    inBackground(link.send('Browser.close'));
    await deadline.race(launched.exited, 'the browser to quit');
    return result;
  } finally {
    await launched.close();
  }
}

/** The Keychain gives the key of a profile's cookies only to the browser as its maker signed it, and not to a copy. */
export async function handOverCookies(from: Browser, to: Browser, profile: string, deadline: Deadline): Promise<void> {
  const { cookies } = await briefly(from, profile, deadline, (link) => link.send('Storage.getCookies'));
  await Promise.all(cookieFiles.map((name) => rm(join(profile, 'Default', name), { force: true })));
  // Each goes alone, since one bad cookie would fail a whole list.
  await briefly(to, profile, deadline, (link) =>
    Promise.all(
      cookies.map((cookie) => link.send('Storage.setCookies', { cookies: [cookie] }).catch(tolerate('internal'))),
    ),
  );
}
