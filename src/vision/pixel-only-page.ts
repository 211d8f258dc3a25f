import type { Deadline } from '../base/deadline.js';
import { hasCode, TsaaganError } from '../base/errors.js';
import { type CssPoint, contains } from '../base/geometry.js';
import { NO_CHANGES } from '../base/salience.js';
import { TOP_FRAME } from '../engine/ports.js';
import type { AnswerOf, ArgumentOf, PageMethod } from '../engine/session/frame.js';
import type { Tab } from '../engine/session/tab.js';
import type { Vision } from '../engine/targets/vision.js';
import type { Found, PageRequest, PageState, Viewport } from '../page/protocol/core.js';
import { boundsOf } from './bitmap.js';
import { viewportOf } from './capture.js';
import { look, textItems } from './view.js';

// A page that takes no script is one opaque region. Answering the engine as such a page would lets every verb take its
// usual path, and so fall to the pixels.

type Answers = {
  [Method in PageMethod]?: (argument: ArgumentOf<Method>) => AnswerOf<Method> | Promise<AnswerOf<Method>>;
};

/** Only a capture knows the size of the page, and cuts this down to it. */
const EVERYWHERE = { x: 0, y: 0, width: 100_000, height: 100_000 };
const SCREEN: Found = { node: 1, role: 'iframe', name: '', row: '', origin: 'null', box: EVERYWHERE };
const VIEWPORT: Viewport = {
  ...EVERYWHERE,
  screenX: 0,
  screenY: 0,
  outerWidth: 0,
  outerHeight: 0,
  pixelRatio: 1,
  scrollX: 0,
  scrollY: 0,
};
/** Chrome's own error pages end in such a code. */
const LOAD_ERROR = /^(ERR|DNS)[_ ][A-Z_ ]{6,}$/;

/** What is known of a tab from the outside. */
class Outside {
  private loads = 0;
  private loading = false;
  private url = '';
  private title = '';
  private loadError?: { document: string; code?: string };

  constructor(private readonly tab: Tab) {}

  /** A new address or a new load is taken for a new document. */
  get identity(): { document: string; url: string } {
    return { document: `${this.loads} ${this.tab.navigations} ${this.url}`, url: this.url };
  }

  async refresh(deadline: Deadline): Promise<void> {
    const { channel, id } = this.tab;
    const loading = (await channel.isLoading?.(id, deadline)) ?? false;
    const info = (await channel.tabs(deadline)).find((each) => each.id === id);
    if (loading && !this.loading) this.loads++;
    Object.assign(this, { loading, url: info?.url ?? '', title: info?.title ?? '' });
  }

  private async state(deadline: Deadline): Promise<PageState> {
    const { document } = this.identity;
    // Such a page is titled with the host that it could not reach.
    if (
      !this.loading &&
      this.loadError?.document !== document &&
      URL.canParse(this.url) &&
      this.title === new URL(this.url).hostname
    ) {
      this.loadError = { document };
      const view = await look({ tab: this.tab, deadline });
      this.loadError.code = view && textItems(view).find(({ name }) => LOAD_ERROR.test(name))?.name;
    }
    const loadError = this.loadError?.document === document ? this.loadError.code : undefined;
    return {
      title: this.title,
      ready: this.loading ? 'loading' : 'complete',
      status: 0,
      loadError,
      historyKey: this.url,
      viewport: VIEWPORT,
      lastRequestAgoMs: Number.MAX_SAFE_INTEGER,
    };
  }

  private async requireOnPage(point: CssPoint, deadline: Deadline): Promise<void> {
    const { bitmap, scale } = await viewportOf(await this.tab.session.driver.pixels.capture(this.tab.id, deadline));
    if (contains(boundsOf(bitmap), { x: point.x * scale, y: point.y * scale })) return;
    throw new TsaaganError(
      'bad_usage',
      `The point ${point.x},${point.y} is outside the page.`,
      'Give a point of the latest `screenshot`.',
    );
  }

  answers(deadline: Deadline, refusal: TsaaganError): Answers {
    const refuseSelector = (selector: string | undefined): void => {
      if (selector !== undefined) throw refusal;
    };
    return {
      state: () => this.state(deadline),
      startObserving: () => this.state(deadline),
      observe: async () => ({ ...(await this.state(deadline)), effect: 'none', version: 0, busy: false, requests: [] }),
      finish: () => ({ ...NO_CHANGES, late: NO_CHANGES, lateFailures: [] }),
      forgetEffects: () => undefined,
      changes: () => null,
      countText: () => ({ count: 0, foreignFrames: [] }),
      outline: ({ selector }) => {
        refuseSelector(selector);
        return { lines: [], omitted: false, modal: false, title: this.title };
      },
      extract: ({ selector }) => {
        refuseSelector(selector);
        return { text: '', tables: [], more: false, roots: 1, foreignFrames: [] };
      },
      search: ({ query, want }) => {
        if (want === 'file') throw refusal;
        if (want === 'choice' || want === 'toggle') {
          const hint = `Pixels cannot prove a state: \`click\` its label, then look with \`screenshot\`. ${refusal.hint}`;
          throw new TsaaganError(refusal.code, refusal.message, hint);
        }
        refuseSelector(query.selector);
        return { matches: [], count: 0, foreignFrames: [] };
      },
      frameLayout: () => ({
        viewport: VIEWPORT,
        pageSize: EVERYWHERE,
        regions: [{ node: SCREEN.node, kind: 'frame', name: '', box: EVERYWHERE, shown: EVERYWHERE }],
        secrets: [],
        foreignFrames: [],
      }),
      reveal: () => undefined,
      reach: ({ points }) => points.map(() => ({ node: SCREEN.node })),
      inspect: () => SCREEN,
      elementAt: async (point) => {
        await this.requireOnPage(point, deadline);
        return { found: SCREEN, viewport: VIEWPORT };
      },
      aim: ({ point }) => {
        if (!point) throw refusal;
        return { ready: true, point, moving: false, viewport: VIEWPORT };
      },
      focusedElement: () => ({ foreignFrame: SCREEN.node }),
      expectKeys: () => ({ focused: true }),
      submitterOf: () => null,
    };
  }
}

declare module '../engine/session/tab.js' {
  interface TabState {
    pixelOnlyPage?: Outside;
  }
}

export const answerByPixels: Vision['answerByPixels'] = async (
  tab,
  { method, argument, document },
  refusal,
  deadline,
) => {
  const outside = tab.state.pixelOnlyPage ?? new Outside(tab);
  tab.state.pixelOnlyPage = outside;
  const answer = outside.answers(deadline, refusal)[method] as ((argument: unknown) => unknown) | undefined;
  if (!answer) throw refusal;
  await outside.refresh(deadline);
  if (document !== undefined && document !== outside.identity.document) {
    throw new TsaaganError('document_gone', 'The page was replaced by another.', 'Take a new `snapshot`.');
  }
  return { ...outside.identity, value: await answer(argument) };
};

const PROBE_MS = 400;

/** For `status`: what is lost while the browser lets no script in, or nothing if it does. */
export async function degradedOf({ channel, id }: Tab, deadline: Deadline): Promise<string | undefined> {
  if (channel.sees.crossOriginFrames) return undefined;
  const probe = JSON.stringify({ method: 'state' } satisfies PageRequest);
  const error: unknown = await channel
    .run(id, TOP_FRAME, probe, deadline.within(PROBE_MS))
    .catch((failure: unknown) => failure);
  if (!hasCode(error, 'scripting_off')) return undefined;
  const lost =
    'Selectors, `login`, `upload_file` and anything out of view do not work, and no field is blanked in images';
  return `${error.message} Tsaagan works from the accessibility tree and from pixels. ${lost}. ${error.hint}`;
}
