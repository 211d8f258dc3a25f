import { hasCode, TsaaganError, tolerate } from '../../base/errors.js';
import type { Observation } from '../../page/protocol/core.js';
import type { Act } from '../actions/act.js';
import { answerDialog, takeAgreedAnswer } from '../session/dialogs.js';
import type { Frame } from '../session/frame.js';
import type { Expectations } from './expectations.js';
import type { Outcome } from './outcome.js';

// Waits for the work that the action started, and for no quiet period beyond it. These are the limits, in ms.

/** Before saying that nothing happened. */
const NOTHING = 700;
/** For something to show after a mere change of style, or after a request has ended. */
const FOLLOW_UP = 120;
/** Chrome leaves a body that no script reads alone for 50 ms before it ends the request. */
const ANSWER_LEAD = 65;
/** For a change to prove that it is not a clock. */
const DOUBT = 2000;
/** For a spinner to go, or for a promised tab, download or navigation to begin. */
const PROMISE = 2000;
/** For a request or a download to end. It may be a stream. */
const REQUEST = 5000;
/** For the requests that a new page makes once it has loaded. */
const NEW_PAGE = 1500;

const overtaken = tolerate('document_gone', 'restricted_page', 'dialog_open', 'tab_gone');

class Settling {
  private readonly documents: Map<Frame, string | undefined>;
  private loadedAt?: number;
  /** The page's version when a request was last seen open, and when that was. */
  private lastOpen = { at: 0, version: 0, ended: 0 };
  private version = 0;

  constructor(
    private readonly act: Act,
    private readonly outcome: Outcome,
    private readonly expectations: Expectations,
  ) {
    const inner = [...act.frames].filter((frame) => frame.host);
    this.documents = new Map([
      [act.tab.top, outcome.baseline.document],
      ...inner.map((frame) => [frame, frame.document] as const),
    ]);
  }

  private get waitedMs(): number {
    return performance.now() - this.outcome.inputEndedAt;
  }

  private async look(): Promise<void> {
    const { act, outcome } = this;
    const { tab } = act;
    const observe = async ([frame, document]: [Frame, string | undefined]): Promise<Observation | undefined> =>
      document !== undefined && document === frame.document
        ? (frame.takePrefetched('observation') ??
          act
            .ask({ frame, document }, 'observe', undefined, {
              prefetch: act.prefetchEffects({ frame }, outcome.step.checks),
            })
            .catch(overtaken))
        : undefined;
    const [top, ...inner] = await Promise.all([...this.documents].map(observe));
    outcome.state = top ?? (await tab.top.call('state', undefined, act.deadline).catch(overtaken));
    outcome.frameReplaced = inner.includes(undefined);
    outcome.observe([top, ...inner].filter((observation) => observation !== undefined));

    const { tabIds } = outcome.baseline;
    const promised = outcome.observations.some((observation) => observation.promised === 'tab');
    if (tabIds && (promised || !tab.channel.sees.newTabs)) {
      const now = await act.session.browser.pinning.runExclusive(() => tab.channel.tabIds(act.deadline));
      for (const id of now.filter((each) => !tabIds.includes(each) && act.session.canSee(each))) {
        tab.openedTabs.add(id);
        // Any other may be the person's own, opened at that moment, and must not be closed with the session.
        if (promised || !act.session.driver.attached) act.session.adopt(id);
      }
    }
    outcome.newTabs = [...tab.openedTabs];
    if (!outcome.visible && outcome.state)
      await act.input.pixels
        ?.update(act.deadline)
        .catch(tolerate('not_visible', 'document_gone', 'dialog_open', 'tab_gone'));
  }

  /** Whether the tab is on its way to another page. */
  private isLeaving(): boolean {
    const { act, outcome } = this;
    const pages = outcome.requests.filter(({ resource }) => resource === 'document');
    if (
      outcome.navigated &&
      !pages.some(
        ({ endedAt, startedAt }) => endedAt === undefined && startedAt > (this.loadedAt ?? Number.POSITIVE_INFINITY),
      )
    )
      return false;
    if (act.tab.downloads.size > 0) return false;
    // A page that arrived whole is about to be shown, unless it has no content or turns out to be a download.
    const last = pages.at(-1);
    if (last)
      return (
        last.endedAt === undefined ||
        performance.now() - last.endedAt < (last.status === 204 ? 0 : last.aborted ? NOTHING : REQUEST)
      );
    if (outcome.navigation?.mustHappen || !outcome.state)
      return outcome.navigation?.mustHappen || this.waitedMs < PROMISE;
    const promised =
      (outcome.observations[0]?.promised === 'navigation' && !act.input.answeredDialog) ||
      outcome.navigation?.leaving === true;
    return promised && this.waitedMs < (act.tab.channel.sees.requests ? PROMISE : REQUEST);
  }

  private isLoading(): boolean {
    const { state, newDocument } = this.outcome;
    if (!newDocument) return false;
    if (state?.ready === 'loading' || (this.outcome.navigation?.untilLoad && state?.ready !== 'complete')) return true;
    this.loadedAt ??= performance.now();
    return false;
  }

  private unfinishedWork(): string | false {
    const { act, outcome, waitedMs } = this;
    const now = performance.now();
    const requests = outcome.requests.filter(({ resource }) => resource !== 'document');
    const ended = requests.filter(({ endedAt }) => endedAt !== undefined).length;
    const previousVersion = this.version;
    this.version = outcome.observations.reduce((sum, { version }) => sum + version, 0);
    if (ended !== this.lastOpen.ended) this.lastOpen = { at: now, version: previousVersion, ended };
    const inTime = this.loadedAt === undefined ? waitedMs < REQUEST : now - this.loadedAt < NEW_PAGE;
    if (inTime && ended < requests.length) return `${requests.length - ended} request(s)`;
    if (outcome.observations.some(({ deferring }) => deferring)) return "the page's timers";

    // An answer is followed by its rendering, or by the next request, which some channels see only once it has ended.
    const followUp = outcome.newDocument
      ? FOLLOW_UP / 4
      : act.tab.channel.sees.requests || outcome.visible
        ? FOLLOW_UP
        : NOTHING;
    const fetched = requests.some(({ resource }) => resource === 'fetch') || !outcome.newDocument;
    const ends = requests.map(({ endedAt = now }) => endedAt);
    const [firstEnd, lastEnd] = [Math.min(...ends), Math.max(...ends)];
    // A script has the answer, and may have drawn it, a little before the browser calls the request ended.
    const drawnAtEnd =
      act.tab.channel.sees.requests &&
      outcome.observations.some(
        ({ followUpAgoMs }) => followUpAgoMs !== undefined && now - followUpAgoMs > lastEnd - ANSWER_LEAD,
      );
    // In a chain of requests, what was drawn may be no more than an earlier one's answer.
    const chained = requests.some(({ startedAt }) => startedAt > firstEnd);
    const rendered =
      !chained &&
      (drawnAtEnd || this.version > this.lastOpen.version) &&
      previousVersion === this.version &&
      now - this.lastOpen.at > 10;
    if (inTime && fetched && !rendered && now - this.lastOpen.at < followUp) return 'an answer to be drawn';

    if (!act.tab.channel.sees.requests && ended === 0 && this.mayHideRequest()) return 'a request to show';

    const downloads = [...act.tab.downloads.values()];
    if (waitedMs < REQUEST && downloads.some(({ state }) => state === 'running')) return 'a download';
    const isUnkept = ({ promised }: Observation): boolean =>
      (promised === 'tab' || (promised === 'download' && act.tab.channel.sees.downloads)) &&
      outcome.newTabs.length + downloads.length === 0;
    return (
      waitedMs < PROMISE &&
      !outcome.failed &&
      outcome.observations.some((observation) => observation.busy || isUnkept(observation)) &&
      'a spinner to go, or a tab or a download to begin'
    );
  }

  /** Where a request shows only once it has ended, these are the signs that one is under way. */
  private mayHideRequest(): boolean {
    return this.outcome.observations.some(
      ({ followUpAgoMs, submitting }) =>
        this.waitedMs < NOTHING && (submitting || (followUpAgoMs !== undefined && followUpAgoMs < ANSWER_LEAD)),
    );
  }

  private hasVerdict(): boolean {
    const { outcome, waitedMs } = this;
    if (outcome.visible || outcome.failed || outcome.requested || outcome.step.effect === 'none') return true;
    if (outcome.shows('subtle')) return waitedMs > FOLLOW_UP;
    return waitedMs > (outcome.shows('doubtful') || this.act.input.pixels?.verdict === 'restless' ? DOUBT : NOTHING);
  }

  /** Nothing more comes of a form that validation has stopped. */
  private wasStopped(): boolean {
    return this.outcome.invalid !== undefined && this.waitedMs > PROMISE && !this.act.call.hasExplicitTimeout;
  }

  /** One round of looking. True once there is nothing left to wait for. */
  async round(): Promise<boolean> {
    const { act, outcome, expectations } = this;
    const { tab } = act;
    const agreed = takeAgreedAnswer(act);
    if (agreed) await answerDialog(act, agreed);
    if (tab.closed || tab.dialog) return true;
    await this.look();
    if (tab.closed || (tab.dialog && !act.session.nextAnswer)) return true;
    if (outcome.loadError !== undefined) return true;
    const leaving = this.isLeaving();
    // The page that is being left says nothing about the one that is expected.
    if (expectations.stated && !(leaving && outcome.navigation))
      await expectations.update(act.deadline).catch(overtaken);
    const loading = this.isLoading();
    if (expectations.proven && !(outcome.navigation && (leaving || loading))) return true;
    const awaited =
      (leaving && 'the next page') ||
      (loading && 'the page to load') ||
      this.unfinishedWork() ||
      (!this.hasVerdict() && 'any effect') ||
      (expectations.unmet().length > 0 && !this.wasStopped() && 'the expectation');
    if (awaited) act.deadline.note(`waiting for ${awaited}`);
    return !awaited;
  }

  /** Why the time ran out, if that is a failure of its own. */
  async giveUp(): Promise<void> {
    const { act, outcome } = this;
    const asked =
      outcome.navigation || outcome.state || outcome.requests.some(({ resource }) => resource === 'document');
    if (asked && this.isLeaving()) {
      if (outcome.navigation) await act.tab.channel.stopLoading(act.tab.id, act.deadline.extendedBy(PROMISE));
      throw new TsaaganError(
        'timeout',
        'The next page did not arrive in time.',
        'The server is slow or down. Look before repeating it, or allow more time with timeout=MS.',
      );
    }
    if (outcome.newDocument && this.isLoading()) act.warnings.push('The page is still loading.');
  }
}

export async function settle(act: Act, outcome: Outcome, expectations: Expectations): Promise<void> {
  const settling = new Settling(act, outcome, expectations);
  let unanswered: unknown;
  const settled = await act.deadline.poll(async () => {
    const startedAt = performance.now();
    try {
      return await settling.round();
    } catch (error) {
      if (!hasCode(error, 'timeout') || (act.tab.unresponsive && !act.session.nextAnswer)) throw error;
      if (performance.now() - startedAt > NOTHING && !act.tab.unresponsive) unanswered = error;
      return false;
    }
  });
  if (settled) return;
  await settling.giveUp();
  if (unanswered) throw unanswered;
}
