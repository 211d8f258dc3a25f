import { type CssPoint, distance } from '../../base/geometry.js';
import { fieldKindOf } from '../dom/fields.js';
import { boxOf, hitAt } from '../dom/layout.js';
import { CONTROL_SELECTOR, isControlRole, isDisabled, roleOf } from '../dom/roles.js';
import { meetScope } from '../dom/scopes.js';
import { activeElement, innerScopeOf, is, isLive, isWithin, lineageOf } from '../dom/tree.js';
import type { Gesture, Subject } from '../protocol/demonstration.js';
import { mention } from '../targets/handles.js';
import { captionIn, displacedBy, dropTargetAt, type Lifted, lift } from './drags.js';
import { tellSelectedPhrase, touch, valueIn } from './edits.js';
import { begin, conclude, latest, noteMovingOn, noteRelease, onInput, review, turnInto } from './gesture.js';
import { hoversBefore, subjectBeforeHover } from './hovers.js';
import { modifiersOf } from './keys.js';
import { choiceWatch, isDeclared, listAround, openList } from './lists.js';
import { retell, tell } from './outbox.js';
import { takeScrolledTo } from './scrolls.js';
import { selectionWatch } from './selections.js';
import { actorAt, hitOf, pointOf, signInAt, subjectOf, textFieldAt } from './subjects.js';
import { tickWatch } from './toggles.js';

const BUTTONS = ['left', 'middle', 'right'] as const;
/** In CSS pixels: no hand keeps quite still. */
const WOBBLE = 8;
const DOUBLE_CLICK_MS = 400;
const TALLEST_SLIDER = 60;
const WIDEST_WIDGET = 200;

interface Press {
  gesture: Gesture;
  actor: Element;
  point: CssPoint;
  at: number;
  down: boolean;
  lifted?: Lifted;
  landed?: boolean;
}

let press: Press | undefined;

const pressed = (): Press | undefined => (press && latest()?.gesture === press.gesture ? press : undefined);

function isOnScrollbar(event: MouseEvent, hit: Element): boolean {
  const scrolls = hit.scrollHeight > hit.clientHeight || hit.scrollWidth > hit.clientWidth;
  const inside = is(hit, 'html') ? { x: event.clientX, y: event.clientY } : { x: event.offsetX, y: event.offsetY };
  return scrolls && hit.clientWidth > 0 && (inside.x > hit.clientWidth || inside.y > hit.clientHeight);
}

/** A step that named a large blank part would press its middle, where a control may be. Any plain words do as well. */
function standInFor(actor: Element): Element {
  if (roleOf(actor) !== 'text' || !actor.querySelector(CONTROL_SELECTOR) || boxOf(actor).height < 100) return actor;
  const isFree = (heading: Element): boolean => {
    const { x, y, width, height } = boxOf(heading);
    const hit = hitAt({ x: x + width / 2, y: y + height / 2 });
    return hit !== undefined && isWithin(hit, heading) && !heading.querySelector(CONTROL_SELECTOR);
  };
  const headings = [...actor.ownerDocument.querySelectorAll('h1, h2, h3')];
  return headings.find((heading) => !heading.closest(CONTROL_SELECTOR) && isFree(heading)) ?? actor;
}

function sliderWatch(hit: Element): ((gesture: Gesture) => void) | undefined {
  const track = lineageOf(hit, 4).findLast((at) => boxOf(at).height < TALLEST_SLIDER);
  const found = track?.matches('[role=slider]') ? [track] : [...(track?.querySelectorAll('[role=slider]') ?? [])];
  if (found.length === 0 || found.length > 2) return undefined;
  const thumbs = found.map((thumb) => ({ thumb, before: valueIn(thumb) ?? '', subject: subjectOf(thumb, 'text') }));
  return (gesture) => {
    for (const { thumb, before, subject } of thumbs) {
      const value = valueIn(thumb) ?? before;
      if (value !== before) turnInto(gesture, { kind: 'text', value, before }, { subject });
    }
  };
}

/** How the element and those around it are marked, which is all that selecting a row may change. */
function marksOf(element: Element): string {
  const lasting = (name: string): boolean => !/hover|focus|active|ripple/i.test(name);
  return lineageOf(element, 4)
    .map((at) =>
      at.matches('body, html') ? [] : [...at.classList, at.ariaSelected ?? '', at.ariaCurrent ?? ''].filter(lasting),
    )
    .join();
}

function beginPress(event: PointerEvent, hit: Element): Press {
  const field = textFieldAt(hit);
  const actor = field ?? standInFor(actorAt(hit));
  const role = roleOf(actor);
  const opener = latest()?.element;
  const hovers = field ? [] : hoversBefore(actor, opener);
  const toggle = tickWatch(actor);
  const takesValue = field !== undefined || is(actor, 'select');
  const subject = takesValue ? touch(actor) : toggle ? subjectOf(actor, 'toggle') : subjectBeforeHover(actor);
  const wasOpen = openList();
  conclude();
  if (!field && isControlRole(role)) tellSelectedPhrase();
  const scrolledTo = takeScrolledTo(actor);
  if (scrolledTo) tell({ kind: 'scroll', to: scrolledTo }, { list: wasOpen?.id });
  for (const hovered of hovers) tell({ kind: 'hover' }, { subject: subjectOf(hovered) });
  const list = listAround(hit, actor, subject);
  const choice = list && list === wasOpen && !field ? choiceWatch(list, hit) : undefined;
  const watches = [toggle, choice, field ? undefined : sliderWatch(hit), selectionWatch(actor, opener), settleDrag];
  const isWorked = (isControlRole(role) || role === 'clickable') && !takesValue && !toggle && !isDisabled(actor);
  const marks = marksOf(actor);
  // Leaving a field stirs the page too, and so does any press in some apps.
  const mayBeWidget =
    !takesValue && role !== 'heading' && boxOf(actor).width < WIDEST_WIDGET && !fieldKindOf(activeElement() ?? actor);
  const option = (list && choice && isDeclared(list)) || undefined;
  const button = BUTTONS[event.button] ?? 'left';
  const gesture = begin(
    role === 'canvas'
      ? { kind: 'missed', task: `Work the drawing in the ${mention(actor)}` }
      : { kind: 'click', button, modifiers: modifiersOf(event), option },
    { subject, signIn: signInAt(actor), list: (isControlRole(role) ? list : (wasOpen ?? list))?.id },
    {
      element: actor,
      refine: (taken) => {
        for (const watch of watches) watch?.(taken);
      },
      matters: (stirred) =>
        (stirred && mayBeWidget && gesture.kind === 'click') ||
        (isWorked && button !== 'right' && gesture.kind === 'click') ||
        (gesture.kind === 'drag' && hasMoved()) ||
        (!takesValue && (!isLive(actor) || marksOf(actor) !== marks)),
    },
  );
  const box = boxOf(actor);
  const hasMoved = (): boolean => distance(box, boxOf(actor)) > WOBBLE;
  return { gesture, actor, point: pointOf(event), at: performance.now(), down: true };
}

/** A list may put its items in their new order only after the drop. */
function settleDrag(gesture: Gesture): void {
  if (gesture.kind !== 'drag' || !press?.lifted || press.down || press.landed) return;
  const other = displacedBy(press.lifted);
  if (other) gesture.to = subjectOf(captionIn(other));
  press.landed = other !== undefined;
}

function release(event: MouseEvent): void {
  const held = pressed();
  if (!held?.down) return;
  held.down = false;
  const { gesture, actor, lifted, point } = held;
  const end = pointOf(event);
  const hit = hitOf(event);
  const stayed = distance(point, end) <= WOBBLE * 3 && hit !== undefined && isWithin(hit, actor);
  const selects = fieldKindOf(actor) !== undefined && fieldKindOf(actor) !== 'toggle';
  if (lifted && gesture.kind === 'click' && !selects && (!stayed || event.type === 'drop')) {
    const owner = event.view?.document ?? document;
    const to: Subject | undefined = dropTargetAt(lifted, { x: event.clientX, y: event.clientY }, owner);
    turnInto(gesture, { kind: 'drag', to, by: { x: Math.round(end.x - point.x), y: Math.round(end.y - point.y) } });
  }
  held.point = end;
  retell(gesture);
  noteRelease();
}

onInput(['pointerdown'], (event) => {
  const hit = hitOf(event);
  if (!hit || event.button > 2 || isOnScrollbar(event, hit)) return;
  const last = pressed();
  const isSecond =
    last && performance.now() - last.at < DOUBLE_CLICK_MS && distance(last.point, pointOf(event)) <= WOBBLE;
  if (
    last &&
    isSecond &&
    last.gesture.kind === 'click' &&
    !last.gesture.double &&
    event.button === 0 &&
    (isWithin(hit, last.actor) || !isLive(last.actor))
  ) {
    last.gesture.double = roleOf(last.actor) !== 'link';
    last.down = true;
  } else press = beginPress(event, hit);
});

onInput(['pointerup', 'drop'], release);

onInput(['pointermove', 'dragstart'], (event) => {
  const held = pressed();
  const isAway = !held || event.type === 'dragstart' || distance(held.point, pointOf(event)) > WOBBLE / 2;
  if (!isAway) return;
  if (held?.down) held.lifted ??= lift(held.actor);
  else noteMovingOn();
});

// A drag that ends on nothing has no `drop`.
onInput(['dragend'], (event) => {
  const held = pressed();
  if (held?.down && held.lifted) {
    release(event);
    if (held.gesture.kind === 'click') turnInto(held.gesture, { kind: 'drag', by: { x: 0, y: 0 } });
  }
  review();
});

// A frame that is new has to be met before it is pressed.
onInput(['pointerover'], (event) => {
  const hit = hitOf(event);
  const scope = hit && innerScopeOf(hit);
  if (scope) meetScope(scope);
});
