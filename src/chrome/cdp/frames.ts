import type { Protocol } from 'devtools-protocol';
import type { Deadline } from '../../base/deadline.js';
import { TsaaganError, tolerate } from '../../base/errors.js';
import { type FrameId, TOP_FRAME } from '../../engine/ports.js';
import { documentGone, type Link, type SessionId } from './link.js';
import type { Sessions } from './sessions.js';
import { World } from './world.js';

export const WORLD_NAME = 'tsaagan';
/** A frame that hangs in its own process must not hold up the rest of the page. */
const FRAME_TREE_MS = 1000;
const browserPage = /^(chrome|chrome-untrusted|devtools|edge|brave):/;

const idsIn = ({ frame, childFrames = [] }: Protocol.Page.FrameTree): string[] => [
  frame.id,
  ...childFrames.flatMap(idsIn),
];

/** The frames of a tab, and our world in each one that has been asked. */
export class Frames {
  /** The protocol's id of the top frame, once the page has said it. */
  topId: string | undefined;
  private readonly sessionOf = new Map<FrameId, SessionId>();
  private readonly worlds = new Map<FrameId, Promise<World>>();
  private readonly contexts = new Map<string, Protocol.Runtime.ExecutionContextDescription>();
  private readonly frameOfContext = new Map<string, FrameId>();

  constructor(
    private readonly link: Link,
    private readonly sessions: Sessions,
  ) {
    link.on('Runtime.executionContextCreated', ({ context }, session) => {
      if (context.name === WORLD_NAME) this.contexts.set(`${session}/${context.id}`, context);
    });
    link.on('Runtime.executionContextDestroyed', ({ executionContextId }, session) =>
      this.forgetContext(`${session}/${executionContextId}`),
    );
    link.on('Runtime.executionContextsCleared', (_, session) => this.forgetSession(session));
    link.on('Target.detachedFromTarget', ({ sessionId }) => this.forgetSession(sessionId));
    link.on('Page.frameNavigated', ({ frame }, session) => {
      if (!session && !frame.parentId) this.topId = frame.id;
    });
  }

  async list(deadline: Deadline): Promise<FrameId[]> {
    const remote = [...this.sessions.frames].map(async ([session, { frameId }]) => {
      const answer = await deadline
        .within(FRAME_TREE_MS)
        .race(this.link.send('Page.getFrameTree', undefined, session), 'a frame')
        .catch(tolerate('timeout', 'document_gone', 'restricted_page'));
      return { session, ids: answer ? idsIn(answer.frameTree) : [frameId] };
    });
    const own = this.link
      .send('Page.getFrameTree')
      .then(({ frameTree }) => ({ session: undefined, ids: idsIn(frameTree).slice(1) }));
    const trees = await deadline.race(Promise.all([own, ...remote]), 'the page to list its frames');
    this.sessionOf.clear();
    for (const { session, ids } of trees) for (const id of ids) this.sessionOf.set(id, session);
    return [...this.sessionOf.keys()];
  }

  async run(frame: FrameId, request: string): Promise<string> {
    const pending = this.world(frame);
    try {
      return await (await pending).call(request);
    } catch (error) {
      if (this.worlds.get(frame) === pending) this.worlds.delete(frame);
      throw error;
    }
  }

  world(frame: FrameId): Promise<World> {
    const world = this.worlds.get(frame) ?? this.createWorld(frame);
    this.worlds.set(frame, world);
    return world;
  }

  private async createWorld(frame: FrameId): Promise<World> {
    const session = this.sessionOf.get(frame);
    const frameId = frame === TOP_FRAME ? await this.scriptableTop() : frame;
    const { executionContextId } = await this.link.send(
      'Page.createIsolatedWorld',
      { frameId, worldName: WORLD_NAME },
      session,
    );
    const key = `${session}/${executionContextId}`;
    const context = this.contexts.get(key);
    if (!context) throw documentGone();
    this.frameOfContext.set(key, frame);
    return new World(this.link, session, context);
  }

  private async scriptableTop(): Promise<string> {
    const { frame } = (await this.link.send('Page.getFrameTree')).frameTree;
    this.topId = frame.id;
    if (!browserPage.test(frame.url)) return frame.id;
    throw new TsaaganError(
      'restricted_page',
      `${frame.url} is one of the browser's own pages.`,
      'Open a web page with `goto`.',
    );
  }

  private forgetContext(key: string): void {
    const frame = this.frameOfContext.get(key);
    if (frame) this.worlds.delete(frame);
    this.frameOfContext.delete(key);
    this.contexts.delete(key);
  }

  private forgetSession(session: SessionId): void {
    for (const key of this.contexts.keys()) if (key.startsWith(`${session}/`)) this.forgetContext(key);
  }
}
