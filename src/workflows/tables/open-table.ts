import type { Deadline } from '../../base/deadline.js';
import { TsaaganError, tolerate } from '../../base/errors.js';
import { Act } from '../../engine/actions/act.js';
import { perform } from '../../engine/actions/perform.js';
import { click } from '../../engine/actions/pointing.js';
import { scrollBy } from '../../engine/actions/scrolling.js';
import type { Call } from '../../engine/call.js';
import type { Frame } from '../../engine/session/frame.js';
import { acrossFrames } from '../../engine/session/frames.js';
import type { Tab } from '../../engine/session/tab.js';
import { targetOf } from '../../engine/targets/targets.js';
import type { Found } from '../../page/protocol/core.js';
import type { Pager, RowPlace, ScrollAxis, TableAddress, TableRow, TableView } from '../../page/protocol/tables.js';
import { awaitTurn, pacer } from '../../safety/policy/pace-guard.js';
import { refusalOf } from '../../safety/policy/page-access.js';
import { rulesOf } from '../../safety/policy/rules.js';
import { knownWall, lookForWall, refuseAt } from '../../safety/policy/walls.js';
import { siteOf } from '../../safety/secrets/sites.js';

/** For one page or one scroll. The whole takes as long as it needs, unless `timeout=` is given. */
const STEP_MS = 30_000;
const APPEARING_MS = 2000;
/** An older request is a stream or a long poll. */
const LOADING_MS = 15_000;

export interface TableRequest {
  selector?: string;
  next?: string;
  links?: boolean;
}

/** One table on the page, and the input that moves it. */
export class OpenTable {
  /** When input was last sent. Only later requests can be its answer. */
  private movedAt = performance.now();
  private scrolling?: Act;
  /** The document that `address` is of. */
  private seenIn?: string;
  private latest?: TableView;
  /** Its spinner is an ornament, or waits to be scrolled to. */
  private isAlwaysBusy = false;

  private constructor(
    private readonly call: Call,
    readonly tab: Tab,
    private frame: Frame,
    private address: TableAddress,
    private readonly request: TableRequest,
    readonly others: string[],
  ) {
    this.seenIn = frame.document;
  }

  static async find(call: Call, request: TableRequest): Promise<OpenTable> {
    const { deadline } = call;
    const { selector } = request;
    const tab = await call.session.tab(deadline);
    const best = await deadline.within(APPEARING_MS).poll(async () => {
      const { answers } = await acrossFrames(tab.top, deadline, (frame, within) =>
        frame.call('findTable', { selector }, within),
      );
      return answers.filter(({ value }) => value.address).sort((a, b) => b.value.size - a.value.size)[0];
    });
    if (best?.value.address)
      return new OpenTable(call, tab, best.frame, best.value.address, request, best.value.others);
    const wall = await lookForWall(tab, deadline);
    if (wall) refuseAt(wall, tab);
    throw new TsaaganError(
      'not_found',
      selector === undefined
        ? 'The page shows no table and no list of like items.'
        : `Nothing that shows matches ${JSON.stringify(selector)}.`,
      'Give the selector= of the table or of its rows, or read the page with format=text.',
    );
  }

  get step(): Deadline {
    const { deadline, hasExplicitTimeout } = this.call;
    return hasExplicitTimeout ? deadline : deadline.extendedBy(STEP_MS - deadline.remainingMs);
  }

  /** Whether the last input made the page ask its server for something. */
  get fetched(): boolean {
    return this.scrolling?.input.baseline?.requests.some(({ resource }) => resource === 'fetch') ?? false;
  }

  private get isFetching(): boolean {
    return this.tab.traffic
      .inFlight(LOADING_MS)
      .some(({ resource, startedAt }) => resource !== 'other' && startedAt >= this.movedAt);
  }

  async read(from?: RowPlace): Promise<TableView | undefined> {
    const { address, tab, step } = this;
    step.check('the rest of the table');
    const options = { address, from: from && { node: from.node, at: from.at }, links: this.request.links === true };
    let view = await this.frame
      .call('readTable', options, step, { document: this.seenIn })
      .catch(tolerate('document_gone'));
    // The numbers of nodes mean nothing in another document.
    if (view === undefined) {
      this.address = { ...address, node: undefined };
      if (this.frame.host) await this.findFrameAgain();
      view = await this.frame
        .call('readTable', { address: this.address, links: options.links }, step)
        .catch(tolerate('document_gone'));
    }
    const refusal = refusalOf(this.call.session, tab.top.url);
    if (refusal) throw refusal;
    if (!view) return undefined;
    [this.address, this.seenIn] = [view.address, this.frame.document];
    return view;
  }

  private async findFrameAgain(): Promise<void> {
    const origin = URL.parse(this.frame.url)?.origin;
    const seen = await acrossFrames(this.tab.top, this.step, (frame, within) =>
      frame.call('findTable', this.address, within),
    ).catch(tolerate('document_gone'));
    const same = seen?.answers.find(
      ({ frame, value }) => value.address?.shape === this.address.shape && URL.parse(frame.url)?.origin === origin,
    );
    this.frame = same?.frame ?? this.frame;
  }

  pager(): Promise<Pager> {
    return this.frame.call('readPager', { address: this.address, next: this.request.next }, this.step);
  }

  /**
   * Reads until the table is at rest and `isReady`, or has been at rest for `patienceMs`. Fails if it has gone, or
   * if what the last scroll asked for was refused.
   */
  async settled(isReady: (view: TableView) => boolean, patienceMs: number, from?: RowPlace): Promise<TableView> {
    const before = this.latest;
    const loading = this.step.within(LOADING_MS);
    let restingSince = performance.now();
    let last: TableView | undefined;
    // Rows that were added below are there, whatever else is loading.
    const hasGrown = ({ drawn, start }: TableView): boolean =>
      drawn > (before?.drawn ?? drawn) && start === before?.start && !last?.rows.at(-1)?.spanning;
    await loading.poll(async () => {
      const wasFetching = this.isFetching;
      last = await this.read(from);
      if (wasFetching || this.isFetching || (last?.busy && !this.isAlwaysBusy)) restingSince = performance.now();
      const isWaiting = wasFetching || this.isFetching || last?.busy;
      if (last && isReady(last) && (!isWaiting || (this.isAlwaysBusy && !this.isFetching) || hasGrown(last)))
        return true;
      return performance.now() - restingSince > (last ? patienceMs : Math.max(patienceMs, APPEARING_MS));
    });
    this.step.check('the rest of the table');
    this.requireAnswers();
    if (last && loading.expired && !isReady(last))
      throw new TsaaganError('timeout', 'The table did not finish loading.', 'Look at the page with `snapshot`.');
    if (last) {
      this.isAlwaysBusy ||= last.busy && loading.expired;
      this.latest = last;
      return last;
    }
    await this.requireNoWall();
    throw new TsaaganError(
      'not_found',
      'The table is no longer on the page.',
      'Look at the page with `snapshot`: the site may have signed you out.',
    );
  }

  async requireNoWall(): Promise<void> {
    const wall = await lookForWall(this.tab, this.step);
    if (wall) refuseAt(wall, this.tab);
  }

  private requireAnswers(): void {
    const site = siteOf(this.frame.url);
    const last = this.scrolling?.input.baseline?.requests.findLast(
      ({ resource, url, endedAt, aborted }) => resource === 'fetch' && endedAt && !aborted && siteOf(url) === site,
    );
    if (!last || (last.status && (last.status < 400 || last.status === 404))) return;
    if (last.status === 429 && site) pacer().noteTooManyRequests(site, last.retryAfter);
    throw new TsaaganError(
      'request_failed',
      `The site ${last.status ? `answered ${last.status} to` : 'did not answer'} the request for more rows.`,
      'Try again later.',
    );
  }

  /** Each page is one action, with all the guards and the pace of a `click`. */
  async press(control: Found): Promise<void> {
    this.release();
    const target = targetOf(this.frame, control);
    await perform({ ...this.call, deadline: this.step, targets: [] }, {}, async (act) => {
      const step = await click(act, target);
      this.movedAt = act.input.baseline?.at ?? this.movedAt;
      return step;
    });
    const wall = knownWall(this.tab);
    if (wall) refuseAt(wall, this.tab);
  }

  /** A scroll that `loads` rows from the site waits for its turn, as a click would. */
  async scroll(
    { node }: Pick<ScrollAxis, 'node'>,
    to: { x: number } | { y: number },
    view: TableView,
    loads = false,
  ): Promise<void> {
    const { call, tab, frame } = this;
    const site = siteOf(tab.top.url);
    if (loads && site) await awaitTurn({ ...call, deadline: this.step }, site, rulesOf(call.session).pace);
    const act = new Act({ ...call, deadline: this.step, targets: [] }, tab);
    for (const guard of call.hub.hooks.guards) await guard.admit?.(act);
    const permit = await act.input.permit({ input: 'scroll' });
    if (view.hidden) await permit.clearWay(async () => undefined);
    [this.scrolling, this.movedAt] = [act, performance.now()];
    await permit.byCommand(() => frame.call('scrollTable', { node, ...to }, act.deadline), 'script');
  }

  /** For a list that has no scroll position, and that a script moves when the wheel turns. */
  async turnWheel(row: TableRow, direction: 'up' | 'down'): Promise<boolean> {
    const { frame } = this;
    if (frame.host || !(await frame.call('scroller', { node: row.node, horizontal: false }, this.step)).takesWheel)
      return false;
    this.release();
    const target = targetOf(frame, await frame.call('inspect', row.node, this.step));
    await perform({ ...this.call, deadline: this.step, targets: [] }, {}, (act) =>
      scrollBy(act, target, direction, { pages: 0.6 }),
    );
    return true;
  }

  release(): void {
    if (this.scrolling) this.tab.traffic.endAction();
    this.scrolling = undefined;
  }
}
