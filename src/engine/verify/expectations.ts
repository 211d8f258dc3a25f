import type { Deadline } from '../../base/deadline.js';
import type { Act } from '../actions/act.js';
import { acrossFrames } from '../session/frames.js';
import type { Tab } from '../session/tab.js';
import { TextWatcher } from '../targets/vision.js';
import { urlMatches } from '../url.js';

export interface Expected {
  expectText?: string;
  expectGone?: string;
  expectUrl?: string;
}

export interface ExpectationReport extends Expected {
  expectTextFound?: boolean;
  expectGoneConfirmed?: boolean;
  expectUrlMatched?: boolean;
}

/** How often a text shows, in all frames. */
export async function countText(tab: Tab, text: string, deadline: Deadline): Promise<number> {
  const { answers } = await acrossFrames(tab.top, deadline, (frame, limit) => frame.call('countText', text, limit));
  return answers.reduce((sum, { value }) => sum + value.count, 0);
}

interface Reading {
  texts: number;
  gones: number;
  loading: boolean;
  urlMatched: boolean;
  document?: string;
}

/** What the caller expects of an action, and whether its holding would prove anything. */
export class Expectations {
  /** An expected text was read from pixels. */
  usedOcr = false;
  private before?: Reading;
  /** As `before`, with what the pixels showed then. */
  private compared?: Reading;
  private now?: Reading;
  private readonly watcher = new TextWatcher((text) => this.act.session.vision.shows(this.act.visionContext, text));
  /** The text was seen in an image, of which there is no earlier picture. */
  private undated = false;

  constructor(
    private readonly act: Act,
    private readonly expected: Expected,
  ) {}

  get stated(): boolean {
    const { expectText, expectGone, expectUrl } = this.expected;
    return (expectText ?? expectGone ?? expectUrl) !== undefined;
  }

  private async read(deadline: Deadline): Promise<Reading> {
    const { tab } = this.act;
    const { expectText, expectGone, expectUrl } = this.expected;
    const count = async (text?: string): Promise<number> => (text === undefined ? 0 : countText(tab, text, deadline));
    const [texts, gones] = await Promise.all([count(expectText), count(expectGone)]);
    const state = await tab.top.call('state', undefined, deadline);
    // Text that a loading page does not show yet has not gone.
    const unsure = state.ready === 'loading' && expectGone !== undefined;
    return {
      texts,
      gones: unsure ? 1 : gones,
      loading: state.ready === 'loading',
      urlMatched: expectUrl !== undefined && urlMatches(tab.top.url, expectUrl),
      document: tab.top.document,
    };
  }

  async noteBefore(deadline: Deadline): Promise<void> {
    this.before = await this.read(deadline);
  }

  async update(deadline: Deadline): Promise<void> {
    const { expectText, expectGone } = this.expected;
    const { act } = this;
    const now = await this.read(deadline);
    const before = this.before && { ...this.before };
    if (
      expectText !== undefined &&
      now.texts === 0 &&
      !now.loading &&
      this.watcher.poll(expectText, !act.input.opaque)
    ) {
      now.texts = 1;
      this.usedOcr = true;
      this.undated = !act.input.pixels;
      if (before) before.texts = Number((await act.input.pixels?.showed(expectText, deadline)) ?? true);
    }
    if (expectGone !== undefined && now.gones === 0 && !before?.gones) {
      now.gones = Number(this.watcher.poll(expectGone, false) ?? true);
      if (before && now.gones === 0)
        before.gones = Number((await act.input.pixels?.showed(expectGone, deadline)) ?? false);
      this.usedOcr ||= Boolean(before?.gones);
    }
    this.now = now;
    this.compared = before;
  }

  report(): ExpectationReport {
    const { expectText, expectGone, expectUrl } = this.expected;
    return {
      ...(expectText !== undefined && { expectText, expectTextFound: (this.now?.texts ?? 0) > 0 }),
      ...(expectGone !== undefined && { expectGone, expectGoneConfirmed: this.now?.gones === 0 }),
      ...(expectUrl !== undefined && { expectUrl, expectUrlMatched: this.now?.urlMatched ?? false }),
    };
  }

  /** In words, each expectation that does not hold. */
  unmet(): string[] {
    const report = this.report();
    return [
      report.expectTextFound === false && `the text ${JSON.stringify(report.expectText)} did not appear`,
      report.expectGoneConfirmed === false && `the text ${JSON.stringify(report.expectGone)} is still there`,
      report.expectUrlMatched === false && `the address does not match ${JSON.stringify(report.expectUrl)}`,
    ].filter((reason) => reason !== false);
  }

  /** In words, each expectation that held before the action as well. */
  vacuous(): string[] {
    const { compared: before, now } = this;
    const { expectText, expectGone, expectUrl } = this.expected;
    if (!before || !now) return [];
    return [
      expectText !== undefined &&
        before.texts >= now.texts &&
        before.document === now.document &&
        `The text ${JSON.stringify(expectText)} ${this.undated ? 'is in an image that may have been' : 'was'} there`,
      expectGone !== undefined && before.gones === 0 && `The text ${JSON.stringify(expectGone)} was absent`,
      expectUrl !== undefined && before.urlMatched && `The address matched ${JSON.stringify(expectUrl)}`,
    ].flatMap((reason) => (reason ? `${reason} before the action, so that proves nothing.` : []));
  }

  /** All hold, and none did so before. */
  get proven(): boolean {
    return this.stated && this.unmet().length === 0 && this.vacuous().length === 0;
  }
}
