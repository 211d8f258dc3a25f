import { messageOf, TsaaganError } from '../../../base/errors.js';
import type { TabId } from '../../../engine/ports.js';
import { type Client, onClientLeft } from './client.js';

interface Attachment {
  /** One entry for each `attach` that has had no `detach`. */
  holders: Client[];
  ready: Promise<void>;
}

const attachments = new Map<number, Attachment>();

/** A service worker that was killed leaves its debugger on the tab, where it would keep ours out. */
async function attachAfresh(tabId: number): Promise<void> {
  await Promise.allSettled([chrome.debugger.detach({ tabId })]);
  await chrome.debugger.attach({ tabId }, '1.3');
}

export async function attach(client: Client, tab: TabId): Promise<void> {
  const tabId = Number(tab);
  const attachment = attachments.get(tabId) ?? { holders: [], ready: attachAfresh(tabId) };
  attachments.set(tabId, attachment);
  attachment.holders.push(client);
  try {
    await attachment.ready;
  } catch (error) {
    attachments.delete(tabId);
    throw error;
  }
}

export async function detach(client: Client, tab: TabId): Promise<void> {
  const tabId = Number(tab);
  const attachment = attachments.get(tabId);
  if (!attachment?.holders.includes(client)) return;
  attachment.holders.splice(attachment.holders.indexOf(client), 1);
  if (attachment.holders.length > 0) return;
  attachments.delete(tabId);
  // It fails only when the debugger never came or has left already, which is what was asked for.
  await Promise.allSettled([chrome.debugger.detach({ tabId })]);
}

/** Chrome hands over the protocol's errors as JSON, and its own as plain text. */
function protocolError(error: unknown): unknown {
  const message = messageOf(error);
  if (message.startsWith('{')) return new Error((JSON.parse(message) as { message: string }).message);
  if (!/^(Debugger is not attached|Detached while handling)/.test(message)) return error;
  return new TsaaganError(
    'document_gone',
    'The debugger has left the tab, which closed, or showed a page that is closed to extensions.',
    'Look at the page with `snapshot` before repeating the action.',
  );
}

export async function sendCommand(
  tab: TabId,
  method: string,
  params: object,
  sessionId: string | null,
): Promise<unknown> {
  const session = { tabId: Number(tab), sessionId: sessionId ?? undefined };
  try {
    return await chrome.debugger.sendCommand(session, method, params as Record<string, unknown>);
  } catch (error) {
    throw protocolError(error);
  }
}

const clientsOf = (tabId: number): Set<Client> => new Set(attachments.get(tabId)?.holders);

chrome.debugger.onEvent.addListener(({ tabId = -1, sessionId }, method, params) => {
  for (const client of clientsOf(tabId)) client.send({ tab: String(tabId), cdp: { method, params, sessionId } });
});

chrome.debugger.onDetach.addListener(({ tabId = -1 }) => {
  for (const client of clientsOf(tabId)) client.send({ tab: String(tabId), detached: true });
  attachments.delete(tabId);
});

onClientLeft((client) => {
  for (const [tabId, { holders }] of attachments) {
    for (const holder of [...holders]) if (holder === client) void detach(client, String(tabId));
  }
});
