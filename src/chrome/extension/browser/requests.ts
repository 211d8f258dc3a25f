import type { TabEvent } from '../../../engine/ports.js';
import { shortUrl } from './reports.js';
import { isOffList } from './restriction.js';

type Resource = Extract<TabEvent, { kind: 'request' }>['resource'];

const resources: Record<string, Resource> = {
  main_frame: 'document',
  sub_frame: 'frame',
  xmlhttprequest: 'fetch',
  script: 'script',
};

/** Reports the requests of `tabId` that it `accepts`, redirects included, until the returned function is called. */
export function reportRequests(
  tabId: number,
  emit: (event: TabEvent) => void,
  accepts: (request: { url: string; resource: Resource; initiator?: string }) => boolean,
): () => void {
  const { onBeforeRequest, onHeadersReceived, onCompleted, onErrorOccurred } = chrome.webRequest;
  /** In flight, each with its status once the headers have come. */
  const statuses = new Map<string, { status: number; retryAfter?: string }>();

  const started = ({
    requestId: id,
    method,
    url,
    type,
    initiator,
    tabId: from,
  }: chrome.webRequest.OnBeforeRequestDetails): undefined => {
    const resource = resources[type] ?? 'other';
    // As a filter, "no tab" lets every tab through.
    if (from !== tabId || !accepts({ url, resource, initiator })) return;
    if (!statuses.has(id)) emit({ kind: 'request', id, method, url: shortUrl(url), resource });
    statuses.set(id, { status: 0 });
    // The rules answer it with no content, of which Chrome tells nothing.
    if (resource === 'document' && isOffList(tabId, url) && statuses.delete(id))
      emit({ kind: 'requestDone', id, status: 204, aborted: true });
  };
  const answered = ({
    requestId,
    statusCode,
    responseHeaders,
  }: chrome.webRequest.OnHeadersReceivedDetails): undefined => {
    const retryAfter = responseHeaders?.find(({ name }) => name.toLowerCase() === 'retry-after')?.value;
    if (statuses.has(requestId)) statuses.set(requestId, { status: statusCode, retryAfter });
  };
  const completed = ({ requestId: id, statusCode }: chrome.webRequest.OnCompletedDetails): void => {
    const answer = statuses.get(id);
    if (statuses.delete(id)) emit({ kind: 'requestDone', id, ...answer, status: statusCode });
  };
  const failed = ({ requestId: id, error }: chrome.webRequest.OnErrorOccurredDetails): void => {
    const answer = statuses.get(id);
    if (!answer) return;
    statuses.delete(id);
    const aborted = error === 'net::ERR_ABORTED';
    // Chrome "aborts" a download, and an answer with no content. An error page replaces an empty 404.
    const wasAnswered = answer.status >= 400 || (aborted && answer.status > 0);
    emit({ kind: 'requestDone', id, aborted, ...(wasAnswered ? answer : { status: 0, error }) });
  };

  const filter = { urls: ['http://*/*', 'https://*/*', 'file://*/*'], tabId };
  onBeforeRequest.addListener(started, filter);
  onHeadersReceived.addListener(answered, filter, ['responseHeaders']);
  onCompleted.addListener(completed, filter);
  onErrorOccurred.addListener(failed, filter);
  return () => {
    onBeforeRequest.removeListener(started);
    onHeadersReceived.removeListener(answered);
    onCompleted.removeListener(completed);
    onErrorOccurred.removeListener(failed);
  };
}
