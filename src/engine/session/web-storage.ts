import { randomUUID } from 'node:crypto';
import type { Deadline } from '../../base/deadline.js';
import { tolerate } from '../../base/errors.js';
import type { WebStorage } from '../../page/protocol/inspection.js';
import type { Route } from '../capabilities.js';
import type { Tab } from './tab.js';

const UNDO_MS = 2000;

/** A page of the origin that no server sees. Its own might send a stranger elsewhere first. */
function emptyPageAt(origin: string): Route {
  const response = { status: 200, headers: { 'content-type': 'text/html' }, body: '<link rel="icon" href="data:,">' };
  return { url: new URL(`/${randomUUID()}`, origin).href, response, hits: 0 };
}

/** Writes an origin's storage before its real page loads, which may read it at once. The tab keeps its `routes`. */
export async function putStorage(
  { id, session, top }: Tab,
  storage: WebStorage,
  { routes = [], open }: { routes?: Route[]; open(url: string): Promise<unknown> },
  deadline: Deadline,
): Promise<void> {
  if (storage.local.length + storage.session.length === 0) return;
  const empty = emptyPageAt(storage.origin);
  await session.driver.withCapabilities(id, deadline.extendedBy(UNDO_MS), async (browser) => {
    await browser.setRoutes([...routes, empty]);
    try {
      await open(empty.url);
      await deadline.until('an empty page of the site', async () => {
        const state = await top.call('state', undefined, deadline).catch(tolerate('document_gone', 'restricted_page'));
        return state && top.url === empty.url;
      });
      await top.call('writeStorage', storage, deadline);
    } finally {
      await browser.setRoutes(routes);
    }
  });
}
