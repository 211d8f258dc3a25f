import type { Protocol } from 'devtools-protocol';
import type { Deadline } from '../../base/deadline.js';
import { tolerate } from '../../base/errors.js';
import type { Browser } from '../browser/find.js';
import { launchBrowser } from '../browser/launch.js';
import { connect } from '../cdp/connection.js';
import type { Link } from '../cdp/link.js';
import { pipeWire } from '../cdp/wire.js';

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
    return await deadline.race(use(link), 'the cookies, for which the system may be asking about its keychain');
  } finally {
    await launched.close();
  }
}

async function setCookies(link: Link, cookies: Protocol.Network.Cookie[]): Promise<void> {
  // Each goes alone, since one bad cookie would fail a whole list.
  await Promise.all(
    cookies.map((cookie) => link.send('Storage.setCookies', { cookies: [cookie] }).catch(tolerate('internal'))),
  );
}

/** Has the browser store each cookie again, which it does under its present key. */
export function rewriteCookies(browser: Browser, profile: string, deadline: Deadline): Promise<void> {
  return briefly(browser, profile, deadline, async (link) =>
    setCookies(link, (await link.send('Storage.getCookies')).cookies),
  );
}
