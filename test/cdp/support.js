import { once } from 'node:events';
import { createServer } from 'node:net';
import { WebSocket } from 'ws';

export const browsersOf = (tsaagan) =>
  tsaagan.processes().filter(({ command }) => /--user-data-dir=/.test(command) && !/--type=|crashpad/.test(command));

/** A loopback port that was ours a moment ago, and that nothing listens on now. */
export async function unusedPort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Sends one command to the browser itself, past Tsaagan. */
export async function askBrowser(endpoint, method, params) {
  const { webSocketDebuggerUrl } = await (await fetch(`${endpoint}/json/version`)).json();
  const socket = new WebSocket(webSocketDebuggerUrl);
  await once(socket, 'open');
  socket.send(JSON.stringify({ id: 1, method, params }));
  const [answer] = await once(socket, 'message');
  socket.close();
  return JSON.parse(answer).result;
}

/** The addresses of the tabs that a debugger is in. */
export async function debuggedTabs(endpoint) {
  const { targetInfos } = await askBrowser(endpoint, 'Target.getTargets');
  return targetInfos.filter(({ type, attached }) => type === 'page' && attached).map(({ url }) => url);
}
