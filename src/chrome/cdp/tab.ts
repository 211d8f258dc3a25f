import type { CssPoint } from '../../base/geometry.js';
import { PUSH_FUNCTION } from '../../base/push.js';
import type { ConsoleEntry } from '../../engine/capabilities.js';
import type { DialogAnswer, DialogInfo, TabEvent } from '../../engine/ports.js';
import { followConsole } from './console.js';
import { failingOnCrash } from './crashes.js';
import { FirstFrame } from './first-frame.js';
import { Frames, WORLD_NAME } from './frames.js';
import { HostFilter } from './host-filter.js';
import { Interception } from './interception.js';
import { inBackground, Link } from './link.js';
import { Requests } from './requests.js';
import { Sessions } from './sessions.js';
import type { CdpTransport } from './transport.js';

const networkBuffers = { maxTotalBufferSize: 20_000_000, maxResourceBufferSize: 5_000_000, maxPostDataSize: 20_000 };

/** All that the debugger knows of one tab. Setting it up waits for nothing, since the page may be hung. */
export class CdpTab {
  readonly link: Link;
  readonly sessions: Sessions;
  readonly frames: Frames;
  readonly firstFrame: FirstFrame;
  readonly requests: Requests;
  readonly hostFilter: HostFilter;
  readonly interception: Interception;
  readonly consoleEntries: ConsoleEntry[];
  /** Resolves once the page has answered, and has replayed its earlier console messages. */
  readonly ready: Promise<unknown>;
  dialog: (DialogInfo & { defaultText?: string }) | undefined;
  /** While the top frame waits for its next page, Chrome holds back every command for the present one. */
  navigating = false;
  /** Whether `resize` has overridden the viewport. */
  resized = false;
  /** Where the debugger's mouse was last moved to. */
  pointer: CssPoint = { x: 0, y: 0 };
  private readonly listeners = new Set<(event: TabEvent) => void>();
  private awake: Promise<unknown> | undefined;

  /** `targetId`, where it is known, is also the id of the top frame. */
  constructor(transport: CdpTransport, targetId?: string) {
    const link = new Link(failingOnCrash(transport));
    this.link = link;
    this.sessions = new Sessions(link);
    this.frames = new Frames(link, this.sessions);
    this.frames.topId = targetId;
    this.requests = new Requests(
      link,
      (frameId) => frameId === this.frames.topId,
      (event) => this.emit(event),
    );
    this.hostFilter = new HostFilter(
      link,
      (frameId) => frameId === this.frames.topId,
      (event) => this.emit(event),
    );
    this.interception = new Interception(link, this.sessions, this.hostFilter);

    let replayed = false;
    this.consoleEntries = followConsole(link, ({ type, text }) => {
      if (replayed && (type === 'error' || type === 'warning' || type === 'pageerror'))
        this.emit({ kind: 'console', type, text });
    });
    link.on('Page.javascriptDialogOpening', ({ type, message, defaultPrompt }) => {
      this.dialog = { type, message, defaultText: defaultPrompt };
      this.emit({ kind: 'dialog', dialog: { type, message } });
    });
    link.on('Page.javascriptDialogClosed', ({ result, userInput }) => {
      const text = result && this.dialog?.type === 'prompt' ? userInput : undefined;
      this.dialog = undefined;
      this.emit({ kind: 'dialogClosed', answer: { accept: result, text } });
    });
    link.on('Runtime.bindingCalled', ({ name, payload }) => {
      if (name === PUSH_FUNCTION) this.emit({ kind: 'pushed', text: payload });
    });
    link.on('Page.frameStartedNavigating', ({ frameId, navigationType }) => {
      if (frameId === this.frames.topId && !/sameDocument/i.test(navigationType)) this.navigating = true;
    });
    const arrived = (frameId: string): void => {
      if (frameId === this.frames.topId) this.navigating = false;
    };
    link.on('Page.frameNavigated', ({ frame }) => arrived(frame.id));
    link.on('Page.frameStoppedLoading', ({ frameId }) => arrived(frameId));
    void link.closed.then(() => this.emit({ kind: 'closed' }));

    const observing = this.sessions.keep('observe', (session) =>
      Promise.all([
        link.send('Page.enable', undefined, session),
        link.send('Runtime.enable', undefined, session),
        link.send('Runtime.addBinding', { name: PUSH_FUNCTION, executionContextName: WORLD_NAME }, session),
        link.send('Network.enable', networkBuffers, session),
      ]),
    );
    this.firstFrame = new FirstFrame(link, (frameId) => frameId === this.frames.topId);
    this.ready = Promise.all([observing, link.send('Page.getFrameTree')]).then(([, { frameTree }]) => {
      this.frames.topId = frameTree.frame.id;
      replayed = true;
    });
    inBackground(this.ready);
  }

  /** Whether something is in force that would end if the debugger left. */
  get overridden(): boolean {
    return this.resized || this.interception.routes.length > 0;
  }

  /** Reports events until the returned function is called, starting with a dialog that is open already. */
  watch(listener: (event: TabEvent) => void): () => void {
    this.listeners.add(listener);
    if (this.dialog) listener({ kind: 'dialog', dialog: { type: this.dialog.type, message: this.dialog.message } });
    return () => this.listeners.delete(listener);
  }

  emit(event: TabEvent): void {
    for (const listener of this.listeners) listener(event);
  }

  /** Makes the page behave as if it were in front, so that it takes input and draws wherever its window is. */
  keepAwake(): void {
    if (this.awake) return;
    this.awake = this.link.send('Emulation.setFocusEmulationEnabled', { enabled: true });
    inBackground(this.awake);
  }

  /** A dialog stops the page from answering. Gives `undefined` as soon as one is open. */
  async unlessDialog<T>(work: Promise<T>): Promise<T | undefined> {
    let stop: (() => void) | undefined;
    const opened = new Promise<undefined>((resolve) => {
      stop = this.watch((event) => event.kind === 'dialog' && resolve(undefined));
    });
    return Promise.race([work, opened]).finally(stop);
  }

  async answerDialog({ accept, text }: DialogAnswer): Promise<void> {
    await this.link.send('Page.handleJavaScriptDialog', { accept, promptText: text ?? this.dialog?.defaultText });
  }
}
