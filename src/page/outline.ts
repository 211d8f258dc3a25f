import type { CssRect } from '../base/geometry.js';
import { PAGE_NESTING } from '../base/limits.js';
import { activeElement, childrenOf, innerScopeOf, is, isElement, isFrame, isText, lineageOf, queryAll } from './dom.js';
import { fieldKindOf, shownValueOf } from './fields.js';
import { handleOf, idOf } from './handles.js';
import { purposeHint } from './hints.js';
import { boxOf, clipsAll, isRendered } from './layout.js';
import { findBackdrop, showsOver } from './modal.js';
import type { Line, OutlineOptions } from './protocol.js';
import {
  ariaRoleOf,
  CONTROL_SELECTOR,
  isControlRole,
  labelOf,
  looksClickable,
  NAME_LIMIT,
  nameOf,
  statesOf,
} from './roles.js';
import { meetScope } from './scopes.js';
import { unshadowed } from './shadowing.js';
import { hidesContent } from './sight.js';
import { clip, isInline, textOf, tidy, UNREAD_TAGS } from './text.js';

/** A line, with the element behind it. Its handle is made only if it leaves the page, as that is the costly part. */
export interface Entry extends Line {
  element: Element;
  addressable?: boolean;
}

export interface Outline {
  entries: Entry[];
  omitted: boolean;
  modal: boolean;
  budget: number;
  scroll: string;
}

interface Context {
  depth: number;
  away: number;
  cursor: string;
  /** Text here is invisible, or is already some control's name. */
  muted: boolean;
  transparent: boolean;
  behindModal: boolean;
}

const GROUPS = new Set(
  'dialog alertdialog alert status navigation main table grid menu menubar tablist tree toolbar radiogroup'.split(' '),
);
const PROSE_TAGS = new Set(['p', 'label', 'legend', 'body', 'pre', 'caption', 'b', 'strong', 'em']);
const TEXT_LIMIT = 2000;
const SHORT_TEXT = 60;
const LONG_LIST = 200;
const OPTIONS_SHOWN = 12;

class Walk {
  readonly entries: Entry[] = [];
  omitted = false;
  private room: { above: number; below: number };
  private run?: { text: string; first: Text; owner: Element; context: Context };
  private nesting = 0;
  private readonly height = innerHeight;
  /** Never skipped, wherever their ancestors lie. */
  private readonly pinned: Set<Element>;

  constructor(
    private readonly options: OutlineOptions,
    private readonly backdrop: Element | undefined,
  ) {
    this.room = { above: options.budget / 2, below: options.budget };
    this.pinned = new Set([backdrop, activeElement()].flatMap((element) => (element ? lineageOf(element) : [])));
  }

  root(element: Element): void {
    const behindModal = this.backdrop !== undefined;
    this.visit(element, { depth: 0, away: 0, cursor: '', muted: false, transparent: false, behindModal });
    this.flush();
  }

  private awayOf(box: CssRect): number {
    if (this.options.fromTop) return 1;
    return box.y > this.height ? box.y - this.height : Math.min(0, box.y + box.height);
  }

  private hasRoom(away: number, behindModal: boolean): boolean {
    return away === 0 || (!behindModal && this.room[away < 0 ? 'above' : 'below'] > 0);
  }

  private spend(away: number, characters: number): void {
    if (away !== 0) this.room[away < 0 ? 'above' : 'below'] -= characters;
  }

  private add(element: Element, context: Context, line: Partial<Entry> & Pick<Entry, 'role' | 'name'>): Entry {
    const entry = { element, depth: context.depth, away: Math.abs(context.away), ...line };
    this.entries.push(entry);
    this.spend(context.away, line.name.length + (line.value?.length ?? 0) + (line.addressable ? 22 : 10));
    return entry;
  }

  private flush(): void {
    if (!this.run) return;
    const { text, owner, context } = this.run;
    this.run = undefined;
    const name = tidy(text);
    if (!/[^\s|·•,/-]/.test(name)) return;
    const limit = this.options.fromTop ? this.options.budget : TEXT_LIMIT;
    if (name.length > limit) this.omitted = true;
    // Nothing shows whether a script listens to a short text that stands alone, so it gets a ref.
    const alone = name.length <= SHORT_TEXT && !PROSE_TAGS.has(owner.localName) && owner.childElementCount < 4;
    const addressable = alone && textOf(owner, SHORT_TEXT) === name;
    this.add(owner, context, { role: 'text', name: clip(name, limit), addressable });
  }

  private text(node: Text, parent: Element, context: Context): void {
    if (context.muted || context.transparent || context.behindModal) return;
    const text = node.data.slice(0, Math.max(TEXT_LIMIT * 4, this.options.fromTop ? this.options.budget + 1 : 0));
    if (!this.run) {
      if (text.trim()) this.run = { text, first: node, owner: parent, context };
      return;
    }
    this.run.text += text;
    if (!text.trim()) return;
    for (let at: Element | null = this.run.owner; at; at = at.contains(node) ? null : unshadowed(at, 'parentElement'))
      this.run.owner = at;
  }

  private children(element: Element, context: Context): void {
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
    const away = box.height > 0 || this.options.fromTop ? this.awayOf(box) : outer.away;
    const prunable = (box.height > 0 || this.options.fromTop) && !(this.pinned.has(element) && !this.options.fromTop);
    if ((prunable && !this.hasRoom(away, outer.behindModal)) || this.nesting > PAGE_NESTING) {
      this.omitted ||= !outer.behindModal;
      return away < 0 ? 'above' : 'below';
    }
    this.spend(away, 1);
    const role = ariaRoleOf(element);
    const control = isControlRole(role);
    if (!control && display !== 'contents' && !is(element, 'body') && clipsAll(box, style) && !holdsPositioned(element))
      return undefined;

    const visible = style.visibility === 'visible';
    const mayShow = outer.behindModal && (control || element === this.backdrop || style.position !== 'static');
    const context: Context = {
      depth: outer.depth,
      away,
      cursor: style.cursor,
      muted: !visible || (outer.muted && getComputedStyle(element.parentElement ?? element).visibility === 'visible'),
      transparent: outer.transparent || (style.opacity === '0' && element.getAnimations().length === 0),
      behindModal: outer.behindModal && !(mayShow && this.backdrop && showsOver(element, this.backdrop)),
    };
    const block = !isInline(display) || is(element, 'br') || element.localName === 'text';
    if (block) this.flush();
    this.nesting++;
    if (!visible || context.behindModal) this.children(element, context);
    else if (control) this.control(element, role, context);
    else this.structure(element, role, box, context, looksClickable(element, context.cursor, outer.cursor));
    this.nesting--;
    if (block) this.flush();
    return undefined;
  }

  /** Adds the lines of an element's content one level deeper, and returns them. */
  private nested(element: Element, context: Context): Entry[] {
    const start = this.entries.length;
    this.children(element, { ...context, depth: context.depth + 1 });
    this.flush();
    return this.entries.slice(start);
  }

  private control(element: Element, role: string, context: Context): void {
    this.flush();
    const name = nameOf(element, role);
    const states = statesOf(element);
    if (!name) states.push(purposeHint(element));
    if (is(element, 'select')) states.push(optionsOf(element));
    this.add(element, context, { role, name, states, value: shownValueOf(element), control: true, addressable: true });
    const kind = fieldKindOf(element);
    if (kind && kind !== 'list' && kind !== 'toggle') return;
    const cut = name.length >= NAME_LIMIT;
    if (cut || role === 'listbox' || element.querySelector(CONTROL_SELECTOR))
      this.nested(element, { ...context, muted: !cut && role !== 'listbox' });
  }

  private structure(element: Element, role: string, box: CssRect, context: Context, clickable: boolean): void {
    if (is(element, 'label') && element.control) this.label(element, element.control, context);
    else if (isFrame(element)) this.frame(element, box, context);
    else if (role === 'canvas' || role === 'img') this.picture(element, role, box, context, clickable);
    else if (hidesContent(element, box)) this.opaque(element, context);
    else if (role === 'row') this.row(element, context);
    else if (role === 'heading' || (clickable && !role.endsWith('dialog')))
      this.named(element, role === 'heading' ? role : 'clickable', context);
    else if (GROUPS.has(role)) this.group(element, role, context);
    else this.children(element, context);
  }

  private label(label: Element, control: Element, context: Context): void {
    const shown =
      isRendered(control) &&
      (!label.contains(control) ||
        !clipsAll(boxOf(control.parentElement ?? control), getComputedStyle(control.parentElement ?? control)));
    const standsIn = !shown && ['toggle', 'file'].includes(fieldKindOf(control) ?? '');
    if (standsIn) this.control(control, ariaRoleOf(control), context);
    const renamed = control.hasAttribute('aria-label') || (label.textContent?.trim().length ?? 0) >= NAME_LIMIT;
    this.children(label, { ...context, muted: context.muted || ((shown || standsIn) && !renamed) });
  }

  private frame(frame: HTMLIFrameElement, box: CssRect, context: Context): void {
    if (box.width < 4 || box.height < 4) return;
    this.flush();
    const foreignFrame = frame.contentDocument ? undefined : idOf(frame);
    this.add(frame, context, { role: 'iframe', name: labelOf(frame), foreignFrame, addressable: true });
    this.nested(frame, { ...context, cursor: '' });
  }

  private picture(element: Element, role: string, box: CssRect, context: Context, clickable: boolean): void {
    const name = labelOf(element);
    const notable = clickable || (role === 'canvas' ? box.width * box.height > 400 : name && !context.muted);
    if (!notable) return;
    this.flush();
    this.add(element, context, {
      role,
      name: nameOf(element, role),
      control: clickable,
      states: role === 'canvas' ? ['opaque'] : undefined,
      addressable: true,
    });
  }

  private opaque(element: Element, context: Context): void {
    this.flush();
    this.add(element, context, { role: 'embed', name: labelOf(element), states: ['opaque'] });
  }

  private row(row: Element, context: Context): void {
    const entry = this.add(row, context, { role: 'row', name: '', addressable: true });
    const inside = this.nested(row, context);
    const texts = inside.filter((line) => line.role === 'text');
    const cells = texts.map((line) => line.name).join(' | ');
    if (inside.some((line) => line.role === 'row') || cells.length > 400) return;
    entry.value = cells;
    this.entries.length -= inside.length;
    this.entries.push(...inside.filter((line) => line.role !== 'text'));
    for (const text of texts) this.spend(context.away, text.addressable ? -20 : -8);
  }

  private named(element: Element, role: string, context: Context): void {
    this.flush();
    const name = nameOf(element, role);
    const control = role === 'clickable';
    if (!control && (!name || context.transparent)) {
      this.children(element, context);
      return;
    }
    const states = control ? [...statesOf(element), ...(name ? [] : [purposeHint(element)])] : undefined;
    this.add(element, context, { role, name, states, control, addressable: control });
    const [only, second] = this.nested(element, { ...context, muted: context.muted || name.length < NAME_LIMIT });
    // A wrapper that only repeats the control in it gives way to that control.
    if (control && name && !second && only?.control && only.name === name)
      this.entries.splice(-2, 2, { ...only, depth: context.depth });
  }

  private group(element: Element, role: string, context: Context): void {
    this.flush();
    // A list of controls leaves the group out, and must not seem to nest its members in the control before them.
    if (this.options.interactive) {
      this.children(element, context);
      return;
    }
    this.add(element, context, { role, name: labelOf(element) });
    if (this.nested(element, context).length === 0) this.entries.pop();
  }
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

function optionsOf(select: HTMLSelectElement): string {
  const labels = Array.from({ length: Math.min(select.length, OPTIONS_SHOWN) }, (_, index) =>
    tidy(select.options[index]?.label ?? ''),
  );
  const more = select.length > OPTIONS_SHOWN ? ` and ${select.length - OPTIONS_SHOWN} more` : '';
  return `options: ${labels.map((label) => JSON.stringify(clip(label, 40))).join(', ')}${more}`;
}

export function outlineOf(roots: Element[], options: OutlineOptions, backdrop?: Element): Outline {
  const walk = new Walk(options, backdrop);
  for (const root of roots) walk.root(root);
  // An app whose whole layout is one fixed layer has a backdrop but no modal, and a bare veil has nothing on it.
  if (backdrop && walk.entries.length === 0) return outlineOf(roots, options);
  return {
    entries: walk.entries,
    omitted: walk.omitted,
    modal: backdrop !== undefined,
    budget: options.budget,
    scroll: `${scrollX} ${scrollY}`,
  };
}

export function outlinePage(options: OutlineOptions): Outline {
  if (options.selector !== undefined) return outlineOf(queryAll(options.selector), options);
  return outlineOf(document.documentElement ? [document.documentElement] : [], options, findBackdrop());
}

export function toLine({ element, addressable, ...line }: Entry, withBox = false): Line {
  if (!addressable) return line;
  const handle = line.role === 'row' ? handleOf(element, 'row') : handleOf(element, line.role, line.name);
  return { ...line, handle, box: withBox ? boxOf(element) : undefined };
}
