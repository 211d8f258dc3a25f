import type { Deadline } from '../base/deadline.js';
import { acrossFrames } from './frames.js';
import type { Tab } from './tab.js';
import { urlMatches } from './url.js';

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
  urlMatched: boolean;
  document?: string;
}

/** What the caller expects of an action, and whether its holding would prove anything. */
export class Expectations {
  private before?: Reading;
  private now?: Reading;

  constructor(
    private readonly tab: Tab,
    private readonly expected: Expected,
  ) {}

  get stated(): boolean {
    const { expectText, expectGone, expectUrl } = this.expected;
    return (expectText ?? expectGone ?? expectUrl) !== undefined;
  }

  private async read(deadline: Deadline): Promise<Reading> {
    const { tab } = this;
    const { expectText, expectGone, expectUrl } = this.expected;
    const count = async (text?: string): Promise<number> => (text === undefined ? 0 : countText(tab, text, deadline));
    const [texts, gones] = await Promise.all([count(expectText), count(expectGone)]);
    const state = await tab.top.call('state', undefined, deadline);
    // Text that a loading page does not show yet has not gone.
    const unsure = state.ready === 'loading' && expectGone !== undefined;
    return {
      texts,
      gones: unsure ? 1 : gones,
      urlMatched: expectUrl !== undefined && urlMatches(tab.top.url, expectUrl),
      document: tab.top.document,
    };
  }

  async noteBefore(deadline: Deadline): Promise<void> {
    this.before = await this.read(deadline);
  }

  async update(deadline: Deadline): Promise<void> {
    this.now = await this.read(deadline);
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
    const { before, now } = this;
    const { expectText, expectGone, expectUrl } = this.expected;
    if (!before || !now) return [];
    return [
      expectText !== undefined &&
        before.texts >= now.texts &&
        before.document === now.document &&
        `The text ${JSON.stringify(expectText)} was there`,
      expectGone !== undefined && before.gones === 0 && `The text ${JSON.stringify(expectGone)} was absent`,
      expectUrl !== undefined && before.urlMatched && `The address matched ${JSON.stringify(expectUrl)}`,
    ].flatMap((reason) => (reason ? `${reason} before the action, so that proves nothing.` : []));
  }

  /** All hold, and none did so before. */
  get proven(): boolean {
    return this.stated && this.unmet().length === 0 && this.vacuous().length === 0;
  }
}
