// The service worker. An open native port keeps it awake, and the alarm wakes it if the port was lost.
import { pieceJoiner } from '../pieces.js';
import { type Commands, type Envelope, HOST_NAME, type Request } from '../protocol.js';
import { Client } from './client.js';
import { attach, detach, sendCommand } from './debugger.js';
import { cancelDownloads } from './downloads.js';
import { toFault } from './faults.js';
import { greeting } from './greeting.js';
import { navigate, reload, stopLoading, traverse } from './navigation.js';
import { restrict } from './restriction.js';
import { frames, run } from './scripting.js';
import { activateTab, closeTab, openTab, placement, tabs, windows } from './tabs.js';
import { unwatch, watch } from './watch.js';

const FIRST_RETRY_MS = 100;
const LAST_RETRY_MS = 2000;
/** Chrome allows an unpacked extension so short a period. */
const WAKE_SECONDS = 5;

type Handlers = {
  [Name in keyof Commands]: (...args: Parameters<Commands[Name]>) => Promise<ReturnType<Commands[Name]>>;
};

function handlersFor(client: Client): Handlers {
  return {
    hello: greeting,
    cancelDownloads,
    reloadExtension: async () => chrome.runtime.reload(),
    watch: (tab) => watch(client, tab),
    unwatch: (tab) => unwatch(client, tab),
    restrict: (tab, hosts) => restrict(client, tab, hosts),
    attach: (tab) => attach(client, tab),
    detach: (tab) => detach(client, tab),
    cdp: sendCommand,
    ...{ run, frames, windows, tabs, placement, openTab, closeTab, activateTab },
    ...{ navigate, traverse, reload, stopLoading },
  };
}

async function answer(client: Client, { id, command, args }: Request): Promise<void> {
  try {
    const handler = handlersFor(client)[command] as (...args: unknown[]) => Promise<unknown>;
    client.send({ id, result: await handler(...args) });
  } catch (error) {
    client.send({ id, fault: toFault(error) });
  }
}

let connected = false;
let retryMs = FIRST_RETRY_MS;

function connect(): void {
  if (connected) return;
  connected = true;
  const port = chrome.runtime.connectNative(HOST_NAME);
  const clients = new Map<number, Client>();
  const joinPiece = pieceJoiner();
  port.onMessage.addListener((envelope: Envelope) => {
    retryMs = FIRST_RETRY_MS;
    const client = clients.get(envelope.client) ?? new Client(envelope.client, port);
    clients.set(envelope.client, client);
    if ('left' in envelope) {
      clients.delete(envelope.client);
      client.leave();
      return;
    }
    const text = joinPiece(envelope);
    if (text !== undefined) void answer(client, JSON.parse(text));
  });
  port.onDisconnect.addListener(() => {
    console.info(`Not connected to Tsaagan: ${chrome.runtime.lastError?.message}`);
    for (const client of clients.values()) client.leave();
    connected = false;
    if (retryMs <= LAST_RETRY_MS) setTimeout(connect, retryMs);
    retryMs *= 2;
  });
}

chrome.runtime.onStartup.addListener(connect);
chrome.alarms.onAlarm.addListener(connect);
void chrome.alarms.create('connect', { periodInMinutes: WAKE_SECONDS / 60 });
connect();
