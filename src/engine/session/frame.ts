import type { Deadline } from '../../base/deadline.js';
import { hasCode, TsaaganError } from '../../base/errors.js';
import type { NodeId, PageApi, PageReply, PageRequest, Prefetched } from '../../page/protocol/core.js';
import type { Wall } from '../../page/protocol/trust.js';
import type { FrameId } from '../ports.js';
import type { Tab } from './tab.js';
import { answerUnlessUnresponsive } from './unresponsive.js';

export type PageMethod = keyof PageApi;
export type ArgumentOf<Method extends PageMethod> = Parameters<PageApi[Method]>[0];
export type AnswerOf<Method extends PageMethod> = ReturnType<PageApi[Method]>;

/** An answer that came ahead is as good as a new one for this long. */
const FRESH_MS = 20;
const SLOW_METHODS = new Set<PageMethod>(['outline', 'extract', 'stageFile']);

/** A frame with a page runtime of its own: the top one, or one of another origin than its parent. */
export class Frame {
  /** As of the latest reply. */
  document?: string;
  url = '';
  wall?: Wall;
  surface: PageReply['surface'];
  asked: PageReply['asked'];
  /** The foreign frames in this one, by `document:node`. */
  readonly children = new Map<string, Frame>();
  private prefetch?: Prefetched & { at: number };

  constructor(
    readonly tab: Tab,
    readonly id: FrameId,
    /** The iframe element that shows it. */
    readonly host?: { frame: Frame; document: string; node: NodeId },
  ) {}

  async call<Method extends PageMethod>(
    method: Method,
    argument: ArgumentOf<Method>,
    deadline: Deadline,
    context: Pick<PageRequest, 'action' | 'document' | 'subject' | 'prefetch'> = {},
  ): Promise<AnswerOf<Method>> {
    this.prefetch = undefined;
    const reply = await this.tab.session.badge.carry(this, (badge) =>
      this.send({ method, argument, ...context, badge }, deadline),
    );
    this.prefetch = reply.prefetch && { ...reply.prefetch, at: performance.now() };
    if (reply.document !== this.document) this.children.clear();
    if (reply.document !== this.document || reply.wall !== undefined) this.wall = reply.wall ?? undefined;
    this.document = reply.document;
    this.url = reply.url;
    this.surface = reply.surface;
    this.asked = reply.asked;
    if ('value' in reply) return reply.value as AnswerOf<Method>;
    const { code, message, hint, candidates } = reply.fault;
    throw new TsaaganError(
      code,
      message,
      hint,
      candidates && { candidates: this.tab.session.refs.list(this, candidates) },
    );
  }

  /** An answer that came along with the latest reply. Each is given once. */
  takePrefetched<Kind extends keyof Prefetched>(kind: Kind, freshMs = FRESH_MS): Prefetched[Kind] {
    const { prefetch } = this;
    if (!prefetch || performance.now() - prefetch.at > freshMs) return undefined;
    this.prefetch = { ...prefetch, [kind]: undefined };
    return prefetch[kind];
  }

  /** New input outdates what was seen of the last. */
  dropPrefetchedEffects(): void {
    if (!this.prefetch?.aim) this.prefetch = undefined;
  }

  private async send(request: PageRequest, deadline: Deadline): Promise<PageReply> {
    const { tab } = this;
    const { channel } = tab;
    if (tab.dialog && channel.sees.dialogs) throw tab.dialogError(tab.dialog);
    const ask = (limit: Deadline): Promise<string> =>
      tab.unlessInterrupted(channel.run(tab.id, this.id, JSON.stringify(request), limit));
    try {
      const reply = await answerUnlessUnresponsive(tab, { slow: SLOW_METHODS.has(request.method), deadline }, ask);
      tab.unresponsive = false;
      tab.scriptless = false;
      if (!channel.sees.dialogs) tab.dialog = undefined;
      return JSON.parse(reply);
    } catch (error) {
      if (hasCode(error, 'scripting_off')) {
        tab.scriptless = true;
        return tab.session.vision.answerByPixels(tab, request, error, deadline);
      }
      if (hasCode(error, 'tab_gone')) tab.closed = true;
      throw error;
    }
  }
}
