import { PAGE_NESTING } from '../../base/limits.js';
import { drawingAreaOf } from '../dom/hidden-input.js';
import { boxOf, clipsAll } from '../dom/layout.js';
import { ariaRoleOf, isControlRole, looksClickable } from '../dom/roles.js';
import { meetScope } from '../dom/scopes.js';
import { unshadowed } from '../dom/shadowing.js';
import { isInline, UNREAD_TAGS } from '../dom/text.js';
import { activeElement, childrenOf, innerScopeOf, is, isElement, isText, lineageOf } from '../dom/tree.js';
import type { OutlineOptions } from '../protocol/core.js';
import { showsOver } from '../structure/modal.js';
import { isOffscreen, scrolls } from './offscreen.js';
import { MOST_ITEM_LINES, markItem } from './outline-items.js';
import { writeControl, writeStructure } from './outline-lines.js';
import { type Context, OutlineWriter } from './outline-writer.js';
import { markMessage, messageRoleOf, regionOf } from './regions.js';

const LONG_LIST = 200;

/** Goes through the elements that are shown, as far from the viewport as the budget allows. */
export class Walk extends OutlineWriter {
  private nesting = 0;
  /** Never skipped, wherever their ancestors lie. */
  private readonly pinned: Set<Element>;

  constructor(
    options: OutlineOptions,
    private readonly backdrop: Element | undefined,
  ) {
    super(options);
    this.pinned = new Set([backdrop, activeElement()].flatMap((element) => (element ? lineageOf(element) : [])));
  }

  root(element: Element): void {
    const behindModal = this.backdrop !== undefined;
    this.visit(element, {
      depth: 0,
      away: 0,
      cursor: '',
      muted: false,
      transparent: false,
      behindModal,
      fixed: false,
      offscreen: false,
    });
    this.flush();
  }

  children(element: Element, context: Context): void {
    const scope = innerScopeOf(element);
    if (scope) meetScope(scope);
    const nodes = childrenOf(element);
    const { length } = nodes;
    let jumped = false;
    for (let index = 0; index < length; index++) {
      const child = nodes[index] as Node;
      if (isText(child)) this.text(child, element, context);
      const skipped = isElement(child) ? this.visit(child, context) : undefined;
      if (
        !skipped ||
        length < LONG_LIST ||
        is(element, 'body') ||
        getComputedStyle(child as Element).position !== 'static'
      )
        continue;
      // A long list in normal flow is in order from top to bottom, so the rest need not be measured.
      if (skipped === 'below' && !getComputedStyle(element).columnCount.match(/\d/)) return;
      if (skipped === 'above' && !jumped) index = Math.max(index, firstInView(nodes, index) - 1);
      jumped = true;
    }
  }

  private visit(element: Element, outer: Context): 'above' | 'below' | undefined {
    if (UNREAD_TAGS.has(element.localName) || element.hasAttribute('inert')) return undefined;
    const style = getComputedStyle(element);
    const { display } = style;
    if (display === 'none') return undefined;
    const box = boxOf(element);
    const away = box.height > 0 || this.options.fromTop ? this.budget.awayOf(box) : outer.away;
    const prunable = (box.height > 0 || this.options.fromTop) && !(this.pinned.has(element) && !this.options.fromTop);
    if ((prunable && !this.budget.hasRoom(away, outer.behindModal)) || this.nesting > PAGE_NESTING) {
      this.omitted ||= !outer.behindModal;
      return away < 0 ? 'above' : 'below';
    }
    this.budget.spend(away, 1);
    const role = ariaRoleOf(element);
    const control = isControlRole(role);
    const clipped = !control && display !== 'contents' && !is(element, 'body') && clipsAll(box, style);
    if (clipped && !holdsPositioned(element) && !drawingAreaOf(element.firstElementChild ?? element)) return undefined;
    if (control && element.ariaHidden === 'true' && drawingAreaOf(element)) return undefined;

    const { position } = style;
    const fixed = outer.fixed || position === 'fixed';
    const visible = style.visibility === 'visible';
    const mayShow = outer.behindModal && (control || element === this.backdrop || position !== 'static');
    const context: Context = {
      depth: outer.depth,
      away,
      cursor: style.cursor,
      muted: !visible || (outer.muted && getComputedStyle(element.parentElement ?? element).visibility === 'visible'),
      transparent: outer.transparent || (style.opacity === '0' && element.getAnimations().length === 0),
      behindModal: outer.behindModal && !(mayShow && this.backdrop && showsOver(element, this.backdrop)),
      fixed: fixed && !scrolls(element, style),
      offscreen:
        (outer.offscreen && position !== 'fixed') ||
        (role === 'listbox' && clipsAll(box, style)) ||
        isOffscreen(element, box, style, fixed),
      region: regionOf(element, role, position, outer.region),
    };
    const apart =
      !isInline(display) ||
      is(element, 'br') ||
      element.localName === 'text' ||
      context.offscreen !== outer.offscreen ||
      (element.hasAttributes() && messageRoleOf(element) !== undefined);
    const block = apart && !continuesSentence(element, display);
    if (block) this.flush();
    else if (apart) this.space();
    const start = this.entries.length;
    this.nesting++;
    if (!visible || context.behindModal) this.children(element, context);
    else if (control) writeControl(this, element, role, context);
    else writeStructure(this, element, role, box, context, looksClickable(element, context.cursor, outer.cursor));
    this.nesting--;
    if (block) this.flush();
    else if (apart) this.space();
    const count = this.entries.length - start;
    if (block && count > 0 && count <= MOST_ITEM_LINES) {
      const lines = this.entries.slice(start);
      markItem(element, lines);
      markMessage(element, lines);
    }
    return undefined;
  }
}

/** A box of its own that stands among its parent's words, as a date or a badge does. */
function continuesSentence(element: Element, display: string): boolean {
  const isWords = (node: Node | null): boolean => node !== null && isText(node) && /[\p{L}\p{N}]/u.test(node.data);
  if (!isWords(element.previousSibling) && !isWords(element.nextSibling)) return false;
  if (messageRoleOf(element) || !element.parentElement) return false;
  const parent = getComputedStyle(element.parentElement);
  return display.startsWith('inline-') || (parent.display.endsWith('flex') && parent.flexDirection === 'row');
}

/** A collapsed box does not cut off what is fixed inside it, as dialogs in portals often are. */
function holdsPositioned(element: Element): boolean {
  return [...unshadowed(element, 'children')].slice(0, 5).some((child) => getComputedStyle(child).position === 'fixed');
}

function firstInView(nodes: ArrayLike<Node>, from: number): number {
  let [low, high] = [from, nodes.length - 1];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    let probe = middle;
    const measurable = (node: Node): boolean => isElement(node) && node.getClientRects().length > 0;
    while (probe < high && !measurable(nodes[probe] as Node)) probe++;
    const box = probe < high ? boxOf(nodes[probe] as Element) : undefined;
    if (box && box.y + box.height < 0) low = probe;
    else high = middle;
  }
  return low;
}
