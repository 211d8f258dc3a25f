import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { WebSocketServer } from 'ws';
import { until } from './processes.js';

const witnessScript = readFileSync(new URL('witness.js', import.meta.url));

/** One page of the site, and what it saw over all its loads. It is asked directly, never through Tsaagan. */
class Page {
  /** What has arrived so far. For a page that cannot answer, such as one under a dialog. */
  log = { saw: [], events: [] };
  loads = 0;
  #sockets = [];
  #pending = new Map();
  #questions = 0;

  constructor(url) {
    this.url = url;
  }

  toString() {
    return this.url;
  }

  /** Whether a document of this page is open in the browser. */
  get isOpen() {
    return this.#sockets.length > 0;
  }

  attach(socket) {
    this.#sockets.push(socket);
    socket.on('message', (data) => {
      const message = JSON.parse(data);
      if (message.event) this.log.events.push(message.event);
      else if (message.id) this.#pending.get(message.id).resolve(message);
      else this.log.saw.push(message.saw);
    });
    socket.on('error', () => socket.terminate());
    socket.on('close', () => {
      this.#sockets = this.#sockets.filter((other) => other !== socket);
      for (const question of this.#pending.values()) {
        if (question.socket === socket) question.resolve({ error: 'The page closed.' });
      }
    });
  }

  #ask(socket, source) {
    const id = ++this.#questions;
    socket.send(JSON.stringify({ id, source }));
    return new Promise((resolve) => this.#pending.set(id, { socket, resolve }));
  }

  async opened() {
    await until(`${this.url} to open`, () => this.isOpen);
  }

  /** Runs a function (with JSON arguments) or an expression in the latest document, and gives its result. */
  async eval(code, ...args) {
    await this.opened();
    const source = typeof code === 'function' ? `(${code})(...${JSON.stringify(args)})` : code;
    const { value, error } = await this.#ask(this.#sockets.at(-1), source);
    if (error) throw new Error(error);
    return value;
  }

  /** A round trip comes after all that the page has sent, so an empty log then proves that nothing happened. */
  async #completeLog() {
    await Promise.all(this.#sockets.map((socket) => this.#ask(socket)));
    return this.log;
  }

  /** The values that the page passed to `saw(value)`. */
  async saw() {
    return [...(await this.#completeLog()).saw];
  }

  /** Mouse, key and form events as `{type, id, trusted, key, button, x, y, modifiers}`; all, or of the given types. */
  async events(...types) {
    return (await this.#completeLog()).events.filter(({ type }) => types.length === 0 || types.includes(type));
  }

  /** The ids of the elements that got a real click. */
  async clicks() {
    return (await this.events('click')).filter(({ trusted }) => trusted).map(({ id }) => id);
  }

  value(id) {
    return this.eval((id) => document.getElementById(id).value, id);
  }
}

/**
 * A loopback site on three origins: `main`, `sibling` (another port of the same host) and `foreign` (another site).
 * `/reply?status=500&delay=400&body=x` answers as told, `/hang` never does, and `/download?name=a.txt&size=9` is a file.
 */
export class Site {
  /** The only events that its pages report, if not all. */
  onlyEvents = '';
  origins = {};
  /** `{method, path, query, headers, body}` of each request. */
  requests = [];
  #pages = [];
  #servers = [];
  #sockets = new WebSocketServer({ noServer: true });
  #routes = new Map(
    Object.entries({
      '/witness.js': (_, response) =>
        response
          .writeHead(200, { 'content-type': 'text/javascript', 'cache-control': 'max-age=3600' })
          .end(witnessScript),
      '/favicon.ico': (_, response) => response.writeHead(204).end(),
      '/hang': () => undefined,
      '/reply': ({ query }, response) =>
        setTimeout(
          () =>
            response.writeHead(Number(query.status ?? 200), { 'content-type': 'text/plain' }).end(query.body ?? 'ok'),
          Number(query.delay ?? 0),
        ),
      '/download': ({ query }, response) =>
        response
          .writeHead(200, {
            'content-disposition': `attachment; filename="${query.name}"`,
            'content-type': 'text/plain',
          })
          .end('x'.repeat(Number(query.size ?? 1))),
    }),
  );

  async start() {
    const [first, second] = [await this.#listen(), await this.#listen()];
    this.origins = {
      main: `http://127.0.0.1:${first}`,
      sibling: `http://127.0.0.1:${second}`,
      foreign: `http://localhost:${second}`,
    };
    return this;
  }

  async #listen() {
    const server = createServer((request, response) => {
      buffer(request).then(
        (body) => this.#serve(request, String(body), response),
        () => response.destroy(),
      );
    });
    server.on('upgrade', (request, socket, head) => {
      const page = this.#pages[Number(request.url.slice(1))];
      if (page) this.#sockets.handleUpgrade(request, socket, head, (client) => page.attach(client));
      else socket.destroy();
    });
    this.#servers.push(server);
    await once(server.listen(0, '127.0.0.1'), 'listening');
    return server.address().port;
  }

  #serve({ url, method, headers }, body, response) {
    const { pathname: path, searchParams } = new URL(url, 'http://site');
    const request = { method, path, query: Object.fromEntries(searchParams), headers, body };
    this.requests.push(request);
    const route = this.#routes.get(path);
    if (route) route(request, response);
    else response.writeHead(404, { 'content-type': 'text/plain' }).end('No such page');
  }

  /** Serves `path` on every origin with `handler(request, response)`, and gives its URL on the main one. */
  route(path, handler) {
    this.#routes.set(path, handler);
    return this.origins.main + path;
  }

  /** Serves `body` (HTML, or a function of the request that gives it) as a watched page. */
  page(
    body,
    { origin = 'main', title = 'Test page', path = `/page-${this.#pages.length}`, status = 200, headers } = {},
  ) {
    const page = new Page(this.origins[origin] + path);
    const head = `<meta charset="utf-8"><title>${title}</title><script src="/witness.js?only=${this.onlyEvents}#${this.#pages.length}"></script>`;
    this.#pages.push(page);
    this.route(path, (request, response) => {
      page.loads++;
      response.writeHead(status, { 'content-type': 'text/html', ...headers });
      response.end(`<!doctype html><html lang="en">${head}<body>${typeof body === 'function' ? body(request) : body}`);
    });
    return page;
  }

  async close() {
    for (const client of this.#sockets.clients) client.terminate();
    for (const server of this.#servers) server.close().closeAllConnections();
  }
}
