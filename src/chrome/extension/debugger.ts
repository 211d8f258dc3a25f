import type { Deadline } from '../../base/deadline.js';
import { tolerate } from '../../base/errors.js';
import type { TabId } from '../../engine/ports.js';
import type { CdpEvent, CdpTransport } from '../cdp/transport.js';
import type { Link } from './link.js';

export interface AttachedDebugger extends CdpTransport {
  detach(): Promise<void>;
}

/** The DevTools protocol to one tab, through `chrome.debugger`. */
export async function attachDebugger(link: Link, tab: TabId, deadline: Deadline): Promise<AttachedDebugger> {
  const connection = await link.open(deadline);
  const listeners: ((event: CdpEvent) => void)[] = [];
  let attached = true;
  let markClosed: () => void;
  const closed = new Promise<void>((resolve) => {
    markClosed = resolve;
  });
  const stopListening = connection.onNotice((notice) => {
    if (notice.tab !== tab) return;
    if ('cdp' in notice) for (const listener of listeners) listener(notice.cdp);
    if ('detached' in notice) end();
  });
  const end = (): void => {
    attached = false;
    stopListening();
    markClosed();
  };
  const detach = async (): Promise<void> => {
    if (!attached) return;
    end();
    await connection.send('detach', tab).catch(tolerate('browser_gone'));
  };
  void connection.closed.then(end);
  try {
    await deadline.race(connection.send('attach', tab), 'the debugger to attach');
  } catch (error) {
    void detach();
    throw error;
  }
  return {
    send: (method, params, sessionId) => connection.send('cdp', tab, method, params ?? {}, sessionId ?? null),
    on: (listener) => void listeners.push(listener),
    closed,
    detach,
  };
}
