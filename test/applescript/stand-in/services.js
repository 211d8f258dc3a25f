// The worker thread behind `blockingServices`.
import { workerData } from 'node:worker_threads';
import { askBrowser } from './browser/client.js';
import * as input from './x11/input.js';
import * as windows from './x11/windows.js';

const services = { askBrowser, ...input, ...windows };
const { port, answered } = workerData;

port.on('message', async ({ name, args }) => {
  try {
    port.postMessage({ value: await services[name](...args) });
  } catch ({ message, errorNumber }) {
    port.postMessage({ error: { message, errorNumber } });
  }
  Atomics.store(answered, 0, 1);
  Atomics.notify(answered, 0);
});
