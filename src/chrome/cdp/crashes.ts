import { tabCrashed } from '../../base/errors.js';
import { documentGone, type SessionId } from './link.js';
import type { CdpTransport } from './transport.js';

/** The browser answers these itself, and the first few bring a page back. */
const NEEDS_NO_PAGE =
  /^(Page\.(navigate|reload|getNavigationHistory|stopLoading)|Target\.|Browser\.|Storage\.|Fetch\.)/;

/** Chrome keeps the commands for a page that has crashed until it is loaded again. This fails them at once. */
export function failingOnCrash(transport: CdpTransport): CdpTransport {
  const crashed = new Set<SessionId>();
  const pending = new Set<{ session: SessionId; reject(error: Error): void }>();
  const failure = (session: SessionId): Error => (session ? documentGone() : tabCrashed());
  transport.on(({ method, sessionId }) => {
    if (method === 'Inspector.targetReloadedAfterCrash') crashed.delete(sessionId);
    if (method !== 'Inspector.targetCrashed') return;
    crashed.add(sessionId);
    for (const command of pending) if (command.session === sessionId) command.reject(failure(sessionId));
  });
  return {
    closed: transport.closed,
    on: (listener) => transport.on(listener),
    send(method, params, session): Promise<unknown> {
      if (crashed.has(session) && !NEEDS_NO_PAGE.test(method)) return Promise.reject(failure(session));
      return new Promise((resolve, reject) => {
        const command = { session, reject };
        pending.add(command);
        transport
          .send(method, params, session)
          .then(resolve, reject)
          .finally(() => pending.delete(command));
      });
    },
  };
}
