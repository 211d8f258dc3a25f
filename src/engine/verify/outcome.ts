import { domainOf } from '../../base/domain.js';
import type { Observation, PageState } from '../../page/protocol/core.js';
import type { Act } from '../actions/act.js';
import type { Baseline } from '../actions/gate.js';
import type { Navigation, StepResult } from '../actions/step.js';
import type { DialogInfo, TabId } from '../ports.js';
import { type Exchange, exchangesSeenByPage } from '../session/traffic.js';

export type Effect = 'changed' | 'none' | 'error' | 'unknown';

/** A plain GET that starts this long after the input may as well be the page's own idea. */
const PROMPT_MS = 150;
const WRITE = /^(POST|PUT|PATCH|DELETE)$/;

/** All that has been seen since the input, and what it amounts to. */
export class Outcome {
  /** Of the top frame, whichever document it shows. */
  state?: PageState;
  /** One for each watching frame that still has the document which got the input. */
  observations: Observation[] = [];
  frameReplaced = false;
  newTabs: TabId[] = [];
  /** One of the browser's own, which is open now. */
  prompt?: DialogInfo;
  private finishedRequests: Exchange[] = [];
  readonly inputEndedAt = performance.now();

  constructor(
    private readonly act: Act,
    readonly baseline: Baseline,
    readonly step: StepResult,
  ) {}

  get navigation(): Navigation | undefined {
    return this.step.navigation === 'blank' ? undefined : this.step.navigation;
  }

  observe(observations: Observation[]): void {
    this.observations = observations;
    const [top] = observations;
    if (top && !this.act.tab.channel.sees.requests)
      this.finishedRequests = exchangesSeenByPage(top.requests, this.baseline.at);
  }

  get newDocument(): boolean {
    const { top } = this.act.tab;
    // A tab that could not be asked before has not arrived while it still shows its blank start.
    const stillBlank =
      this.baseline.document === undefined && top.url === 'about:blank' && this.navigation?.to !== top.url;
    return this.state !== undefined && top.document !== this.baseline.document && !stillBlank;
  }

  get navigated(): boolean {
    const { navigation } = this;
    const { tab } = this.act;
    if (this.newDocument || !this.state) return this.newDocument;
    return navigation
      ? navigation.arrivedInPlace(tab.top.url, this.state.historyKey)
      : tab.top.url !== this.baseline.url;
  }

  /** The action's own requests, less pictures and the like. */
  get requests(): Exchange[] {
    return [...this.baseline.requests, ...this.finishedRequests].filter(({ resource }) => resource !== 'other');
  }

  private isSameSite({ url }: Exchange): boolean {
    const own = [this.baseline.url, this.act.tab.top.url, this.act.input.target?.frame.url ?? this.baseline.url];
    return own.some((address) => domainOf(address) === domainOf(url));
  }

  /** Only the site's own requests count, and none that it then made again with success, as after renewing a token. */
  get failures(): Exchange[] {
    const { requests } = this;
    const isBad = ({ status, aborted }: Exchange): boolean => (status ?? 0) >= 400 || (status === 0 && !aborted);
    const isRetried = ({ method, url, startedAt }: Exchange): boolean =>
      requests.some(
        (later) =>
          later.startedAt > startedAt && later.url === url && later.method === method && later.status && !isBad(later),
      );
    const failures = requests.filter(
      (each) => isBad(each) && (each.resource === 'document' || (this.isSameSite(each) && !isRetried(each))),
    );
    const status = this.newDocument ? (this.state?.status ?? 0) : 0;
    const unlisted = status >= 400 && !failures.some(({ resource }) => resource === 'document');
    return unlisted
      ? [
          {
            method: this.navigation ? 'GET' : '',
            url: this.act.tab.top.url,
            resource: 'document',
            status,
            startedAt: 0,
          },
          ...failures,
        ]
      : failures;
  }

  /** The request by which the site turned the action down. A page that was asked for by its address is never one. */
  get refusal(): Exchange | undefined {
    if (this.navigation && !this.navigation.leaving) return undefined;
    return this.failures.find((exchange) => {
      const { method, resource, status = 0 } = exchange;
      if (resource === 'script' || (this.newDocument && resource !== 'document')) return false;
      // Apple Events do not show the method. A 404 is then most often a look-up that found nothing.
      if (method === '') return status !== 404;
      return WRITE.test(method) || (status >= 500 && (resource === 'document' || this.isPrompted(exchange)));
    });
  }

  /** Why the browser shows its error page, which some channels cannot enter. */
  get loadError(): string | undefined {
    const failed = this.failures.find(({ resource }) => resource === 'document');
    if (!this.state) return failed?.status === 0 ? (failed.error ?? 'no answer') : failed && `HTTP ${failed.status}`;
    return this.newDocument && this.state.loadError ? (failed?.error ?? this.state.loadError) : undefined;
  }

  /** What a new page gets wrong while it loads is not the action's failure. */
  get failed(): boolean {
    if (this.newDocument) return (this.state?.status ?? 0) >= 400 || this.loadError !== undefined;
    return (
      this.failures.length > 0 ||
      this.act.tab.console.some(({ type }) => type === 'pageerror') ||
      this.invalid !== undefined
    );
  }

  get invalid(): string | undefined {
    return this.observations.find(({ invalid }) => invalid)?.invalid;
  }

  private isPrompted({ method, startedAt }: Exchange): boolean {
    return WRITE.test(method) || startedAt - this.inputEndedAt < PROMPT_MS;
  }

  private get promptedRequests(): Exchange[] {
    return this.requests.filter((exchange) => exchange.resource !== 'script' && this.isPrompted(exchange));
  }

  shows(effect: Observation['effect']): boolean {
    return this.observations.some((observation) => observation.effect === effect);
  }

  /** Something happened that a person would see. */
  get visible(): boolean {
    const { tab, input } = this.act;
    const opened =
      this.newTabs.length + tab.downloads.size > 0 || tab.dialog !== undefined || input.answeredDialog !== undefined;
    return (
      this.step.effect === 'changed' ||
      this.act.input.pixels?.verdict === 'changed' ||
      this.shows('seen') ||
      this.navigated ||
      this.frameReplaced ||
      opened ||
      this.prompt !== undefined ||
      tab.closed
    );
  }

  get requested(): boolean {
    return this.promptedRequests.some((exchange) => this.isSameSite(exchange) && exchange.endedAt !== undefined);
  }

  get effect(): Effect {
    if (this.failed) return 'error';
    if (this.visible || this.shows('subtle') || this.requested) return 'changed';
    if (this.step.effect === 'none') return 'none';
    if (this.act.input.pixels?.verdict === 'restless') return 'unknown';
    return this.act.tab.channel.sees.requests && this.promptedRequests.length === 0 ? 'none' : 'unknown';
  }
}
