import { plainWords } from '../../base/words.js';
import { fieldKindOf } from '../dom/fields.js';
import { boxOf, clipsAll, isRendered } from '../dom/layout.js';
import { nameOf, roleOf } from '../dom/roles.js';
import { textOf } from '../dom/text.js';
import { is, isWithin, lineageOf, queryAll, type Scope } from '../dom/tree.js';
import type { SignInPart } from '../protocol/trust.js';
import { findBackdrop, isBehind } from '../structure/modal.js';
import { type Field, fieldOf, isNeeded, userScore, withStoredNames } from './sign-in-fields.js';
import * as words from './sign-in-words.js';

export type Candidate = Partial<Record<SignInPart | 'submit', Element>> & {
  score: number;
  /** Its other fields that the account has a value for, or that it needs. */
  further: Field[];
};

export interface PageContext {
  /** The title and the text, as plain words. */
  text: string;
  offersSignOut: boolean;
  /** The names of the account's further fields. */
  stored: string[];
}

interface Button {
  element: Element;
  label: string;
}

interface Group {
  box: Element;
  fields: Field[];
  submit?: Button;
}

const BUTTONS = 'button, input[type=submit], input[type=button], input[type=image], [role=button], a';
const PLAIN_BUTTONS = ':is(div, span):is([onclick], [class*=btn i], [class*=button i])';
const HEADINGS = 'h1, h2, h3, h4, legend, [role=heading]';
const MOST_CONTROLS = 2000;
/** A page with less text than this is about its one form. */
const SHORT_PAGE = 600;

/** What a person can see. Decoys for password managers and robots are laid out, but clear, tiny or off the page. */
export function isInView(element: Element): boolean {
  if (!isRendered(element, { opaque: true })) return false;
  const { x, y, width, height } = boxOf(element);
  if (width < 5 || height < 5 || x + width + scrollX <= 0 || y + height + scrollY <= 0) return false;
  return !lineageOf(element).some(
    (box) => !is(box, 'body') && !is(box, 'html') && clipsAll(boxOf(box), getComputedStyle(box)),
  );
}

const isAbove = (one: Element, other: Element): boolean => boxOf(one).y < boxOf(other).y + boxOf(other).height;

function submitScore({ element, label }: Button, anchor: Element): number {
  const { type, form } = element as HTMLInputElement;
  const submits = (type === 'submit' || type === 'image') && Boolean(form);
  // "Sign in with LDAP" is the form's button if it has no other.
  if (words.ASIDE.test(label))
    return words.SIGN_IN.test(label) && (submits || /\b(your|my|an) account/.test(label)) ? 0.4 : 0;
  const worded = words.SIGN_IN.test(label) ? 4 : words.GO_ON.test(label) ? 3 : words.SIGN_UP.test(label) ? 1 : 0;
  const isBefore = !isAbove(anchor, element);
  if (is(element, 'a')) {
    const leaves = /^https?:/.test(element.href) && !element.getAttribute('href')?.startsWith('#');
    return worded === 1 ? 0 : worded / (leaves || isBefore ? 8 : 2);
  }
  // A button with no words is more often the eye that shows the password.
  if (submits) return worded + (label ? 5 : 2.5);
  const isLastResort = label !== '' && element.matches('button, input') && !form;
  return isBefore ? worded / 2 : worded || (isLastResort ? 0.3 : 0);
}

/** The last of the best. */
function best<T>(items: T[], scoreOf: (item: T) => number): T | undefined {
  return items.toSorted((a, b) => scoreOf(a) - scoreOf(b)).at(-1);
}

const formOf = (element: Element): Element | undefined =>
  (element as HTMLInputElement).form ?? lineageOf(element).find((box) => is(box, 'form'));

/** The fields and the button that go with a field: those in the smallest box round it that makes a whole form. */
function groupOf(anchor: Field, allFields: Field[], allButtons: Button[]): Group {
  const form = formOf(anchor.element);
  const scoreOf = (button: Button): number => submitScore(button, anchor.element);
  const inForm = <T extends { element: Element }>(items: T[]): T[] =>
    items.filter(({ element }) => formOf(element) === form);
  const [fields, buttons] = [inForm(allFields), inForm(allButtons).filter((button) => scoreOf(button) > 0)];
  const wantsUser = anchor.kind === 'password' && fields.some(({ kind }) => kind === 'text');
  const lineage = lineageOf(anchor.element);
  const groupIn = (box: Element): Group => {
    const near = buttons.filter(({ element }) => isWithin(element, box));
    // Of buttons whose words are unknown, none is picked by chance.
    const known = near.length > 1 ? near.filter((button) => scoreOf(button) > 0.3) : near;
    return {
      box,
      fields: fields.filter(({ element }) => isWithin(element, box)),
      submit: best(known.reverse(), scoreOf),
    };
  };
  const groups = lineage.slice(0, lineage.findIndex((box) => is(box, 'dialog')) + 1 || undefined).map(groupIn);
  const isWhole = (group: Group): boolean =>
    group.submit !== undefined && (!wantsUser || group.fields.some(({ kind }) => kind === 'text'));
  const isWorded = ({ submit }: Group): boolean => submit !== undefined && submit.label !== '' && scoreOf(submit) >= 1;
  return (
    groups.find((group) => isWhole(group) && isWorded(group)) ??
    groups.find(isWhole) ?? { ...(groups.at(-1) as Group), box: form ?? lineage[1] ?? anchor.element }
  );
}

/** The heading that a form stands under. */
function headingOf({ box }: Group, anchor: Element): string {
  const isOver = (heading: Element): boolean => {
    const [own, field] = [boxOf(heading), boxOf(anchor)];
    return own.y < field.y && own.x < field.x + field.width && field.x < own.x + own.width && isRendered(heading);
  };
  const heading = lineageOf(box, 3)
    .map((each) =>
      [...each.querySelectorAll(HEADINGS)].findLast(
        (one) => isOver(one) && (!formOf(one) || formOf(one) === formOf(anchor)),
      ),
    )
    .find(Boolean);
  return heading ? plainWords(textOf(heading, 100)) : '';
}

/** Positive for signing in, and negative for anything else that a form with an address or a password is for. */
function purposeOf(group: Group, anchor: Element): number {
  const isOther = (text: string): boolean => words.SIGN_UP.test(text) || words.OTHER_PURPOSE.test(text);
  const label = group.submit?.label ?? '';
  if (words.SIGN_IN.test(label)) return 3;
  if (isOther(label)) return -20;
  const heading = headingOf(group, anchor);
  return words.SIGN_IN.test(heading) ? 2 : isOther(heading) ? -20 : 0;
}

/** Whether a form with no password is the first step of a sign-in. `login` is only called where one is expected. */
function leadsIn(group: Group, anchor: Field, purpose: number, page: PageContext): boolean {
  const { element, naming } = anchor;
  const texts = group.fields.filter(({ kind, stored }) => kind === 'text' && !stored);
  if (purpose < 0 || group.fields.some(({ kind }) => kind === 'password') || texts.length > (purpose > 0 ? 2 : 1))
    return false;
  const isNamed =
    userScore(anchor) > 0 || anchor.stored !== undefined || /@/.test(element.getAttribute('placeholder') ?? '');
  if (/username/.test(element.autocomplete) || (purpose > 0 && (isNamed || words.ORGANISATION.test(naming))))
    return true;
  const isElse =
    page.offersSignOut ||
    group.box.querySelector('textarea') ||
    element.closest('footer') ||
    words.MAILING.test(plainWords(textOf(group.box, 400)));
  if (isElse || !group.submit) return purpose > 0 && !isElse;
  const isShort = page.text.length < SHORT_PAGE;
  if (isNamed) return isShort || words.GO_ON.test(group.submit.label);
  // In a language that is not known here, a page with nothing but one field.
  return (
    purpose > 0 ||
    (isShort &&
      !words.GO_ON.test(group.submit.label) &&
      words.SIGN_IN.test(plainWords(`${location.href} ${document.title}`)))
  );
}

function candidateFor(anchor: Field, allFields: Field[], buttons: Button[], page: PageContext): Candidate {
  const group = groupOf(anchor, allFields, buttons);
  const { element } = anchor;
  const submit = group.submit?.element;
  const ofKind = (kind: Field['kind']): Field[] => group.fields.filter((field) => field.kind === kind);
  if (anchor.kind === 'code') return { code: element, submit, further: [], score: ofKind('password').length ? 0 : 3 };
  const purpose = purposeOf(group, element);
  const texts = ofKind('text').filter(
    (field) => !field.stored && !((field.element as HTMLInputElement).readOnly && field.element.value),
  );
  const isFirstStep = anchor.kind === 'text';
  const above = isFirstStep ? texts : texts.filter((field) => isAbove(field.element, element));
  const user = best(
    above.filter((field) => userScore(field) >= 0 || (!isFirstStep && above.length === 1 && userScore(field) > -5)),
    userScore,
  );
  const further = group.fields.filter(
    (field) =>
      field !== user &&
      (field.stored !== undefined ||
        (field.kind === 'password'
          ? field !== anchor
          : field.kind !== 'code' && isNeeded(field, above.includes(field)))),
  );
  if (isFirstStep)
    return {
      user: user?.element,
      submit,
      further,
      score: leadsIn(group, anchor, purpose, page) ? 1 + purpose / 10 : 0,
    };
  // A password beside a PIN is a sign-in if its button says so. Two of one name are a password and its repetition.
  const hasSecond = ofKind('password').length > 1;
  const isOwn =
    purpose === 3 &&
    /pass|kennwort/.test(anchor.naming) &&
    ofKind('password').filter(({ naming }) => /pass|kennwort/.test(naming)).length === 1;
  const evidence =
    (/current-password/.test(element.autocomplete) ? 2 : /new-password/.test(element.autocomplete) ? -7 : 0) -
    ((hasSecond && !isOwn) || words.NEW_PASSWORD.test(plainWords(anchor.label)) ? 20 : 0) -
    (texts.length > 3 ? 6 : 0);
  return {
    user: user?.element,
    password: element,
    code: ofKind('code')[0]?.element,
    submit,
    further,
    score: 6 + purpose + evidence,
  };
}

/** The likeliest sign-in step on the page. A sign-up or a change of password is none. */
export function findSignInForm(scopes: (Scope | Element)[], page: PageContext): Candidate | undefined {
  const backdrop = findBackdrop();
  const usable = (selector: string): Element[] =>
    queryAll(selector, scopes)
      .slice(0, MOST_CONTROLS)
      .filter((element) => isInView(element) && !isBehind(element, backdrop));
  const inputs = (usable('input:enabled, select:enabled') as Field['element'][]).filter((element) =>
    /^(line|select)$/.test(fieldKindOf(element) ?? ''),
  );
  const fields = withStoredNames(
    inputs.map((element) => fieldOf(element, page.text)),
    page.stored,
  );
  const rank = (field: Field): number => (field.kind === 'text' ? Number(userScore(field) > 0) : 2);
  const anchors = fields.filter(({ kind }) => kind !== 'other' && kind !== 'choice').sort((a, b) => rank(b) - rank(a));
  if (anchors.length === 0) return undefined;
  const plain = usable(PLAIN_BUTTONS).filter(
    (box) =>
      !box.querySelector(`${BUTTONS}, ${PLAIN_BUTTONS}, input`) && !box.closest(BUTTONS) && roleOf(box) === 'clickable',
  );
  const buttons = [...usable(BUTTONS), ...plain].map((element) => ({
    element,
    label: plainWords(nameOf(element, roleOf(element))),
  }));
  const candidates = anchors.slice(0, 20).map((anchor) => candidateFor(anchor, fields, buttons, page));
  return best(candidates.filter(({ score }) => score > 0).reverse(), ({ score }) => score);
}
