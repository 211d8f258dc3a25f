import { inBackground, type Link, type SessionId } from './link.js';

type Setup = (session: SessionId) => Promise<unknown>;

/**
 * A new frame or worker is held until it has been set up, so that nothing it does at once is missed. Chrome holds
 * workers and worklets even if the filter leaves them out, and then nobody could let them go.
 */
const AUTO_ATTACH = {
  autoAttach: true,
  waitForDebuggerOnStart: true,
  flatten: true,
  filter: [{ type: 'iframe' }, { type: 'worker' }, { type: 'worklet' }],
};

/** A tab's sessions: its own, and one for each frame in another process, however deeply nested. */
export class Sessions {
  /** By session id. */
  readonly frames = new Map<string, { frameId: string; parent: SessionId }>();
  private readonly setups = new Map<string, Setup>();
  private readonly workers = new Set<string>();
  private workerSetup: Setup | undefined;

  constructor(link: Link) {
    link.on('Target.attachedToTarget', ({ sessionId, targetInfo }, parent) => {
      const isFrame = targetInfo.type === 'iframe';
      if (isFrame) this.frames.set(sessionId, { frameId: targetInfo.targetId, parent });
      if (targetInfo.type === 'worker') this.workers.add(sessionId);
      if (isFrame || targetInfo.type === 'worker')
        inBackground(link.send('Target.setAutoAttach', AUTO_ATTACH, sessionId));
      if (isFrame) for (const setup of this.setups.values()) inBackground(setup(sessionId));
      if (this.workerSetup && this.workers.has(sessionId)) inBackground(this.workerSetup(sessionId));
      inBackground(link.send('Runtime.runIfWaitingForDebugger', undefined, sessionId));
    });
    link.on('Target.detachedFromTarget', ({ sessionId }) => this.forget(sessionId));
    inBackground(link.send('Target.setAutoAttach', AUTO_ATTACH));
  }

  /** Applies `setup` to each of the page's workers, present and future. */
  keepInWorkers(setup: Setup): void {
    this.workerSetup = setup;
    for (const session of this.workers) inBackground(setup(session));
  }

  /** Applies `setup` to every session, present and future, in place of the last of that name. Waits for the tab's own. */
  async keep(name: string, setup: Setup): Promise<void> {
    this.setups.set(name, setup);
    for (const session of this.frames.keys()) inBackground(setup(session));
    await setup(undefined);
  }

  private forget(session: string): void {
    this.frames.delete(session);
    this.workers.delete(session);
    for (const [child, { parent }] of this.frames) if (parent === session) this.forget(child);
  }
}
