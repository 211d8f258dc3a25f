import { boxOf, isRendered } from '../../dom/layout.js';
import { isChecked, nameOf, roleOf } from '../../dom/roles.js';
import { isInline, textMatcher, tidy, UNREAD_TAGS } from '../../dom/text.js';
import { childrenOf, is, isElement, isText, lineageOf, queryAll, scopesIn } from '../../dom/tree.js';
import { isShown } from './popup.js';

const OPTION = '[role=option], [role^=menuitem], [role=treeitem]';
const BOX = 'input:is([type=checkbox], [type=radio]), [role=checkbox], [role=radio]';
const PICTOGRAMS = /[\p{Extended_Pictographic}\p{Regional_Indicator}\u2713\u2714]|\ufe0f/gu;

export interface TextBlock {
  element: Element;
  text: string;
}

/** The text that shows in `root`, with one entry for each box that lays it out. */
export function textBlocks(root: Element, skips: (element: Element) => boolean = () => false): TextBlock[] {
  const blocks = new Map<Element, string>();
  const read = (element: Element, block: Element): void => {
    for (const child of childrenOf(element)) {
      if (isText(child)) blocks.set(block, (blocks.get(block) ?? '') + child.data);
      if (!isElement(child) || UNREAD_TAGS.has(child.localName) || child.matches('select, textarea')) continue;
      if (!isRendered(child) || skips(child)) continue;
      const runsOn = isInline(getComputedStyle(child).display) && !child.matches('a, button, small, li');
      read(child, runsOn ? block : child);
    }
  };
  read(root, root);
  return [...blocks].map(([element, text]) => ({ element, text: tidy(text) })).filter(({ text }) => text);
}

/** By their roles, or by their boxes, or else every line of text in the popup. */
export function optionsIn(popups: Element[]): Element[] {
  return popups.flatMap((popup) => {
    const { scopes } = scopesIn(popup);
    const declared = queryAll(OPTION, scopes).filter(isShown);
    if (declared.length > 0) return declared;
    const boxes = queryAll(BOX, scopes).filter(
      (box) => nameOf(box, roleOf(box)) && isRendered(box.parentElement ?? box),
    );
    if (boxes.length > 1) return boxes;
    const lines = textBlocks(popup)
      .map(({ element }) => element)
      .filter(isShown);
    const clickable = lines.filter((line) => getComputedStyle(line).cursor === 'pointer');
    // Headings of groups look like options but for the cursor. So do disabled options, which must be named as such.
    return clickable.length > 0
      ? lines.filter((line) => !/^(auto|default|text)$/.test(getComputedStyle(line).cursor))
      : lines;
  });
}

export function labelOfOption(option: Element): string {
  return nameOf(option, roleOf(option));
}

/** The options that have this label or value. One that has it whole comes before one that adds an icon or a note. */
export function optionsNamed(options: Element[], wanted: string): Element[] {
  const { equals, mayHold } = textMatcher(wanted);
  const lines = (option: Element): string[] =>
    mayHold(option.textContent ?? '')
      ? textBlocks(option)
          .map(({ text }) => tidy(text.replace(PICTOGRAMS, '')))
          .filter(Boolean)
      : [];
  const tests = [
    (option: Element): boolean => labelOfOption(option) === wanted,
    (option: Element): boolean => equals(labelOfOption(option)),
    (option: Element): boolean => ['data-value', 'value'].some((name) => option.getAttribute(name) === wanted),
    (option: Element): boolean => equals(lines(option).join(' ')),
    (option: Element): boolean => equals(lines(option)[0] ?? ''),
    (option: Element): boolean => lines(option).some(equals),
  ];
  for (const test of tests) {
    const found = options.filter(test);
    if (found.length > 0) return found;
  }
  return [];
}

/** The option and the boxes around it that hold no other. */
function rowOfOption(option: Element): Element[] {
  const { height } = boxOf(option);
  return lineageOf(option, 4).filter(
    (at) =>
      at === option ||
      (!option.matches(OPTION) &&
        boxOf(at).height < height * 2 + 20 &&
        at.textContent?.trim() === option.textContent?.trim()),
  );
}

export function boxOfOption(option: Element): Element | undefined {
  return option.matches(BOX) ? option : (rowOfOption(option).at(-1)?.querySelector(BOX) ?? undefined);
}

/** Marked as chosen beyond doubt, whereas `selected` may mean only that it is lit. */
export function hasTick(option: Element): boolean {
  const box = boxOfOption(option);
  if (box) return isChecked(box) === true;
  return rowOfOption(option).some(
    (at) => at.ariaChecked === 'true' || /(^|[\s_-])checked(\s|$)/i.test(at.getAttribute('class') ?? ''),
  );
}

/** Nothing if the option does not say. */
export function isSelected(option: Element): boolean | undefined {
  const box = boxOfOption(option);
  if (box) return isChecked(box) === true;
  for (const at of rowOfOption(option)) {
    const stated = at.getAttribute('aria-checked') ?? at.getAttribute('aria-selected');
    const marked =
      at.matches('[data-checked]:not([data-checked=false]), [data-state=checked]') ||
      /(^|[\s_-])(selected|checked)(\s|$)/i.test(at.getAttribute('class') ?? '');
    if (stated !== null && !at.matches('[data-state], [data-checked]')) return stated === 'true';
    if (marked || stated !== null) return marked;
  }
  return undefined;
}

/** Lists that are typed in may mark as selected the one option that Enter would take. The field does not show that one. */
export function isOnlyLit(option: Element, field: Element, shown: string[]): boolean {
  const isLit =
    (option.id !== '' && option.id === field.getAttribute('aria-activedescendant')) ||
    /highlight|focus/i.test(option.getAttribute('class') ?? '');
  // A count may stand for it.
  const mayShow = shown.some((text) => text === labelOfOption(option) || /^\+\s*\d|^\d+ \p{L}/u.test(text));
  return isLit && is(field, 'input') && !option.hasAttribute('aria-checked') && !boxOfOption(option) && !mayShow;
}

export function isLabelFor(element: Element, trigger: Element): boolean {
  const ids = `${trigger.getAttribute('aria-labelledby') ?? ''} ${trigger.getAttribute('aria-describedby') ?? ''}`;
  return is(element, 'label') || is(element, 'legend') || (element.id !== '' && ids.split(/\s+/).includes(element.id));
}
