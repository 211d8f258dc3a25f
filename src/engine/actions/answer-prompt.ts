import { tolerate } from '../../base/errors.js';
import { distance } from '../../base/geometry.js';
import type { DialogAnswer, InputDevice } from '../ports.js';
import { type BrowserPrompt, type PromptControl, promptError } from '../prompts.js';
import { openPrompt } from '../session/prompts.js';
import type { Act } from './act.js';
import type { Permit } from './gate.js';
import type { StepResult } from './step.js';

/** Chrome's prompts ignore input for one double-click interval after they appear. */
const IGNORING_MS = 600;
const CLOSING_MS = 3000;
/** The print preview ignores keys, and has no buttons, until it has loaded. */
const KEY_AGAIN_MS = 1000;
const LOADING_MS = 10_000;
const ANSWERING_MS = 15_000;
const MOST_DRIFT = 4;
const TO_PERSON = 'Call `handoff`, so that the person can answer it.';

const isSame = (a: BrowserPrompt, b: BrowserPrompt | undefined): boolean =>
  a.type === b?.type && (a.message === b.message || a.presumed !== b.presumed);

/** The prompt with its controls: from the accessibility tree, or else for a permission from its pixels. */
async function readControls({ tab, session, deadline }: Act): Promise<BrowserPrompt | undefined> {
  const prompt = await openPrompt(tab, deadline, true);
  if (prompt?.type !== 'permission' || prompt.accept) return prompt;
  return { ...prompt, accept: await session.vision.findAllowButton(tab, deadline) };
}

/** Clicks one of a prompt's controls, once it has been seen a second time under the pointer. */
export async function clickInPrompt(
  act: Act,
  device: InputDevice,
  prompt: BrowserPrompt,
  pick: (prompt: BrowserPrompt) => PromptControl | undefined,
): Promise<void> {
  const control = pick(prompt);
  if (control) await device.moveToScreen?.(control.point);
  await act.deadline.pause(IGNORING_MS);
  const now = await readControls(act);
  const again = now?.type === prompt.type && now.message === prompt.message ? pick(now) : undefined;
  if (!control || again?.name !== control.name || distance(again.point, control.point) > MOST_DRIFT)
    throw promptError(prompt, 'The prompt changed or closed, so it was not answered.', 'Call it again.');
  await device.click({ button: 'left', count: 1, modifiers: [] });
}

function refuseUnsafe(prompt: BrowserPrompt, { accept, text }: DialogAnswer): void {
  if (!accept) return;
  if (prompt.type === 'login') throw promptError(prompt, 'The prompt wants a password.');
  if (prompt.type === 'file' && !prompt.saves)
    throw promptError(prompt, 'The panel may give the page whatever is selected in it, so it was left open.');
  if (text !== undefined) throw promptError(prompt, 'The prompt takes no text.', 'Answer it without text=.');
}

async function hasGone(act: Act, prompt: BrowserPrompt, withinMs: number): Promise<boolean> {
  const { tab, deadline } = act;
  return (await deadline.within(withinMs).poll(async () => !isSame(prompt, await openPrompt(tab, deadline)))) === true;
}

/** Gives the name of the button that it clicked, if any. */
async function answerByDevice(
  act: Act,
  permit: Permit,
  known: BrowserPrompt,
  accept: boolean,
): Promise<string | undefined> {
  const pick = (each: BrowserPrompt): PromptControl | undefined => (accept ? each.accept : each.dismiss);
  const prompt = (accept && !known.accept && (await readControls(act))) || known;
  if (prompt.type !== known.type) throw promptError(prompt, 'Another prompt has opened, so none was answered.');
  if (pick(prompt)) {
    await permit.withDevice((device) => clickInPrompt(act, device, prompt, pick));
    return pick(prompt)?.name;
  }
  if (accept && prompt.type === 'permission')
    throw promptError(prompt, 'The buttons of the prompt cannot be read.', TO_PERSON);
  const press = (): Promise<void> => permit.withDevice((device) => device.answerDialog(prompt, { accept }));
  // Enter is never repeated, as it could print twice.
  if (accept || prompt.type !== 'print') await press();
  else await act.deadline.within(LOADING_MS).poll(() => press().then(() => hasGone(act, prompt, KEY_AGAIN_MS)));
  return undefined;
}

/** Answers a prompt of the browser's, and waits for it to go. */
export async function answerPrompt(act: Act, prompt: BrowserPrompt, answer: DialogAnswer): Promise<StepResult> {
  const { tab, session } = act;
  const { accept } = answer;
  refuseUnsafe(prompt, answer);
  const command = session.driver.prompts?.commandFor(tab.id, prompt, accept);
  if (!command && !session.driver.input.can.realPointer) {
    const hint =
      prompt.type === 'print' || prompt.type === 'login' ? `Leave it with \`goto\`. ${TO_PERSON}` : TO_PERSON;
    throw promptError(prompt, 'Only native mode can give that answer to this prompt.', hint);
  }
  const permit = await act.input.permit({ input: 'dialog', answer, prompt });
  act.allowMore(ANSWERING_MS);
  // What the page does with the answer is this action's effect.
  if (!tab.dialog && !tab.state.challenged)
    await act
      .ask({ frame: tab.top }, 'startObserving', { leaving: false })
      .catch(tolerate('restricted_page', 'document_gone'));
  let button: string | undefined;
  if (command) await permit.byCommand(() => command(act.deadline), 'device');
  else button = await answerByDevice(act, permit, prompt, accept);
  tab.state.challenged = undefined;
  if (!tab.channel.sees.dialogs) Object.assign(tab, { dialog: undefined, unresponsive: false });
  // "Save as PDF" keeps the preview open behind its file panel, which is then the prompt that is open.
  if (!(await hasGone(act, prompt, accept && prompt.type === 'print' ? LOADING_MS : CLOSING_MS)))
    throw promptError(prompt, 'The prompt did not close.', `Try again. ${TO_PERSON}`);
  tab.printedAt = undefined;
  // The preview closes once its PDF has been written.
  if (accept && prompt.saves && tab.dialog) await act.deadline.within(CLOSING_MS).poll(() => !tab.dialog);
  act.input.answeredDialog = { type: prompt.type, message: prompt.message, accepted: accept, button };
  if (!command || prompt.type !== 'permission') return {};
  const verdict = accept ? 'granted' : 'denied';
  return { warnings: [`The permission is now ${verdict}, but the page has not been told. Repeat what asked for it.`] };
}
