import { textOf } from './text.js';
import { is, isElement, isText, lineageOf } from './tree.js';

// Many forms put a label beside a field without tying the two together.

const FIELDS = 'input:not([type=hidden]), select, textarea, [role=combobox], [role=textbox], [role=slider]';
const CONTROLS = `${FIELDS}, button, a[href]`;
const LONGEST_LABEL = 60;

const holds = (node: Node, selector: string): boolean =>
  isElement(node) && (node.matches(selector) || node.querySelector(selector) !== null);

/** A widget may keep its value in an input that is not drawn. */
const holdsOtherField = (wrapper: Element, field: Element): boolean =>
  [...wrapper.querySelectorAll(FIELDS)].some((other) => other !== field && other.checkVisibility());

const wordsOf = (node: Node): string =>
  isText(node)
    ? node.data.slice(0, 1000).trim()
    : isElement(node) && node.checkVisibility()
      ? textOf(node, LONGEST_LABEL + 1)
      : '';

/** The short text that stands next to a field. It is `declared` if its markup or a colon makes it a label. */
export function captionOf(field: Element): { text: string; node: Node; declared: boolean } | undefined {
  const direction = field.matches('[type=checkbox], [type=radio]') ? 'nextSibling' : 'previousSibling';
  for (const [depth, wrapper] of lineageOf(field, 4).entries()) {
    if (is(wrapper, 'body') || is(wrapper, 'form') || is(wrapper, 'tr') || is(wrapper, 'li')) break;
    if (depth > 0 && (wrapper.childElementCount > 8 || holdsOtherField(wrapper, field))) break;
    let node = wrapper[direction];
    for (let step = 0; node && step < 6; step++, node = node[direction]) {
      if (isElement(node) && is(node, 'input') && !node.checkVisibility()) continue;
      if (holds(node, FIELDS)) return undefined;
      const text = wordsOf(node);
      if (!/\p{L}/u.test(text)) continue;
      const label = isElement(node) ? (is(node, 'label') ? node : node.querySelector('label')) : null;
      if (text.length > LONGEST_LABEL || label?.control || (!label && holds(node, CONTROLS))) return undefined;
      const isTerm = is(node, 'dt') || (is(node, 'th') && node.parentElement?.childElementCount === 2);
      return { text, node, declared: label !== null || isTerm || /:\s*\*?$/.test(text) };
    }
  }
  return undefined;
}

/** The field that a text stands next to as its label. */
export function fieldBeside(holder: Element): Element | undefined {
  for (const ancestor of lineageOf(holder, 4)) {
    const near = [ancestor, ancestor.nextElementSibling, ancestor.previousElementSibling].flatMap((element) =>
      element?.matches(FIELDS)
        ? element
        : element && element.childElementCount <= 8
          ? [...element.querySelectorAll(FIELDS)].slice(0, 4)
          : [],
    );
    const field = near.find((each) => {
      const node = !(each as HTMLInputElement).labels?.length && captionOf(each)?.node;
      return (
        node &&
        (node.contains(holder) || (node.parentNode === holder && wordsOf(node) === textOf(holder, LONGEST_LABEL)))
      );
    });
    if (field) return field;
  }
  return undefined;
}
