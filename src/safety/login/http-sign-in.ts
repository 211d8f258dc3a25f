import { tolerate } from '../../base/errors.js';
import type { Act } from '../../engine/actions/act.js';
import { clickInPrompt } from '../../engine/actions/answer-prompt.js';
import { plainKey, selectAllKey } from '../../engine/actions/controls/text-entry.js';
import { goTo } from '../../engine/actions/navigation.js';
import { type Proof, perform } from '../../engine/actions/perform.js';
import type { StepResult } from '../../engine/actions/step.js';
import type { Call } from '../../engine/call.js';
import type { Capabilities, HttpLogin } from '../../engine/capabilities.js';
import { type BrowserPrompt, promptError } from '../../engine/prompts.js';
import { openPrompt } from '../../engine/session/prompts.js';
import type { Tab } from '../../engine/session/tab.js';
import { noteSignIn } from '../policy/accounts.js';
import { requireOrigin } from '../secrets/origins.js';
import {
  type AccountQuery,
  type Credentials,
  credentialsFor,
  refuseIfRejected,
  rejectionOf,
  textFor,
} from './credentials.js';

// HTTP authentication, for which the browser asks in a prompt of its own and the page has no form.

const FOCUS_MS = 1500;

export type WithDebugger = <T>(use: (capabilities: Capabilities) => Promise<T>) => Promise<T>;

/** The browser's prompt for a user name and password, if the tab shows one. */
export async function loginPrompt(tab: Tab, { deadline }: Call): Promise<BrowserPrompt | undefined> {
  const state = await tab.top.call('state', undefined, deadline).catch(tolerate('restricted_page', 'document_gone'));
  const prompt = await openPrompt(tab, deadline, !state || state.loadError !== undefined);
  return prompt?.type === 'login' ? prompt : undefined;
}

/** Each text goes out only while the tree shows the same origin's prompt, with the keyboard in that field. */
async function typeInPrompt(act: Act, prompt: BrowserPrompt, { username, password }: HttpLogin): Promise<StepResult> {
  const permit = await act.input.permit({ input: 'dialog', answer: { accept: true }, prompt });
  await permit.withDevice(async (device) => {
    const enter = async (field: 'user' | 'password', text: string): Promise<void> => {
      const requireFocus = async (): Promise<void> => {
        const focused = await act.deadline.within(FOCUS_MS).poll(async () => {
          const now = await openPrompt(act.tab, act.deadline, true);
          return now?.message === prompt.message && now.fields?.[field].focused;
        });
        if (!focused) throw promptError(prompt, 'The prompt did not keep the keyboard, so no more was typed.');
      };
      await clickInPrompt(act, device, prompt, ({ fields }) => fields?.[field]);
      await requireFocus();
      await device.press(selectAllKey());
      if (text === '') await device.press(plainKey('Backspace'));
      else await device.type(text, { secret: true, betweenBursts: requireFocus });
    };
    await enter('user', username);
    await enter('password', password);
    await device.press(plainKey('Enter'));
  });
  act.input.answeredDialog = { type: 'login', message: prompt.message, accepted: true };
  const { challenged } = act.tab.state;
  return challenged ? { navigation: { mustHappen: true, to: challenged, arrivedInPlace: () => false } } : {};
}

/** Sends the password once, and only to the origin that the browser says is asking. */
export async function signInByPrompt(
  call: Call,
  tab: Tab,
  prompt: BrowserPrompt,
  query: AccountQuery,
  withDebugger: WithDebugger,
): Promise<{ credentials: Credentials; proof: Proof }> {
  const origin = new URL(prompt.message).origin;
  const credentials = credentialsFor(query, [origin]);
  requireOrigin(credentials.password, origin);
  refuseIfRejected(credentials, query);
  const password = await textFor(credentials.password, origin, call.deadline);
  const login = { origin, username: credentials.user ?? '', password };
  const address = new URL(tab.state.challenged ?? origin);
  let promptedAgain = false;
  const send = (step: (act: Act) => Promise<StepResult>): Promise<Proof> =>
    perform(call, {}, step, (outcome) => {
      const status = outcome.newDocument ? outcome.state?.status : undefined;
      promptedAgain = status === 401 || (outcome.prompt?.type === 'login' && outcome.prompt.message === prompt.message);
    });
  const sending = prompt.fields
    ? send((act) => typeInPrompt(act, prompt, login))
    : withDebugger((capabilities) => capabilities.withHttpLogin(login, () => send((act) => goTo(act, address, false))));
  const proof = await sending.catch((error: unknown) => (promptedAgain ? undefined : Promise.reject(error)));
  if (!proof || promptedAgain) {
    await credentials.setRejected(true);
    throw rejectionOf('user name or password');
  }
  if (credentials.rejected) await credentials.setRejected(false);
  noteSignIn(call.session, [origin]);
  return { credentials, proof };
}
