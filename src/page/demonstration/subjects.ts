import { mapPoint } from '../../base/geometry.js';
import { trust } from '../auth/trust.js';
import { fieldFor } from '../dom/fields.js';
import { drawingAreaOf } from '../dom/hidden-input.js';
import { deepenHit, documentMapping } from '../dom/layout.js';
import { controlAround, roleOf } from '../dom/roles.js';
import { is, isElement, isWithin, lineageOf, shadowOf } from '../dom/tree.js';
import type { Want } from '../protocol/core.js';
import type { Gesture, Subject } from '../protocol/demonstration.js';
import { actorFor } from '../targets/by-text.js';
import { durableOf } from '../targets/durable.js';
import { describe, idOf } from '../targets/handles.js';
import { placedSelectors } from '../targets/selectors.js';
import { source, watching } from './outbox.js';

// From an event to the element that a step would name.

export function subjectOf(element: Element, want: Want = 'any'): Subject {
  const least = durableOf(element, { want, entered: watching()?.entered });
  // Plain words often show a second time, as a file's name does on its tab. A selector then breaks the tie.
  const isLoose = least?.role === 'text' && (least.within ?? least.selector ?? least.nth) === undefined;
  const selector = isLoose ? placedSelectors(element).find((each) => !each.startsWith('#')) : undefined;
  const durable = least && selector ? { ...least, selector } : least;
  return { key: `${source}:${idOf(element)}`, found: describe(element), durable };
}

export function pointOf({ clientX, clientY, view }: MouseEvent): ReturnType<typeof mapPoint<'css', 'css'>> {
  return mapPoint(documentMapping(view?.document ?? document), { x: clientX, y: clientY });
}

/** The innermost element of an event, in a closed shadow root too. */
export function hitOf(event: MouseEvent): Element | undefined {
  const [first] = event.composedPath() as Node[];
  if (!first || !isElement(first)) return undefined;
  return shadowOf(first) ? deepenHit(first, pointOf(event)) : first;
}

/** The field that a press here gives the keyboard to. */
export function textFieldAt(hit: Element): Element | undefined {
  const field = fieldFor(hit, 'text');
  if (!field || field.matches('[role=slider]')) return undefined;
  const labels = lineageOf(hit, 6).some((at) => is(at, 'label') && at.control === field);
  return labels || isWithin(hit, drawingAreaOf(field) ?? field) ? field : undefined;
}

/** What a press here works. An icon stands for what is clickable around it. */
export function actorAt(hit: Element): Element {
  const control = controlAround(hit);
  if (control && is(control, 'option')) return control.closest('select') ?? control;
  const actor = actorFor(hit.closest('svg') && !control && roleOf(hit) === 'text' ? iconAround(hit) : hit);
  if (roleOf(actor) !== 'text' || actor.textContent?.trim()) return actor;
  return lineageOf(actor, 4).find((at) => roleOf(at) === 'clickable') ?? actor;
}

function iconAround(part: Element): Element {
  const drawing = part.closest('svg') as Element;
  return drawing.getBoundingClientRect().height < 64 ? drawing : part;
}

export function signInAt(element: Element): Gesture['signIn'] {
  if (!element.matches('input, button, a, [role=button]')) return undefined;
  const { form } = trust.signIn({});
  const part = form && (['user', 'password', 'code', 'submit'] as const).find((at) => form[at]?.node === idOf(element));
  if (!form || !part) return undefined;
  return { stage: form.password ? 'password' : form.code ? 'code' : 'user', user: part === 'user' };
}
