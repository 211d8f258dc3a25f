// Runs in the isolated world, beside the hook. It checks what the hook says, and passes it to the service worker.
import { PUSH_FUNCTION } from '../../../base/push.js';
import type { DialogAnswer, DialogInfo } from '../../../engine/ports.js';
import { type HookReport, type IsolatedWorld, REPORT_EVENT, type Report, shortUrl } from './reports.js';

const LONGEST_TEXT = 2000;
/** A page that logs in a loop must not flood the line. */
const MOST_UNDELIVERED = 100;

const undelivered = new Set<Promise<unknown>>();
let dialogOpen = false;

function send(report: Report): void {
  // A script outlives the extension that put it here, when that is reloaded or removed.
  if (!chrome.runtime?.id) return;
  const delivery: Promise<unknown> = Promise.allSettled([chrome.runtime.sendMessage(report)]).then(() =>
    undelivered.delete(delivery),
  );
  undelivered.add(delivery);
}

function closeDialog(answer?: DialogAnswer): void {
  if (dialogOpen) send({ kind: 'dialogClosed', answer });
  dialogOpen = false;
}

/** A dialog stops this thread, so the next task to run means that it has closed, or never opened. */
function openDialog(dialog: DialogInfo): void {
  closeDialog();
  dialogOpen = true;
  send({ kind: 'dialog', dialog });
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = (): void => closeDialog();
  port2.postMessage(null);
}

/** Only for a request that the browser will report: a service worker may answer from its own cache. */
function announceFetch(address: string): void {
  if (!URL.canParse(address, document.baseURI) || (origin !== 'null' && navigator.serviceWorker?.controller)) return;
  const { href } = new URL(address, document.baseURI);
  if (href.startsWith('http')) send({ kind: 'fetching', url: shortUrl(href) });
}

function onHookReport(event: Event): void {
  if (undelivered.size >= MOST_UNDELIVERED * 2) return;
  const report = JSON.parse((event as CustomEvent<string>).detail) as HookReport;
  const clip = (text: unknown): string => String(text).slice(0, LONGEST_TEXT);
  if (report.kind === 'dialog' && ['alert', 'confirm', 'prompt'].includes(report.dialog.type)) {
    openDialog({ type: report.dialog.type, message: clip(report.dialog.message) });
  }
  if (report.kind === 'dialogClosed' && report.answer) {
    const { accept, text } = report.answer;
    closeDialog({ accept: accept === true, text: text === undefined ? undefined : clip(text) });
  }
  if (undelivered.size >= MOST_UNDELIVERED) return;
  if (report.kind === 'fetching') announceFetch(report.url);
  if (report.kind === 'console' && ['error', 'warning', 'pageerror'].includes(report.type)) {
    send({ kind: 'console', type: report.type, text: clip(report.text) });
  }
}

function onBeforeUnload(event: BeforeUnloadEvent): void {
  const asks = event.defaultPrevented || event.returnValue !== '';
  if (event.isTrusted && asks) openDialog({ type: 'beforeunload', message: '' });
}

/** Whether the page objects to leaving is known only after all its own listeners, so ours moves to the end. */
function listenLastToUnload(): void {
  if (!navigator.userActivation.hasBeenActive) return;
  removeEventListener('beforeunload', onBeforeUnload);
  addEventListener('beforeunload', onBeforeUnload);
}

function install(world: IsolatedWorld): void {
  addEventListener(REPORT_EVENT, onHookReport);
  // What was sent on the way into the back/forward cache is never acknowledged.
  addEventListener('pageshow', ({ persisted }) => persisted && undelivered.clear());
  addEventListener('beforeprint', ({ isTrusted }) => isTrusted && openDialog({ type: 'print', message: '' }));
  navigation.addEventListener('navigate', ({ downloadRequest, destination }) => {
    listenLastToUnload();
    if (downloadRequest !== null) send({ kind: 'downloading', url: shortUrl(destination.url) });
  });
  for (const type of ['pointerup', 'keydown']) addEventListener(type, listenLastToUnload, { capture: true });
  Object.assign(world, { [PUSH_FUNCTION]: (text: string): void => send({ kind: 'pushed', text }) });
  world.__tsaaganRelay = {
    catchUp: () => {
      closeDialog();
      listenLastToUnload();
      return undelivered.size > 0 ? Promise.all(undelivered) : undefined;
    },
  };
}

if (!Object.hasOwn(globalThis, '__tsaaganRelay')) install(globalThis);
