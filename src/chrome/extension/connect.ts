import { Deadline } from '../../base/deadline.js';
import { TsaaganError, tolerate } from '../../base/errors.js';
import type { Driver, TabId } from '../../engine/ports.js';
import type { StartOptions } from '../../engine/start-options.js';
import type { BrowserKind } from '../browser/catalogue.js';
import { browserChoice, kindOf } from '../browser/find.js';
import type { ProfileCopy } from '../browser/own-profile.js';
import { extensionChannel } from './channel.js';
import { type AttachedDebugger, attachDebugger } from './debugger.js';
import { findPeer, type Peer, type Wanted } from './discovery.js';
import { installExtension, shippedBuild } from './install.js';
import { launchWithExtension } from './launch.js';
import { Link } from './link.js';
import type { Placement } from './protocol.js';

const LOOK_MS = 3000;
const CANCEL_MS = 1000;
const RELOAD_MS = 10_000;

/** A browser that is reached through the extension. */
export interface ExtensionBrowser extends Pick<Driver, 'channel' | 'attached' | 'gone' | 'describe' | 'close'> {
  /** Of the browser's main process. It changes when the person's browser restarts. */
  readonly pid: number;
  /** One round trip. */
  placement(tab: TabId, deadline: Deadline): Promise<Placement>;
  attachDebugger(tab: TabId, deadline: Deadline): Promise<AttachedDebugger>;
}

/** Every one of them lists Chromium too. */
const productOf = (brands: string[]): string =>
  brands.find((brand) => brand !== 'Chromium' && !/^\W*Not\W*A\W*Brand/i.test(brand)) ?? 'Chromium';

const isProduct = (kind: BrowserKind, brands: string[]): boolean => kind.name.startsWith(productOf(brands));

function wantedBy(browser: string | undefined): Wanted {
  const choice = browserChoice(browser);
  // A path may be a wrapper, or a product that we do not know, and so says nothing about the brand.
  if (!choice || /[\\/]/.test(choice)) return {};
  const kind = kindOf(choice);
  return { greeting: ({ brands }) => isProduct(kind, brands) };
}

/** Whether a browser with the extension is running now. */
export async function isExtensionConnected(browser?: string): Promise<boolean> {
  const peer = await findPeer(wantedBy(browser), new Deadline(LOOK_MS));
  peer?.connection.close();
  return peer !== undefined;
}

async function findRunning(options: StartOptions, deadline: Deadline): Promise<Peer> {
  const peer = await findPeer(wantedBy(options.browser), deadline);
  if (peer) return peer;
  const choice = browserChoice(options.browser);
  throw new TsaaganError(
    'no_browser',
    `No ${choice ? kindOf(choice).name : 'browser'} with Tsaagan's extension is running.`,
    'Open your browser, after running `tsaagan ext-setup` once. Or add launch=true for a ready browser on its own profile.',
  );
}

/** After an upgrade, a running browser still holds the earlier extension. */
async function upToDate(peer: Peer, deadline: Deadline): Promise<Peer> {
  const build = shippedBuild();
  if (peer.greeting.build === build) return peer;
  const folder = installExtension();
  void peer.connection.send('reloadExtension').catch(tolerate('browser_gone'));
  const wanted: Wanted = { greeting: (next) => next.profileId === peer.greeting.profileId && next.build === build };
  const reloaded = await deadline
    .within(RELOAD_MS)
    .poll(() => findPeer(wanted, deadline))
    .finally(() => peer.connection.close());
  if (reloaded) return reloaded;
  throw new TsaaganError(
    'no_browser',
    'The extension in the browser belongs to another version of Tsaagan.',
    `Remove it at chrome://extensions, then use "Load unpacked" on ${folder}.`,
  );
}

/** Connects to the person's browser, or with `launch` opens one of our own. No debug port either way. */
export async function connectExtension(
  options: StartOptions,
  deadline: Deadline,
  copy?: ProfileCopy,
): Promise<ExtensionBrowser> {
  const own = options.launch ? await launchWithExtension(options, deadline, copy) : undefined;
  const peer = await upToDate(own?.peer ?? (await findRunning(options, deadline)), deadline).catch(
    async (error: unknown) => {
      await own?.close();
      throw error;
    },
  );
  const link = new Link(peer);
  return {
    channel: extensionChannel(link),
    attached: !own,
    // The person's browser may always come back.
    gone: own?.exited.then(() => link.close()) ?? new Promise(() => undefined),
    get pid(): number {
      return link.browserPid;
    },
    describe: () =>
      own
        ? { browser: own.browser.kind.name, profile: own.profile, note: own.note, ...copy?.described }
        : { browser: productOf(peer.greeting.brands) },
    placement: (tab, limit) => link.call(limit, 'placement', tab),
    attachDebugger: (tab, limit) => attachDebugger(link, tab, limit),
    close: async () => {
      // Our own browser would ask whether to quit while it has any.
      if (own) await Promise.allSettled([link.call(new Deadline(CANCEL_MS), 'cancelDownloads')]);
      link.close();
      await own?.close();
    },
  };
}
