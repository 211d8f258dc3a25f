import { plainWords } from '../../base/words.js';
import { boxesSharingValue, isSecret } from '../dom/fields.js';
import { captionOf } from '../dom/labels.js';
import { nameOf } from '../dom/roles.js';
import { is } from '../dom/tree.js';
import * as words from './sign-in-words.js';

export interface Field {
  element: HTMLInputElement | HTMLSelectElement;
  /** What a person reads beside it. */
  label: string;
  /** That, and what its markup says, as plain words. */
  naming: string;
  kind: 'password' | 'text' | 'code' | 'choice' | 'other';
  /** The name under which the account has a value for it. */
  stored?: string;
}

function kindOf(element: HTMLInputElement, label: string, naming: string, pageText: string): Field['kind'] {
  const { autocomplete, type } = element;
  const asksForCode =
    words.CODE.test(naming) ||
    (words.SECOND_FACTOR.test(pageText) && words.MAYBE_CODE.test(naming) && !words.ORGANISATION.test(naming)) ||
    (type !== 'password' && boxesSharingValue(element).length >= 6);
  const masked =
    type === 'password' ||
    (isSecret(element) &&
      (/password/.test(autocomplete) ||
        getComputedStyle(element).getPropertyValue('-webkit-text-security') !== 'none'));
  // "Passcode" on a masked field is a password, whatever else the page mentions.
  if (asksForCode && !words.NOT_CODE.test(naming) && (!masked || words.CODE.test(naming))) return 'code';
  if (!masked) return type === 'search' || words.NOT_USER.test(naming) ? 'other' : 'text';
  if (words.PASSWORD.test(naming)) return 'password';
  // Some banks mask the user name too.
  if (/\b(user ?(id|name)|(login|online|customer|member) (id|number))\b/.test(plainWords(label))) return 'text';
  return words.NOT_PASSWORD.test(naming) ? 'other' : 'password';
}

export function fieldOf(element: Field['element'], pageText: string): Field {
  const label = nameOf(element, 'textbox') || (captionOf(element)?.text ?? '');
  const { name, id, autocomplete } = element;
  const naming = plainWords([name, id, autocomplete, element.getAttribute('placeholder'), label].join(' '));
  return { element, label, naming, kind: is(element, 'select') ? 'choice' : kindOf(element, label, naming, pageText) };
}

/** Gives each stored name to the one field that has it as its whole label or name, or else as words of its label. */
export function withStoredNames(fields: Field[], names: string[]): Field[] {
  const open = fields.filter(({ kind }) => kind !== 'password');
  const owners = new Map<Field, string>();
  const tests = [
    ({ label, element }: Field, name: string): boolean =>
      [label, element.name, element.id].some((each) => plainWords(each) === name),
    // "Company email" is not the company.
    ({ label }: Field, name: string): boolean =>
      ` ${plainWords(label)} `.includes(` ${name} `) && !words.OWN_NAME.test(plainWords(label).replace(name, '')),
  ];
  for (const test of tests) {
    for (const name of names.filter((each) => ![...owners.values()].includes(each))) {
      const [only, ...others] = open.filter((field) => !owners.has(field) && test(field, plainWords(name)));
      if (only && others.length === 0) owners.set(only, name);
    }
  }
  return fields.map((field) =>
    owners.has(field)
      ? { ...field, stored: owners.get(field), kind: field.kind === 'choice' ? 'choice' : 'text' }
      : field,
  );
}

/** How likely a field is to take the user name. Its label counts for more than its markup. */
export function userScore({ element, label, naming }: Field): number {
  const said = plainWords(label);
  return (
    (/username/.test(element.autocomplete) ? 4 : 0) +
    (words.USER.test(naming) || element.type === 'email' ? 2 : 0) +
    (words.USER.test(said) ? 1 : 0) +
    (words.OWN_NAME.test(said || naming) ? 1 : 0) -
    (words.ORGANISATION.test(said || naming) && !words.OWN_NAME.test(said) ? 5 : 0) -
    (words.PICTURED_CODE.test(naming) ? 9 : 0)
  );
}

/** Whether the form cannot be sent with it empty. Above the password, a field is taken to be needed unless it says not. */
export function isNeeded({ element, label, naming, kind }: Field, isAbove: boolean): boolean {
  if (element.value !== '' || (element as HTMLInputElement).readOnly) return false;
  if (element.required || element.ariaRequired === 'true' || /\*\s*$/.test(label) || words.PICTURED_CODE.test(naming))
    return true;
  return isAbove && kind === 'text' && !words.OPTIONAL.test(naming);
}
