import { EventEmitter } from 'node:events';
import type { ProtocolMapping } from 'devtools-protocol/types/protocol-mapping.js';
import { hasCode, messageOf, TsaaganError, tabCrashed } from '../../base/errors.js';
import type { CdpTransport } from './transport.js';

type Commands = ProtocolMapping.Commands;
type Events = ProtocolMapping.Events;
export type Params<Method extends keyof Commands> = Commands[Method]['paramsType'][0];

/** The session of a cross-origin frame, or `undefined` for the tab's own. */
export type SessionId = string | undefined;

const documentLost =
  /navigated or closed|context was destroyed|cannot find context|uniqueContextId not found|no frame|frame with the given|session with given id|not attached to an active page|could not find object|no node|does not belong to the document/i;

export function tabGone(): TsaaganError {
  return new TsaaganError(
    'tab_gone',
    'The tab has closed.',
    'List the open ones with `tabs`, or open one with `new_tab`.',
  );
}

export function browserGone(): TsaaganError {
  return new TsaaganError('browser_gone', 'The browser has closed.', 'Start it again with `tsaagan start`.');
}

export function documentGone(): TsaaganError {
  return new TsaaganError('document_gone', 'The page changed during the call.', 'Look at it again with `snapshot`.');
}

function explain(method: string, error: unknown): TsaaganError {
  if (error instanceof TsaaganError) return error;
  const message = messageOf(error);
  if (documentLost.test(message)) return documentGone();
  if (/target crashed/i.test(message)) return tabCrashed();
  return new TsaaganError('internal', `The browser refused ${method}: ${message}`, 'Look at the page, and try again.');
}

/** For work that nobody waits for. That its page went first is no fault; anything else goes to the daemon's log. */
export function inBackground(work: Promise<unknown>): void {
  work.catch((error: unknown) => {
    if (!hasCode(error, 'document_gone', 'restricted_page', 'tab_gone', 'tab_crashed', 'browser_gone'))
      console.error(messageOf(error));
  });
}

/** A transport with the protocol's types and Tsaagan's errors. */
export class Link {
  private readonly events = new EventEmitter().setMaxListeners(0);
  readonly closed: Promise<void>;

  constructor(private readonly transport: CdpTransport) {
    this.closed = transport.closed;
    transport.on(({ method, params, sessionId }) => this.events.emit(method, params, sessionId));
  }

  async send<Method extends keyof Commands>(
    method: Method,
    params?: Params<Method>,
    session?: SessionId,
  ): Promise<Commands[Method]['returnType']> {
    try {
      return (await this.transport.send(method, params, session)) as Commands[Method]['returnType'];
    } catch (error) {
      throw explain(method, error);
    }
  }

  /** Listens until the returned function is called. */
  on<Name extends keyof Events>(
    name: Name,
    listener: (event: Events[Name][0], session: SessionId) => void,
  ): () => void {
    this.events.on(name, listener);
    return () => this.events.off(name, listener);
  }
}
