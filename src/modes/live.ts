import type { Deadline } from '../base/deadline.js';
import { TsaaganError } from '../base/errors.js';
import { browserKinds, userDataDir } from '../chrome/browser/catalogue.js';
import { browserChoice, kindOf } from '../chrome/browser/find.js';
import { profileHolder } from '../chrome/browser/profile.js';
import { CdpBrowser } from '../chrome/cdp/browser.js';
import { cdpDriver } from '../chrome/cdp/driver.js';
import { advertisedEndpoint, connectTo, parseEndpoint, switchOnDebugging } from '../chrome/cdp/endpoint.js';
import type { Driver } from '../engine/ports.js';
import type { StartOptions } from '../engine/start-options.js';
import { applyTimezone, parseTimezone } from './timezone.js';

const USUAL_PORT = '9222';

async function findEndpoint({ cdp, userdata, browser }: StartOptions): Promise<URL> {
  if (cdp) return parseEndpoint(cdp);
  const choice = browserChoice(browser);
  const folders = userdata ? [userdata] : (choice ? [kindOf(choice)] : browserKinds).map(userDataDir);
  const advertised = await Promise.all(
    folders.map(async (folder) => ({ endpoint: advertisedEndpoint(folder), running: await profileHolder(folder) })),
  );
  const candidates = advertised.filter(({ endpoint }) => endpoint);
  const { endpoint } = candidates.find(({ running }) => running) ?? candidates[0] ?? {};
  if (endpoint) return endpoint;
  if (!userdata && !browser) return parseEndpoint(USUAL_PORT);
  throw new TsaaganError(
    'no_browser',
    `Remote debugging is not on for ${folders[0]}.`,
    `Give its address with cdp=, or ${switchOnDebugging}.`,
  );
}

/** Attaches to a running browser, here or elsewhere, over one connection. */
export async function openLive(options: StartOptions, deadline: Deadline): Promise<Driver> {
  const timezone = options.timezone ? parseTimezone(options.timezone) : undefined;
  const endpoint = await findEndpoint(options);
  const connection = await connectTo(endpoint, deadline);
  const browser = new CdpBrowser(connection, {
    own: false,
    remote: !['127.0.0.1', 'localhost', '[::1]'].includes(endpoint.hostname),
    prepare: async (tab) => timezone && applyTimezone(tab, timezone),
  });
  await deadline.race(browser.start(), 'the browser to answer').catch((error: unknown) => {
    connection.close();
    throw error;
  });
  return cdpDriver(browser, {
    mode: 'live',
    describe: () => ({ cdp: endpoint.host, version: connection.version, timezone }),
    close: async () => connection.close(),
  });
}
