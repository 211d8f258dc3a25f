import { asPattern } from '../../base/pattern.js';
import type { Quotation } from '../../base/run-report.js';
import { withoutQuery } from '../../base/without-query.js';

const PASSAGE = 200;
const GONE = /^gone:\s*/i;

/** Refs and escapes are ours and not the page's, so a quotation may keep them or leave them out. */
const plain = (text: string): string =>
  text
    .replace(/ ?\[ref=e\d+\]/g, '')
    .replace(/\\(["\\])/g, '$1')
    .replace(/\s+/g, ' ')
    .trim();

/** All that the pages have shown in a run. The parts of a goal may show on different pages. */
export class ShownText {
  private readonly views: { text: string; url: string; step: number; isPage: boolean }[] = [];

  /** `step` is how many steps had been taken. `isPage` tells a look at the page from an action's result. */
  add(text: string, url: string, step: number, isPage = false): void {
    this.views.push({ text: plain(text), url, step, isPage });
  }

  /** Where these words last showed. After "GONE:", only if a later look at that page did not show them. */
  find(words: string): Quotation | undefined {
    const gone = GONE.test(words) || undefined;
    const quote = plain(words.replace(GONE, ''));
    const pattern = new RegExp(asPattern(quote), 'i');
    const index = quote.length > 1 ? this.views.findLastIndex(({ text }) => pattern.test(text)) : -1;
    const view = this.views[index];
    if (!view) return undefined;
    const { text, url, step } = view;
    const later = this.views.slice(index + 1);
    if (gone && !later.some((each) => each.isPage && each.step > step && withoutQuery(each.url) === withoutQuery(url)))
      return undefined;
    const at = text.search(pattern);
    const end = text.indexOf(' ', at + quote.length + PASSAGE);
    const passage = text.slice(at > PASSAGE ? text.lastIndexOf(' ', at - PASSAGE) + 1 : 0, end < 0 ? undefined : end);
    return { quote, passage, url, step, gone };
  }
}
