import { tidy } from '../dom/text.js';
import { onInput } from './gesture.js';

// Scrolling is a step only where it drew what was then pressed, as a long list does. A replay reaches the rest itself.

const LONGEST_SOUGHT = 80;

/** The page's words before the wheel first turned. */
let unscrolled: { owner: Document; text: string } | undefined;

onInput(['wheel'], ({ view }) => {
  const owner = view?.document ?? document;
  unscrolled ??= { owner, text: owner.body?.textContent ?? '' };
});

/** The words to scroll for, if the target or its row came only with the scrolling. */
export function takeScrolledTo(target: Element): string | undefined {
  const before = unscrolled;
  unscrolled = undefined;
  if (!before || target.getRootNode() !== before.owner) return undefined;
  const item = target.closest('tr, li, [role=row], [role=listitem], [role=option]') ?? target;
  const texts = before.owner.createTreeWalker(item, NodeFilter.SHOW_TEXT);
  for (let node = texts.nextNode(); node; node = texts.nextNode()) {
    const words = node.textContent?.trim() ?? '';
    if (/\p{L}/u.test(words) && words.length < LONGEST_SOUGHT && !before.text.includes(words)) return tidy(words);
  }
  return undefined;
}
