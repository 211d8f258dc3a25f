import { boxOf, isRendered } from '../dom/layout.js';
import { CONTROL_SELECTOR, nameOf, roleOf } from '../dom/roles.js';
import { isLive, isWithin, lineageOf } from '../dom/tree.js';
import type { Gesture, Subject } from '../protocol/demonstration.js';
import { latest, onInput, wasInSight } from './gesture.js';
import { actorAt, hitOf, subjectOf } from './subjects.js';

// A hover is a step only where it brought out what was then pressed.

const LONGEST_TRAIL = 30;
const TALLEST_HOLDER = 200;
const TALLEST_ICON = 64;
const DEEPEST_MENU = 3;

let trail: Element[] = [];
let unhovered: { icon: Element; subject: Subject; after?: Gesture } | undefined;

onInput(['pointerover'], (event) => {
  const hit = hitOf(event);
  if (!hit) return;
  trail = [...trail.slice(1 - LONGEST_TRAIL), hit];
  const actor = actorAt(hit);
  if (actor === unhovered?.icon) return;
  const isIcon =
    actor.matches('[title], :has(> [title])') && boxOf(actor).height < TALLEST_ICON && !actor.textContent?.trim();
  unhovered = isIcon ? { icon: actor, subject: subjectOf(actor), after: latest()?.gesture } : undefined;
});

/** A tooltip library takes an icon's title away as the pointer arrives, and a replay looks before that. */
export function subjectBeforeHover(actor: Element): Subject {
  return unhovered?.icon === actor && unhovered.after === latest()?.gesture ? unhovered.subject : subjectOf(actor);
}

const floats = (element: Element): boolean => /absolute|fixed/.test(getComputedStyle(element).position);

function isHidden(element: Element): boolean {
  const { x, y, width, height } = boxOf(element);
  return !isRendered(element) || x + width + scrollX < 0 || y + height + scrollY < 0;
}

/** The controls of a row may show only in the row that is under the pointer. */
function rowRevealer(target: Element): Element | undefined {
  const row = target.closest('tr, li, [role=row], [role=listitem]');
  const other = row?.nextElementSibling ?? row?.previousElementSibling;
  const text = target.textContent;
  const twinOf = (control: Element): Element | undefined =>
    [...(other?.querySelectorAll(control.localName) ?? [])].find(
      (each) => each.textContent === text && each.className === control.className,
    );
  const twin = twinOf(target);
  if (!row || !twin || !isHidden(twin)) return undefined;
  const isLabel = (each: Element): boolean =>
    each.childElementCount === 0 && /\p{L}/u.test(each.textContent ?? '') && boxOf(each).width > 4;
  const part = lineageOf(target).findLast((at) => at !== row && row.contains(at) && at.matches('td, th')) ?? row;
  const label = [...part.querySelectorAll('*')].find((each) => isLabel(each) && !isWithin(each, target));
  return label && actorAt(label);
}

function menuRevealer(target: Element): Element | undefined {
  const popup = wasInSight(target) ? undefined : lineageOf(target, 8).find(floats);
  if (!popup) return undefined;
  const holder = lineageOf(popup, 3).findLast((at) => at !== popup && boxOf(at).height < TALLEST_HOLDER);
  const passed = trail.filter((hit) => isLive(hit) && !isWithin(hit, popup) && !isWithin(popup, hit)).map(actorAt);
  const beside = holder?.matches(':hover') ? [popup.parentElement, holder] : [];
  const declared = passed.findLast((each) => each.matches('[aria-haspopup]:not([aria-expanded=false])'));
  const sibling = beside
    .map((around) => passed.findLast((each) => around && isWithin(each, around)))
    .find((each) => each && (each.matches(CONTROL_SELECTOR) || nameOf(each, roleOf(each))));
  return sibling ?? (popup.matches('[role=menu], :has([role=menu])') ? declared : undefined);
}

/** What the pointer must rest on, in order, for the target to show. `opener` was pressed just before. */
export function hoversBefore(target: Element, opener: Element | undefined): Element[] {
  const hovers: Element[] = [];
  for (let at = target; hovers.length < DEEPEST_MENU; ) {
    const revealer = menuRevealer(at) ?? (at === target ? rowRevealer(at) : undefined);
    if (!revealer || hovers.includes(revealer) || (opener && isWithin(revealer, opener))) break;
    hovers.unshift(revealer);
    at = revealer;
  }
  trail = [];
  return hovers;
}
