import { isSecret } from '../dom/fields.js';
import { textMatcher, textOf } from '../dom/text.js';
import { queryAll } from '../dom/tree.js';
import { holdersOf, isReadable, labelledWith, type Scopes } from './by-text.js';

/** An element that shows a text, is labelled with it, or holds it as its value. */
export interface Mention {
  element: Element;
  whole: boolean;
}

const MOST_COMPARED = 4;

/** The mentions of the rarest of the texts. */
export function mentionsOf(texts: string[], scopes: Scopes): Mention[] {
  const fields = queryAll('input, textarea, select', scopes) as HTMLInputElement[];
  const found = texts.slice(0, MOST_COMPARED).map((text) => {
    const matcher = textMatcher(text);
    const filled = fields.filter((field) => field.value && matcher.mayHold(field.value) && !isSecret(field));
    const labelled = [
      ...labelledWith(matcher, scopes),
      ...filled.map((element) => ({ element, label: element.value })),
    ];
    const holders = holdersOf(matcher, scopes);
    return { matcher, labelled, holders, count: labelled.length + holders.length };
  });
  const [rarest] = found.filter(({ count }) => count > 0).sort((a, b) => a.count - b.count);
  if (!rarest) return [];
  const { matcher, labelled, holders } = rarest;
  const shown = holders.flatMap((element) =>
    isReadable(element, false) ? { element, label: textOf(element, 5000) } : [],
  );
  return [...shown, ...labelled]
    .filter(({ label }) => matcher.holds(label))
    .map(({ element, label }) => ({ element, whole: matcher.equals(label) }));
}
