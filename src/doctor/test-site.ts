import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';

/** A colour that no browser's own interface uses. */
export const SWATCH = [216, 27, 196] as const;

/** The self-test's pages. They hold no script: the server is the judge. */
export interface TestSite {
  url: string;
  /** Shown on the first page only, so that reading it proves perception. */
  token: string;
  /** Whether the link was followed, and the browser vouched that a user did it. */
  trustedClick: boolean;
  form: URLSearchParams | undefined;
  close(): void;
}

const page = (body: string): string =>
  `<!doctype html><html lang="en"><meta charset="utf-8"><title>Tsaagan self-test</title><h1>Tsaagan self-test</h1>
  <div style="width:200px;height:80px;background:rgb(${SWATCH.join()})"></div>${body}`;

const form = `<form action="/form" autocomplete="off"><p><label>Typed <input name="typed" size="40"></label>
  <p><label>Pasted <input name="pasted" size="40"></label><p><button>Finish</button></form>`;

export async function openTestSite(): Promise<TestSite> {
  const server = createServer((request, response) => {
    const { pathname, searchParams } = new URL(request.url ?? '/', site.url);
    if (pathname === '/clicked') site.trustedClick = request.headers['sec-fetch-user'] === '?1';
    if (pathname === '/form') site.form = searchParams;
    const bodies = new Map([
      ['/', `<p>${site.token}<p><a href="/clicked">Begin</a>`],
      ['/clicked', form],
    ]);
    response.setHeader('content-type', 'text/html');
    response.end(page(bodies.get(pathname) ?? '<p>Finished'));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const site: TestSite = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    token: randomUUID(),
    trustedClick: false,
    form: undefined,
    close: () => server.close().closeAllConnections(),
  };
  return site;
}
