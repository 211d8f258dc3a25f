import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { reportInput } from './report-input.js';

/** A colour that no browser's own interface uses. */
export const SWATCH = [216, 27, 196] as const;

/** The self-test's pages. The server is the judge. */
export interface TestSite {
  url: string;
  /** Shown on the first page only, so that reading it proves perception. */
  token: string;
  /** Whether the link was followed, and the browser vouched that a user did it. */
  trustedClick: boolean;
  form: URLSearchParams | undefined;
  /** What the page of controls has reported. */
  seen: string[];
  close(): void;
}

const page = (body: string): string =>
  `<!doctype html><html lang="en"><meta charset="utf-8"><title>Tsaagan self-test</title><h1>Tsaagan self-test</h1>
  <div style="width:200px;height:80px;background:rgb(${SWATCH.join()})"></div>${body}`;

const form = `<form action="/form" autocomplete="off"><p><label>Typed <input name="typed" size="40"></label>
  <p><label>Pasted <input name="pasted" size="40"></label><p><button>Finish</button></form>`;

const controls = `<p><button id="plain">Plain</button> <button id="ask">Ask</button> <button id="attach">Attach</button>
  <p><input id="word" aria-label="Word" value="old"> <input id="level" aria-label="Level" type="range" max="2" value="1">
  <p><a id="elsewhere" href="/elsewhere" target="_blank">Elsewhere</a>
  <a id="download" href="/file" download="tsaagan-self-test.html">File</a>
  <div style="width:8000px;height:8000px"></div><script>(${reportInput})()</script>`;

export async function openTestSite(): Promise<TestSite> {
  const server = createServer((request, response) => {
    const { pathname, searchParams } = new URL(request.url ?? '/', site.url);
    if (pathname === '/clicked') site.trustedClick = request.headers['sec-fetch-user'] === '?1';
    if (pathname === '/form') site.form = searchParams;
    if (pathname === '/saw') void text(request).then((what) => site.seen.push(what), String);
    const bodies = new Map([
      ['/', `<p>${site.token}<p><a href="/clicked">Begin</a>`],
      ['/clicked', form],
      ['/controls', controls],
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
    seen: [],
    close: () => server.close().closeAllConnections(),
  };
  return site;
}
