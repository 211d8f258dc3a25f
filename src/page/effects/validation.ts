import { rawValueOf } from '../dom/fields.js';
import { isRendered } from '../dom/layout.js';
import { onEvent, onScope } from '../dom/scopes.js';
import { quote, tidy } from '../dom/text.js';
import { activeElement, is, isLive, lineageOf } from '../dom/tree.js';
import { mention } from '../targets/handles.js';

// Tells whether validation, the browser's or the page's own, stopped the form that an action tried to send.

const FLAGGED = '[aria-invalid=true]';

interface Attempt {
  form: HTMLFormElement;
  values: string;
  flaggedBefore: Set<Element>;
}

let attempt: Attempt | undefined;
/** The first field that failed a check of the browser's. A script's own `checkValidity` counts too. */
let rejected: HTMLInputElement | undefined;
let clicked = false;

export function forgetValidation(): void {
  attempt = undefined;
  rejected = undefined;
  clicked = false;
}

/** Sites clear passwords when they refuse a form, so those do not count. */
function valuesIn(form: HTMLFormElement): string {
  const fields = Element.prototype.querySelectorAll.call(form, 'input:not([type=password], [type=hidden]), textarea');
  return JSON.stringify([...fields].map((field) => rawValueOf(field)));
}

function flaggedIn(form: HTMLFormElement): Element[] {
  return [...Element.prototype.querySelectorAll.call(form, FLAGGED)];
}

function noteAttempt(form: HTMLFormElement | null): void {
  if (form && attempt?.form !== form)
    attempt = { form, values: valuesIn(form), flaggedBefore: new Set(flaggedIn(form)) };
}

function complaintAbout(field: Element): string {
  const ids = `${field.getAttribute('aria-errormessage') ?? ''} ${field.getAttribute('aria-describedby') ?? ''}`;
  const root = field.getRootNode() as Document;
  const text = tidy(ids.replace(/\S+/g, (id) => root.getElementById(id)?.textContent ?? ''));
  return text ? `${mention(field)}: ${quote(text.slice(0, 200))}` : mention(field);
}

/** A form was to be sent, and is still there as it was. */
export function isSubmitting(): boolean {
  return attempt !== undefined && isLive(attempt.form) && valuesIn(attempt.form) === attempt.values;
}

/** The field that kept the form from going, in words. `reacted` says that the page has visibly done something. */
export function validationFailure(reacted: boolean): string | undefined {
  // The browser moves the focus to a field that it complains of.
  if (rejected && (rejected.form === attempt?.form || (clicked && activeElement() === rejected)))
    return `${mention(rejected)}: ${quote(rejected.validationMessage)}`;
  // A form that was cleared after it went may well flag its empty fields.
  if (!attempt || !isSubmitting()) return undefined;
  const { form, flaggedBefore } = attempt;
  // An old flag may stay up while the form is on its way.
  const field = flaggedIn(form).find(
    (each) => isRendered(each) && (!flaggedBefore.has(each) || !reacted || rawValueOf(each) === ''),
  );
  return field && complaintAbout(field);
}

onEvent(['click'], (event) => {
  if (!event.isTrusted) return;
  const button = lineageOf(event.composedPath()[0] as Element).find((at) =>
    at.matches('button, input, [role=button]'),
  ) as HTMLButtonElement | undefined;
  clicked ||= button !== undefined && !is(button, 'input');
  if (button && /^(submit|image)$/.test(button.type) && !button.formNoValidate) noteAttempt(button.form);
});
onEvent(['keydown'], (event) => {
  const field = event.composedPath()[0] as Element;
  if (event.key === 'Enter' && is(field, 'input') && !field.hasAttribute('aria-expanded')) noteAttempt(field.form);
});
onScope((scope) => {
  const note = ({ target }: Event): void => {
    rejected ??= target as HTMLInputElement;
  };
  scope.addEventListener('invalid', note, { capture: true, passive: true });
});
