import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import { Deadline } from '../base/deadline.js';
import { TsaaganError, toFailure } from '../base/errors.js';
import type { Session } from '../engine/session/session.js';
import { rulesToKeep } from '../safety/policy/rules.js';
import { createHub } from '../verbs/create-hub.js';
import { dispatch } from '../verbs/dispatch.js';
import { closeBrain } from '../workflows/brain/brain-store.js';
import { resolvePaths } from './caller-paths.js';
import { findVerb, unknownVerb } from './catalogue.js';
import { disconnectSignal, progressWriter, Refusal, readEnvelope, send } from './http.js';
import { Lifetime } from './lifetime.js';
import { ownSocket, watchSocket } from './own-socket.js';
import { TcpPort } from './tcp.js';
import { daemonSocket, type Envelope, installedBuild, type Reply, STATUS_CLOSING, STATUS_OTHER_BUILD } from './wire.js';

const SHUTDOWN_MS = 20_000;
/** How long the last replies get to reach their callers. */
const LAST_REPLIES_MS = 2000;

interface Caller {
  signal: AbortSignal;
  onProgress(text: string): void;
}

/** Serves verbs at `/`, and on the socket alone, the daemon's own controls at `/daemon`. */
export class Daemon {
  private readonly build = installedBuild();
  private readonly hub = createHub();
  private readonly socket = this.server((request, caller) => this.fromSocket(request, caller));
  private readonly tcp = new TcpPort(this.server((request, caller) => this.fromTcp(request, caller)));
  private readonly lifetime = new Lifetime(
    () => this.hub.sessionCount > 0,
    () => this.shutDown(),
  );
  private readonly holders = new Set<() => void>();
  private openReplies = 0;
  private hasSocket = (): boolean => false;

  /** False when another daemon already serves this state folder. */
  async listen(): Promise<boolean> {
    this.hub.onEmpty(() => this.lifetime.endIfUnused());
    if (!(await ownSocket(this.socket))) return false;
    // Nobody could reach this daemon again, not even to stop it.
    this.hasSocket = watchSocket(() => this.end());
    return true;
  }

  end(): Promise<void> {
    return this.lifetime.end();
  }

  private server(answer: (request: IncomingMessage, caller: Caller) => Promise<Reply>): Server {
    // No idle timeout: closing a kept connection could cut across the next call, which is never safe to repeat.
    return createServer({ keepAliveTimeout: 0 }, async (request, response: ServerResponse) => {
      this.openReplies += 1;
      response.on('close', () => {
        this.openReplies -= 1;
      });
      const caller = { signal: disconnectSignal(response), onProgress: progressWriter(request, response) };
      try {
        send(response, 200, await answer(request, caller), !this.lifetime.closing);
      } catch (error) {
        send(response, error instanceof Refusal ? error.status : 200, toFailure(error), !this.lifetime.closing);
      }
    });
  }

  private async fromTcp(request: IncomingMessage, caller: Caller): Promise<Reply> {
    await this.tcp.admit(request);
    const { action, args, cwd } = await readEnvelope(request);
    return this.runVerb({ action, args, cwd }, caller);
  }

  private async fromSocket(request: IncomingMessage, caller: Caller): Promise<Reply> {
    const envelope = await readEnvelope(request);
    return request.url === '/daemon' ? this.control(envelope, caller) : this.runVerb(envelope, caller);
  }

  private async runVerb(envelope: Envelope, caller: Caller): Promise<Reply> {
    const { action, cwd, face = 'http', humanAsked, debug, rules } = envelope;
    const verb = findVerb(action);
    // Any build can stop a daemon.
    this.admit(verb?.name === 'stop' ? undefined : envelope.build);
    if (!verb) {
      const { code, message, hint } = unknownVerb(action);
      throw new Refusal(404, code, message, hint);
    }
    if (verb.name === 'stop' && envelope.args.session === undefined) this.lifetime.keptForPort = false;
    const request = resolvePaths(envelope, cwd ?? process.cwd());
    const context = { face, humanAsked, debug, rules, cwd, ...caller };
    return this.lifetime.during(async () => {
      const session = (): Session | undefined => this.hub.find(String(envelope.args.session));
      const before = session();
      const reply = await dispatch(this.hub, request, context);
      const used = face === 'mcp' && (session() ?? before);
      return used ? { ...reply, keptRules: rulesToKeep(used, context) } : reply;
    });
  }

  private async control({ action, args, build }: Envelope, caller: Caller): Promise<Reply> {
    if (action === 'stop') return this.end().then(() => ({ ok: true, stopping: true }));
    this.admit(build);
    const about = { pid: process.pid, socket: daemonSocket(), build: this.build, sessions: this.hub.sessionCount };
    const sessionMode = typeof args.session === 'string' ? this.hub.find(args.session)?.driver.mode : undefined;
    if (action === 'status') return { ok: true, running: true, ...about, sessionMode };
    if (action === 'hold') return this.hold(String(args.session), caller);
    if (action !== 'listen') throw new TsaaganError('bad_usage', `No control \`${action}\`.`, 'Post verbs to /.');
    return this.lifetime.during(async () => {
      const port = await this.tcp.open(args);
      this.lifetime.keptForPort = true;
      return { ok: true, ...port };
    });
  }

  /** Ties a session to this connection, so that it ends even when its client is killed. */
  private async hold(session: string, { signal, onProgress }: Caller): Promise<Reply> {
    const released = new AbortController();
    const release = (): void => released.abort();
    this.holders.add(release);
    onProgress('held');
    await once(AbortSignal.any([signal, released.signal]), 'abort');
    this.holders.delete(release);
    if (this.lifetime.closing) return { ok: true };
    return this.lifetime.during(() => dispatch(this.hub, { action: 'stop', args: { session } }, { face: 'http' }));
  }

  private admit(build: string | undefined): void {
    if (this.lifetime.closing) {
      throw new Refusal(STATUS_CLOSING, 'not_started', 'The daemon is closing.', 'Run `tsaagan start`.');
    }
    if (build === undefined || build === this.build) return;
    throw new Refusal(
      STATUS_OTHER_BUILD,
      'not_started',
      `The running daemon is Tsaagan ${this.build}, and this client is ${build}.`,
      'Run `tsaagan start` to replace it. That ends its sessions.',
    );
  }

  /** The socket is kept until the browsers are closed, so that no successor finds a profile still locked. */
  private async shutDown(): Promise<void> {
    try {
      await new Deadline(SHUTDOWN_MS).race(this.hub.close(), 'the browsers to close').finally(closeBrain);
    } catch (error) {
      console.error(error);
      process.exitCode = 1;
    }
    this.tcp.close();
    // Closing removes whatever is at the path, which may be a successor's socket.
    if (this.hasSocket()) this.socket.close();
    for (const release of this.holders) release();
    void new Deadline(LAST_REPLIES_MS).poll(() => this.openReplies === 0).then(() => process.exit());
  }
}
