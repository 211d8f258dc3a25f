import { plainWords } from '../../base/words.js';
import { boxesSharingValue, fieldKindOf, isSecret } from '../dom/fields.js';
import { boxOf, clipsAll, isRendered } from '../dom/layout.js';
import { nameOf, roleOf } from '../dom/roles.js';
import { is, isWithin, lineageOf, queryAll, type Scope } from '../dom/tree.js';
import type { SignInPart } from '../protocol/trust.js';
import { findBackdrop, isBehind } from '../structure/modal.js';
import * as words from './sign-in-words.js';

export type Candidate = Partial<Record<SignInPart | 'submit', Element>> & { score: number };

interface Field {
  element: HTMLInputElement;
  naming: string;
  kind: 'password' | 'text' | 'code' | 'other';
}

interface Button {
  element: Element;
  label: string;
}

const BUTTONS = 'button, input[type=submit], input[type=button], input[type=image], [role=button], a';
const MOST_CONTROLS = 2000;

/** What a person can see. Decoys for password managers and robots are laid out, but clear, tiny or off the page. */
export function isInView(element: Element): boolean {
  if (!isRendered(element, { opaque: true })) return false;
  const { x, y, width, height } = boxOf(element);
  if (width < 5 || height < 5 || x + width + scrollX <= 0 || y + height + scrollY <= 0) return false;
  return !lineageOf(element).some(
    (box) => !is(box, 'body') && !is(box, 'html') && clipsAll(boxOf(box), getComputedStyle(box)),
  );
}

function fieldOf(element: HTMLInputElement, pageText: string): Field {
  const { name, id, autocomplete, placeholder, type } = element;
  const naming = plainWords([name, id, autocomplete, placeholder, nameOf(element, 'textbox')].join(' '));
  const asksForCode =
    words.CODE.test(naming) ||
    (words.SECOND_FACTOR.test(pageText) && words.MAYBE_CODE.test(naming)) ||
    (type !== 'password' && boxesSharingValue(element).length >= 6);
  const masked =
    type === 'password' ||
    (isSecret(element) &&
      (/password/.test(autocomplete) ||
        getComputedStyle(element).getPropertyValue('-webkit-text-security') !== 'none'));
  const kindOf = (): Field['kind'] => {
    // "Passcode" on a masked field is a password, whatever else the page mentions.
    if (asksForCode && !words.NOT_CODE.test(naming) && (!masked || words.CODE.test(naming))) return 'code';
    if (masked) return words.NOT_PASSWORD.test(naming) ? 'other' : 'password';
    return type === 'search' || words.NOT_USER.test(naming) ? 'other' : 'text';
  };
  return { element, naming, kind: kindOf() };
}

function userScore({ element, naming }: Field): number {
  return (
    (/username/.test(element.autocomplete) ? 4 : 0) +
    (words.USER.test(naming) || element.type === 'email' ? 2 : 0) -
    (words.ORGANISATION.test(naming) ? 3 : 0)
  );
}

function submitScore({ element, label }: Button): number {
  if (words.ASIDE.test(label)) return 0;
  const submits = (element as HTMLButtonElement).type === 'submit' && (element as HTMLButtonElement).form !== null;
  const worded = words.SIGN_IN.test(label) ? 4 : words.GO_ON.test(label) ? 3 : 0;
  return is(element, 'a') ? worded / 2 : worded + (submits ? 2.5 : words.SIGN_UP.test(label) ? 1 : 0);
}

/** The last of the best. */
function best<T>(items: T[], scoreOf: (item: T) => number): T | undefined {
  return items.toSorted((a, b) => scoreOf(a) - scoreOf(b)).at(-1);
}

const formOf = (element: Element): Element | undefined =>
  (element as HTMLInputElement).form ?? lineageOf(element).find((box) => is(box, 'form'));

/** The fields and the button that go with a field: those in the smallest box round it that makes a whole form. */
function groupOf(anchor: Field, allFields: Field[], allButtons: Button[]): { fields: Field[]; submit?: Button } {
  const form = formOf(anchor.element);
  const inForm = <T extends { element: Element }>(items: T[]): T[] =>
    items.filter(({ element }) => formOf(element) === form);
  const [fields, buttons] = [inForm(allFields), inForm(allButtons).filter((button) => submitScore(button) > 0)];
  const wantsUser = anchor.kind === 'password' && fields.some(({ kind }) => kind === 'text');
  for (const box of lineageOf(anchor.element)) {
    const near = fields.filter(({ element }) => isWithin(element, box));
    const submit = best(buttons.filter(({ element }) => isWithin(element, box)).reverse(), submitScore);
    if (submit && (!wantsUser || near.some(({ kind }) => kind === 'text'))) return { fields: near, submit };
    if (is(box, 'dialog')) return { fields: near, submit };
  }
  return { fields, submit: best(buttons, submitScore) };
}

function candidateFor(anchor: Field, allFields: Field[], buttons: Button[], pageText: string): Candidate {
  const { fields, submit } = groupOf(anchor, allFields, buttons);
  const ofKind = (kind: Field['kind']): Field[] => fields.filter((field) => field.kind === kind);
  const label = submit?.label ?? '';
  const purpose = words.SIGN_IN.test(label) ? 3 : words.SIGN_UP.test(label) ? -20 : 0;
  const { element } = anchor;
  if (anchor.kind === 'code')
    return { code: element, submit: submit?.element, score: ofKind('password').length ? 0 : 3 };
  const texts = ofKind('text').filter((field) => !(field.element.readOnly && field.element.value));
  if (anchor.kind === 'text') {
    const leadsIn =
      purpose > 0 ||
      words.GO_ON_BY_MAIL.test(label) ||
      /username/.test(element.autocomplete) ||
      (words.GO_ON.test(label) && words.SIGN_IN.test(pageText));
    const fits =
      leadsIn && purpose >= 0 && userScore(anchor) > 0 && texts.length === 1 && ofKind('password').length === 0;
    return { user: element, submit: submit?.element, score: fits ? 1 + purpose / 10 : 0 };
  }
  const above = texts.filter((field) => boxOf(field.element).y < boxOf(element).y + boxOf(element).height);
  const evidence =
    (/current-password/.test(element.autocomplete) ? 2 : /new-password/.test(element.autocomplete) ? -7 : 0) -
    (ofKind('password').length > 1 ? 20 : 0) -
    (texts.length > 3 ? 6 : 0);
  return {
    user: best(above, userScore)?.element,
    password: element,
    code: ofKind('code')[0]?.element,
    submit: submit?.element,
    score: 6 + purpose + evidence,
  };
}

/** The likeliest sign-in step on the page. A sign-up or a change of password is none. */
export function findSignInForm(scopes: (Scope | Element)[], pageText: string): Candidate | undefined {
  const backdrop = findBackdrop();
  const usable = (selector: string): Element[] =>
    queryAll(selector, scopes)
      .slice(0, MOST_CONTROLS)
      .filter((element) => isInView(element) && !isBehind(element, backdrop));
  const fields = (usable('input:enabled') as HTMLInputElement[])
    .filter((element) => fieldKindOf(element) === 'line')
    .map((element) => fieldOf(element, pageText));
  const anchors = fields.filter((field) => field.kind !== 'other' && (field.kind !== 'text' || userScore(field) > 0));
  if (anchors.length === 0) return undefined;
  const buttons = usable(BUTTONS).map((element) => ({ element, label: plainWords(nameOf(element, roleOf(element))) }));
  const candidates = anchors.slice(0, 20).map((anchor) => candidateFor(anchor, fields, buttons, pageText));
  return best(candidates.filter(({ score }) => score > 0).reverse(), ({ score }) => score);
}
