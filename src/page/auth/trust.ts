import { plainWords } from '../../base/words.js';
import { showsBusy } from '../dom/busy.js';
import { markSecret, rawValueOf } from '../dom/fields.js';
import { meetScope } from '../dom/scopes.js';
import { clip, textOf } from '../dom/text.js';
import { is, lineageOf, queryAll, scopesIn } from '../dom/tree.js';
import { pageState } from '../effects/state.js';
import type { NodeId } from '../protocol/core.js';
import type { SignInForm, SignInSelectors, SignInView, TrustApi } from '../protocol/trust.js';
import { describe, elementOf, idOf } from '../targets/handles.js';
import { select } from '../targets/search.js';
import { controlContextOf } from './control-context.js';
import { noteHumanChecks } from './human-check.js';
import { type Candidate, findSignInForm, isInView } from './sign-in-form.js';
import * as words from './sign-in-words.js';

const MOST_READ = 5000;
/** A step of a sign-in has little on it, unlike a signed-in page that mentions codes or failures. */
const MOST_STEP_CHARACTERS = 800;
const PARTS = ['user', 'password', 'code', 'submit'] as const;

function formOf(found: Candidate | undefined, selectors: SignInSelectors): SignInForm | undefined {
  const form: Partial<SignInForm> = {};
  for (const part of PARTS) {
    const selector = selectors[part];
    const element = selector === undefined ? found?.[part] : select(selector).find(isInView);
    if (element) form[part] = describe(element);
  }
  const named = PARTS.map((part) => form[part]?.node);
  const further = (found?.further ?? [])
    .filter(
      ({ element, stored }) => !named.includes(idOf(element)) && (stored !== undefined || selectors.user === undefined),
    )
    .map(({ element, label, naming, kind, stored }) => ({
      found: describe(element),
      label: label.replace(/[\s:*]+$/, '') || element.name || element.id,
      stored,
      needsPerson: kind === 'password' || words.PICTURED_CODE.test(naming),
    }));
  const field = form.password ?? form.code ?? form.user ?? further[0]?.found;
  return field && { ...form, further, origin: field.origin, score: found?.score ?? 1 };
}

export const trust: TrustApi = {
  lookForWall(): { foreignFrames: NodeId[] } {
    const { scopes, foreignFrames } = scopesIn();
    for (const scope of scopes) meetScope(scope);
    noteHumanChecks(scopes);
    return { foreignFrames: foreignFrames.filter(isInView).map(idOf) };
  },

  signIn({ stored = [], ...selectors }): SignInView {
    const { scopes, foreignFrames } = scopesIn();
    const text = document.body ? textOf(document.body, MOST_READ) : '';
    const plain = plainWords(text);
    const offersSignOut = queryAll('a, button, [role=menuitem]', scopes).some(({ textContent }) =>
      words.SIGN_OUT.test(plainWords(textContent?.trim().slice(0, 40) ?? '')),
    );
    const page = { text: `${plainWords(document.title)} ${plain}`, offersSignOut, stored };
    const form = formOf(findSignInForm(scopes, page), selectors);
    const isStep = form !== undefined || text.length < MOST_STEP_CHARACTERS;
    const complaint = text.split(/(?<=[.!?]) /).find((sentence) => words.COMPLAINT.test(plainWords(sentence)));
    const { ready, status } = pageState();
    return {
      form,
      complaint: isStep && complaint ? clip(complaint, 200) : undefined,
      asksPerson: isStep && words.ASKS_PERSON.test(plain) && !(form?.code && words.FROM_AN_APP.test(plain)),
      offersSignOut,
      busy:
        ready === 'loading' ||
        (text === '' && !form && foreignFrames.length === 0) ||
        (isStep && queryAll('body *', scopes).slice(0, 500).some(showsBusy)),
      status,
      foreignFrames: foreignFrames.filter(isInView).map(idOf),
    };
  },

  takeSecret(node): { text: string; origin: string } {
    const element = elementOf(node);
    markSecret(element);
    return { text: rawValueOf(element) ?? textOf(element, MOST_READ), origin: describe(element).origin };
  },

  linkOf(node): string | null {
    const link = lineageOf(elementOf(node)).find((element) => is(element, 'a'));
    return link && /^https?:$/.test(link.protocol) ? link.href : null;
  },

  controlContext: (node) => controlContextOf(elementOf(node)),

  // Chrome saves the text fields of each tab to restore them, and a password that the page reveals is one of those.
  keepUnsaved(node): void {
    const field = elementOf(node) as HTMLInputElement;
    const optOut = (): void => {
      if (field.type !== 'password' && field.autocomplete !== 'off') field.autocomplete = 'off';
    };
    optOut();
    new MutationObserver(optOut).observe(field, { attributeFilter: ['type'] });
  },
};
