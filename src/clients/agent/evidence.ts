import { foldForQuoting, type Quotation } from '../../base/run-report.js';

const PASSAGE = 200;

/** Refs and escapes are ours and not the page's, so a quotation may keep them or leave them out. */
const plain = (text: string): string => foldForQuoting(text.replace(/ ?\[ref=e\d+\]/g, '').replace(/\\(["\\])/g, '$1'));

/** All that the pages have shown in a run. The parts of a goal may show on different pages. */
export class ShownText {
  private readonly views: { text: string; url: string; step: number }[] = [];

  /** `step` is how many steps had been taken. */
  add(text: string, url: string, step: number): void {
    this.views.push({ text: plain(text), url, step });
  }

  /** Where these words last showed. */
  find(words: string): (Quotation & { step: number }) | undefined {
    const quote = plain(words);
    const view = quote.length > 1 ? this.views.findLast(({ text }) => text.includes(quote)) : undefined;
    if (!view) return undefined;
    const at = view.text.indexOf(quote);
    const passage = view.text.slice(Math.max(0, at - PASSAGE), at + quote.length + PASSAGE);
    return { quote: foldForQuoting(words) === quote ? words : quote, passage, url: view.url, step: view.step };
  }
}
