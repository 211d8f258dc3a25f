import { inBackground, type Link, type SessionId } from './link.js';

type Setup = (session: SessionId) => Promise<unknown>;

/** A tab's sessions: its own, and one for each frame in another process, however deeply nested. */
export class Sessions {
  /** By session id. */
  readonly frames = new Map<string, { frameId: string; parent: SessionId }>();
  private readonly setups = new Map<string, Setup>();
  private workerSetup: Setup | undefined;

  constructor(private readonly link: Link) {
    link.on('Target.attachedToTarget', ({ sessionId, targetInfo }, parent) => {
      const isFrame = targetInfo.type === 'iframe';
      if (isFrame) this.frames.set(sessionId, { frameId: targetInfo.targetId, parent });
      for (const setup of isFrame ? this.setups.values() : [this.workerSetup])
        if (setup) inBackground(setup(sessionId));
      inBackground(link.send('Runtime.runIfWaitingForDebugger', undefined, sessionId));
    });
    link.on('Target.detachedFromTarget', ({ sessionId }) => this.forget(sessionId));
    this.keepInWorkers(undefined);
  }

  /** Applies `setup` to the page's workers, which are entered only while there is one. */
  keepInWorkers(setup: Setup | undefined): void {
    this.workerSetup = setup;
    const filter = [{ type: 'iframe' }, ...(setup ? [{ type: 'worker' }] : [])];
    // A new frame or worker is held until it has been set up, so that nothing it does at once is missed.
    const autoAttach = { autoAttach: true, waitForDebuggerOnStart: true, flatten: true, filter };
    inBackground(this.keep('frames', (session) => this.link.send('Target.setAutoAttach', autoAttach, session)));
  }

  /** Applies `setup` to every session, present and future, in place of the last of that name. Waits for the tab's own. */
  async keep(name: string, setup: Setup): Promise<void> {
    this.setups.set(name, setup);
    for (const session of this.frames.keys()) inBackground(setup(session));
    await setup(undefined);
  }

  private forget(session: string): void {
    this.frames.delete(session);
    for (const [child, { parent }] of this.frames) if (parent === session) this.forget(child);
  }
}
