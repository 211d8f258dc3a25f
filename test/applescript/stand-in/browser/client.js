import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { connect } from 'node:net';
import { createInterface } from 'node:readline';
import { setTimeout as pause } from 'node:timers/promises';
import { MacState } from '../state.js';

const connections = new Map();
const lost = () => Object.assign(new Error('Connection is invalid.'), { errorNumber: -609 });

/** An event to a browser that is still starting waits for it. */
async function open(state, pid) {
  while (!existsSync(state.socketOf(pid))) {
    if (!state.browsers().some((browser) => browser.pid === pid)) throw lost();
    await pause(20);
  }
  const socket = connect(state.socketOf(pid));
  await once(socket, 'connect');
  return { socket, lines: createInterface({ input: socket })[Symbol.asyncIterator]() };
}

/** One request to the extension in that browser. Only one may be under way at a time. */
export async function askBrowser(pid, request, state = new MacState()) {
  const exchange = async () => {
    if (!connections.has(pid)) connections.set(pid, await open(state, pid));
    const { socket, lines } = connections.get(pid);
    socket.write(`${JSON.stringify(request)}\n`);
    return JSON.parse((await lines.next()).value);
  };
  const { value, error } = await exchange().catch(() => Promise.reject(lost()));
  if (error) throw Object.assign(new Error(error.message), error);
  return value;
}
