import type { ErrorCode } from '../../../src/base/errors.js';
import { NO_CHANGES } from '../../../src/base/salience.js';
import type {
  Aim,
  FieldState,
  Match,
  Observation,
  PageApi,
  PageReply,
  PageRequest,
  PageState,
  Receipt,
} from '../../../src/page/protocol/core.js';

const viewport = {
  ...{ width: 800, height: 600, outerWidth: 800, outerHeight: 700, pixelRatio: 1 },
  ...{ screenX: 0, screenY: 0, scrollX: 0, scrollY: 0 },
};

export class PageFault extends Error {
  constructor(readonly code: ErrorCode) {
    super(`The page refused: ${code}.`);
  }
}

/** Answers the engine as the page runtime would, for a page of named controls. A test sets what it shows. */
export class FakePage {
  url = 'https://shop.example/cart';
  document = 'first';
  status = 200;
  ready: PageState['ready'] = 'complete';
  wall: PageReply['wall'] = null;
  controls: Match[] = [];
  /** What aiming finds, if it is not a clear target. */
  aim?: Aim;
  observed: Partial<Observation> = {};
  receipt: Receipt = { presses: 0, keys: 0, edits: 0 };
  /** Of the one field. */
  value = '';
  scrollTop = 0;
  readonly calls: string[] = [];

  add(role: string, name: string, more: Partial<Match> = {}): Match {
    const node = this.controls.length + 1;
    const box = { x: 10, y: node * 40, width: 200, height: 30 };
    const { origin } = new URL(this.url);
    this.controls.push({ node, role, name, row: '', origin, box, rank: 0, whole: true, ...more });
    return this.controls[node - 1] as Match;
  }

  /** Something changes that a person would see. */
  change(): void {
    this.observed = { ...this.observed, effect: 'seen', version: (this.observed.version ?? 0) + 1 };
  }

  load(url: string, status = 200): void {
    Object.assign(this, { url, status, document: `after ${this.document}`, controls: [], observed: {} });
  }

  /** Text for `expectText` and `expectGone` to find. */
  texts: string[] = [];

  private get state(): PageState {
    const { status, ready, url } = this;
    return { title: 'Shop', ready, status, historyKey: url, lastRequestAgoMs: 1000, viewport };
  }

  private get field(): FieldState {
    return { value: this.value, focused: true, pastes: 0, receipt: this.receipt };
  }

  private armed<T>(answer: () => T): T {
    this.receipt = { presses: 0, keys: 0, edits: 0 };
    return answer();
  }

  readonly api: Partial<PageApi> = {
    state: () => this.state,
    startObserving: () => this.state,
    search: ({ query }) => {
      const matches = this.controls.filter(({ name }) => name === (query.text ?? query.label ?? query.name));
      return { matches, count: matches.length, foreignFrames: [] };
    },
    nearest: () => [],
    focusedElement: () => ({ found: this.controls.find(({ focused }) => focused) }),
    countText: (text) => ({ count: this.texts.filter((each) => each === text).length, foreignFrames: [] }),
    aim: () => this.armed(() => this.aim ?? { ready: true, point: { x: 50, y: 50 }, moving: false, viewport }),
    pointer: () => ({ sample: { x: 50, y: 50, screenX: 50, screenY: 50, count: 1 }, onTarget: true }),
    receipt: () => this.receipt,
    observe: () => ({ ...this.state, effect: 'none', version: 0, busy: false, requests: [], ...this.observed }),
    forgetEffects: () => {
      this.observed = {};
    },
    finish: () => ({ ...NO_CHANGES, late: NO_CHANGES, lateFailures: [] }),
    outline: () => ({ lines: [], omitted: false, modal: false, title: 'Shop' }),
    frameLayout: () => ({ viewport, pageSize: viewport, regions: [], secrets: [], foreignFrames: [] }),
    controlContext: (node) => {
      const { role = 'text', name = '' } = this.controls[node - 1] ?? {};
      return { role, name, fields: [], buttons: [], text: '', widerText: '' };
    },
    lookForWall: () => ({ foreignFrames: [] }),
    takeKeys: () => this.armed(() => ({ ...this.field, receipt: { ...this.receipt } })),
    expectKeys: () => this.armed(() => ({ focused: true })),
    fieldState: () => this.field,
    restingValues: (nodes) => nodes.map(() => this.value),
    beginDrag: () => ({ isItem: false, reorders: false }),
    scroller: () => ({ node: 0, point: { x: 400, y: 300 }, page: 600, viewport }),
    scrollPosition: ({ by }) => {
      this.scrollTop = Math.max(0, Math.min(2000, this.scrollTop + (by?.y ?? 0)));
      return { x: 0, y: this.scrollTop, maxX: 0, maxY: 2000 };
    },
  };

  /** A method that the fake lacks answers null, as the runtime does for "there is none". */
  answer({ method, argument, document }: PageRequest): PageReply {
    const { url, wall } = this;
    this.calls.push(method);
    try {
      if (document !== undefined && document !== this.document) throw new PageFault('document_gone');
      const value = (this.api[method] as ((argument: unknown) => unknown) | undefined)?.(argument) ?? null;
      return { document: this.document, url, wall, value };
    } catch (error) {
      if (!(error instanceof PageFault)) throw error;
      return { document: this.document, url, fault: { code: error.code, message: error.message, hint: 'Look again.' } };
    }
  }
}
