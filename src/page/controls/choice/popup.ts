import { type CssRect, inflate, intersection } from '../../../base/geometry.js';
import { boxOf, clipsAll, hitAt, isRendered } from '../../dom/layout.js';
import { childrenOf, isElement, isWithin, lineageOf, queryAll, scopesIn } from '../../dom/tree.js';

// Finds where a list has drawn its options: by ARIA where it has any, and otherwise by what its opening brought up.

const POPUP = '[role=listbox], [role=menu], [role=tree]';
/** How far from its trigger a popup may begin. */
const GAP = 24;

/** A person could see it, perhaps after scrolling. Lists keep twins of their options in boxes of no size. */
export function isShown(element: Element): boolean {
  if (!isRendered(element)) return false;
  const { width, height } = boxOf(element);
  const hides = (at: Element): boolean => {
    const style = getComputedStyle(at);
    return style.display !== 'contents' && !at.matches('html, body') && clipsAll(boxOf(at), style);
  };
  return width > 1 && height > 1 && !lineageOf(element, 5).some(hides);
}

function walkRendered(element: Element, visit: (element: Element) => boolean): void {
  for (const child of childrenOf(element))
    if (isElement(child) && isRendered(child) && visit(child)) walkRendered(child, visit);
}

/** All that is laid out and not transparent, to tell later what is new. */
export function everythingShown(): WeakSet<Element> {
  const shown = new WeakSet<Element>();
  walkRendered(document.documentElement, (element) => {
    if (!isRendered(element, { opaque: true })) return false;
    const { width, height } = element.getBoundingClientRect();
    const closed =
      (width <= 1 || height <= 1) && !element.matches('body') && getComputedStyle(element).overflow !== 'visible';
    if (width > 1 && height > 1) shown.add(element);
    return !closed;
  });
  return shown;
}

const floats = (element: Element): boolean => /absolute|fixed/.test(getComputedStyle(element).position);

/** The nearest box around `inner` that floats above the page and leaves the trigger out. */
function floatingAround(inner: Element, trigger: Element): Element | undefined {
  return lineageOf(inner).find((at) => floats(at) && !isWithin(trigger, at) && isShown(at));
}

function isBeside(box: CssRect, trigger: Element): boolean {
  return intersection(box, inflate(boxOf(trigger), GAP)) !== undefined;
}

/** Some widgets mark up their chips as a list box. It stands in the field, before the place to type. */
export function holdsChips(list: Element, trigger: Element): boolean {
  const precedes = list.compareDocumentPosition(trigger) === Node.DOCUMENT_POSITION_FOLLOWING;
  return precedes && list.role === 'listbox' && !floatingAround(list, trigger);
}

function controlledBy(trigger: Element, widget: Element): Element[] {
  const owners = [trigger, ...lineageOf(trigger, 4), ...queryAll('[aria-controls], [aria-owns]', [widget])];
  return owners
    .filter((owner) => owner === trigger || owner.matches('[role=combobox], [aria-haspopup]'))
    .flatMap((owner) => {
      const ids = `${owner.getAttribute('aria-controls') ?? ''} ${owner.getAttribute('aria-owns') ?? ''}`.split(/\s+/);
      return ids.flatMap((id) => (id && (owner.getRootNode() as Document).getElementById(id)) || []);
    });
}

/** A combobox may control what it filters, such as a table, so only lists and floating boxes count. */
function declaredPopups(trigger: Element, widget: Element): Element[] {
  const root = trigger.getRootNode() as ShadowRoot;
  const controlled = controlledBy(trigger, widget).filter((popup) => popup !== trigger);
  const own =
    controlled.length > 0
      ? []
      : queryAll(POPUP, scopesIn(root.host ?? widget).scopes).filter((list) => !holdsChips(list, trigger));
  return [...controlled, ...own]
    .filter((popup) => isRendered(popup))
    .flatMap((popup) => {
      const holdsOptions = popup.matches(POPUP) || popup.querySelector(`${POPUP}, [role=option]`);
      return holdsOptions && isShown(popup) ? popup : (floatingAround(popup, trigger) ?? []);
    });
}

function newPopups(trigger: Element, widget: Element, before: WeakSet<Element>): Element[] {
  const popups: Element[] = [];
  walkRendered(document.documentElement, (element) => {
    if (before.has(element) || isWithin(trigger, element) || !isShown(element)) return true;
    // What was transparent and stays so is not new.
    if (!isRendered(element, { opaque: true }) && !lineageOf(element).some((at) => at.getAnimations().length > 0))
      return false;
    const box = boxOf(element);
    const own = boxOf(trigger);
    // A chip or a new value is narrow, or lies on the trigger's own line.
    const unfolds =
      box.y >= own.y + own.height - 4 &&
      isBeside(box, trigger) &&
      box.width >= Math.min(boxOf(widget).width, Math.max(own.width, 200)) * 0.6;
    if (element.textContent?.trim() && (unfolds || floatingAround(element, trigger))) popups.push(element);
    return false;
  });
  return popups;
}

/** What floats just below or above the trigger. */
function floatingNextTo(trigger: Element): Element[] {
  const { x, y, width, height } = boxOf(trigger);
  return [y + height + GAP, y - GAP].flatMap((level) => {
    const hit = hitAt({ x: x + Math.min(width / 2, 30), y: level });
    return (hit && floatingAround(hit, trigger)) || [];
  });
}

/** As `floatingNextTo`, each with the boxes around it: what was hit may be a part that floats within a picker. */
export function boxesNextTo(trigger: Element): Element[] {
  return floatingNextTo(trigger).flatMap((part) =>
    lineageOf(part).filter((at) => !isWithin(trigger, at) && floats(at)),
  );
}

/** One that was opened before we came: raised above the page, and right against the trigger. */
function adjoiningPopup(trigger: Element): Element[] {
  const { x, y, width, height } = boxOf(trigger);
  return floatingNextTo(trigger).filter((popup) => {
    const box = boxOf(popup);
    const { zIndex, boxShadow } = getComputedStyle(popup);
    const edgeGap = Math.min(Math.abs(box.y - y - height), Math.abs(box.y + box.height - y));
    const aligned = Math.abs(box.x - x) < GAP || Math.abs(box.x + box.width - x - width) < GAP;
    return edgeGap < GAP / 2 && aligned && (Number(zIndex) > 0 || boxShadow !== 'none');
  });
}

/** `before` is what showed before the list was opened, for a list that does not name its popup or opens several. */
export function popupsOf(trigger: Element, widget: Element, before: WeakSet<Element> | undefined): Element[] {
  const declared = declaredPopups(trigger, widget);
  const found = [...declared, ...(before ? newPopups(trigger, widget, before) : [])];
  const popups = found.length > 0 || trigger.hasAttribute('aria-controls') ? found : adjoiningPopup(trigger);
  return [...new Set(popups)].filter((popup) => !popups.some((other) => other !== popup && isWithin(popup, other)));
}

/** The popup with what floats along with it, such as a search box above its options. */
export function frameOfPopup(popup: Element, trigger: Element): Element {
  return floatingAround(popup, trigger) ?? popup;
}
