import { TsaaganError, tolerate } from '../../base/errors.js';
import type { Act } from '../../engine/actions/act.js';
import { fill } from '../../engine/actions/choosing.js';
import { type Proof, perform } from '../../engine/actions/perform.js';
import { click } from '../../engine/actions/pointing.js';
import { pressEnter, pressKeys, submitAfter } from '../../engine/actions/pressing.js';
import { combined, type StepResult } from '../../engine/actions/step.js';
import { enterText } from '../../engine/actions/typing.js';
import type { Call } from '../../engine/call.js';
import type { BrowserPrompt } from '../../engine/prompts.js';
import type { Frame } from '../../engine/session/frame.js';
import { acrossFrames } from '../../engine/session/frames.js';
import type { Tab } from '../../engine/session/tab.js';
import { type Target, targetOf } from '../../engine/targets/targets.js';
import type { Found } from '../../page/protocol/core.js';
import type { SignInForm, SignInPart, SignInSelectors, SignInView, Wall } from '../../page/protocol/trust.js';
import { noteSignIn } from '../policy/accounts.js';
import { knownWall, refuseAt } from '../policy/walls.js';
import { requireOrigin } from '../secrets/origins.js';
import {
  type AccountQuery,
  type Credentials,
  credentialsFor,
  enterSecret,
  refuseIfRejected,
  rejectionOf,
} from './credentials.js';
import { signInByPrompt, type WithDebugger } from './http-sign-in.js';

const APPEARING_MS = 3000;
const ANSWER_MS = 15_000;
/** A page with no sign of success or failure must stay so for this long, as it may be on its way to another. */
const STEADY_MS = 700;
/** For a button to enable once its form is filled, before and after the field is left. */
const ENABLING_MS = [400, 8000];
const ORDER: Stage[] = ['further', 'user', 'password', 'code'];

/** The tab as a whole, with the likeliest form of any of its frames. */
type Look = Omit<SignInView, 'foreignFrames'> & { frame: Frame; document: string; wall?: Wall; unread: number };
type Step = Look & { form: SignInForm };

type Stage = SignInPart | 'further';

const stageOf = (form: SignInForm): Stage =>
  form.password ? 'password' : form.code ? 'code' : form.user ? 'user' : 'further';
const isFirstStage = (stage: Stage): boolean => stage === 'user' || stage === 'further';
/** The field that the step ends with. */
const lastFieldOf = (form: SignInForm): Found =>
  (form.password ?? form.code ?? form.user ?? form.further.at(-1)?.found) as Found;
const needsPerson = (message: string): TsaaganError =>
  new TsaaganError('needs_human', message, 'Call `handoff`, so that the person can finish signing in.', {
    outcome: 'needs_human',
  });

/** The same element as it is now, since filling one field changes the row that the others are known by. */
async function currentTarget(act: Act, { frame, document }: Step, { node }: Found): Promise<Target> {
  const target = { ...targetOf(frame, await act.ask({ frame, document }, 'inspect', node)), document };
  if (!target.found.readonly) return target;
  // Sites keep autofill out with fields that are read-only until they get the focus.
  await click(act, target);
  return { ...target, found: await act.ask(target, 'inspect', node) };
}

/** Refuses before anything is typed, as a try with a field left empty may count against the account. */
function requireFurtherFields(
  { further }: SignInForm,
  { service = 'NAME', fields }: Credentials,
  origin: string,
): void {
  const lacking = further.filter(({ stored }) => stored === undefined);
  const personal = lacking.find((field) => field.needsPerson);
  if (personal)
    throw needsPerson(`The form also wants ${JSON.stringify(personal.label)}, which only the person can give.`);
  if (lacking.length === 0) return;
  const labels = lacking.map(({ label }) => label);
  const example = JSON.stringify({ ...fields, ...Object.fromEntries(labels.map((label) => [label, 'VALUE'])) });
  const quoted = (word: string): string => `'${word.replaceAll("'", "'\\''")}'`;
  throw new TsaaganError(
    'not_found',
    `The form also wants ${labels.map((label) => JSON.stringify(label)).join(' and ')}, which the account lacks.`,
    `The user stores it with \`tsaagan vault set service=${quoted(service)} origin=${origin} fields=${quoted(example)}\`, where "" leaves a field empty. Or fill it in, and call \`login\` again.`,
    { lacks: labels },
  );
}

/** One run of `login`. Each stage is sent once at most. */
export class SignIn {
  readonly steps: string[] = [];
  proof?: Proof;
  private stored: string[] = [];

  constructor(
    private readonly call: Call,
    private readonly tab: Tab,
    private readonly selectors: SignInSelectors,
  ) {}

  /** For a site that asks by the browser's own prompt. */
  async answer(prompt: BrowserPrompt, query: AccountQuery, withDebugger: WithDebugger): Promise<Credentials> {
    const { credentials, proof } = await signInByPrompt(this.call, this.tab, prompt, query, withDebugger);
    this.proof = proof;
    this.steps.push('prompt');
    return credentials;
  }

  async run(query: AccountQuery): Promise<Credentials> {
    let first = await this.firstLook();
    const topOrigin = URL.parse(this.tab.top.url)?.origin ?? 'null';
    const credentials = credentialsFor(query, [...new Set([first.form?.origin ?? topOrigin, topOrigin])]);
    this.stored = Object.keys(credentials.fields ?? {});
    if (this.stored.length > 0) first = (await this.look()) ?? first;
    requireOrigin(credentials.password, first.form?.origin ?? topOrigin);
    if (first.wall) refuseAt(first.wall, this.tab);
    if (!first.form) throw this.noForm(first);
    refuseIfRejected(credentials, query);
    for (let step: Step | undefined = first as Step; step; step = await this.answerTo(step, credentials)) {
      await this.send(step, credentials);
    }
    if (credentials.rejected) await credentials.setRejected(false);
    noteSignIn(this.call.session, [this.tab.top.url]);
    return credentials;
  }

  /** With no form anywhere, it is the frame that had the last one which tells how that went. */
  private async look(last?: Frame): Promise<Look | undefined> {
    const { tab, selectors, stored } = this;
    const seen = await acrossFrames(tab.top, this.call.deadline, (frame, within) =>
      frame.call('signIn', { ...selectors, stored }, within),
    ).catch(tolerate('document_gone'));
    const [top] = seen?.answers ?? [];
    if (!seen || !top) return undefined;
    const { frame, value } = seen.answers.reduce(
      (best, next) => ((next.value.form?.score ?? 0) > (best.value.form?.score ?? 0) ? next : best),
      seen.answers.find((answer) => answer.frame.id === last?.id) ?? top,
    );
    const wall = knownWall(
      tab,
      seen.answers.map((answer) => answer.frame),
    );
    return { ...value, frame, document: frame.document ?? '', wall, unread: seen.unread };
  }

  private async firstLook(): Promise<Look> {
    const { deadline } = this.call;
    const grace = deadline.within(APPEARING_MS);
    return deadline.until('the page to load', async () => {
      const look = await this.look();
      return look && (look.form || look.wall || grace.expired || (look.offersSignOut && !look.busy)) ? look : undefined;
    });
  }

  private noForm({ unread, offersSignOut }: Look): TsaaganError {
    if (unread > 0 && !offersSignOut) {
      return new TsaaganError(
        'origin_mismatch',
        'The page has no sign-in form, unless in a frame whose origin cannot be read. No secret is typed there.',
        "Open the frame's own address, or call `handoff`.",
      );
    }
    return new TsaaganError(
      'not_found',
      `The page has no sign-in form${offersSignOut ? ', and offers to sign out: someone is signed in already' : ''}.`,
      'Open the sign-in page first, or name its fields with userSelector= and passSelector=.',
      offersSignOut ? { outcome: 'already_signed_in' } : {},
    );
  }

  private async send(step: Step, credentials: Credentials): Promise<void> {
    const { user, password, seed, fields = {} } = credentials;
    const { form } = step;
    const stage = stageOf(form);
    for (const field of [form.user, form.password, ...form.further.map(({ found }) => found)])
      if (field) requireOrigin(password, field.origin);
    requireFurtherFields(form, credentials, password.origins.join());
    if (stage === 'code' && step.asksPerson) throw needsPerson('The site wants a code that it sent to the person.');
    if (stage === 'code' && !seed) throw needsPerson('The site wants a one-time code, and no TOTP seed is stored.');
    if (form.user && !form.user.value && user === undefined) {
      throw new TsaaganError(
        'bad_usage',
        'The form wants a user name, and the password was stored with none.',
        'Store it with account=USER, or set TSG_USER.',
      );
    }
    const fillAll = async (act: Act): Promise<StepResult> => {
      const entered: StepResult[] = [];
      for (const { found, stored = '' } of form.further) {
        const value = fields[stored] ?? '';
        if (value === '' || found.value === value) continue;
        entered.push(await fill(act, await currentTarget(act, step, found), value));
        this.steps.push(stored);
      }
      if (form.user && user !== undefined && form.user.value !== user) {
        entered.push(
          await enterText(act, await currentTarget(act, step, form.user), { text: user, existing: 'replace' }),
        );
        this.steps.push('user');
      }
      if (form.password) {
        entered.push(await enterSecret(act, await currentTarget(act, step, form.password), password));
        this.steps.push('pass');
      }
      if (form.code && seed) {
        entered.push(await enterSecret(act, await currentTarget(act, step, form.code), seed));
        this.steps.push('totp');
      }
      return { ...combined(entered), target: entered[0]?.target };
    };
    const submit = async (act: Act, entered: StepResult): Promise<StepResult> => {
      const last = await currentTarget(act, step, lastFieldOf(form));
      const button =
        stage === 'code'
          ? form.submit && (await currentTarget(act, step, form.submit))
          : await this.readyButton(act, step, last);
      if (button === 'next step') return entered;
      const sent = await submitAfter(act, entered, last, () => (button ? click(act, button) : pressEnter(act, last)));
      this.steps.push(button ? 'submit' : 'submit-enter');
      return sent;
    };
    this.proof = await perform(this.call, {}, async (act) => {
      const entered = await act.beforeLastStep(() => fillAll(act));
      if (stage !== 'code') return submit(act, entered);
      // A code form may send itself at the last digit, and clear or drop its fields.
      const unchecked = { ...entered, checks: [] };
      const sentItself = tolerate('document_gone', 'stale_ref', 'disabled', 'not_visible', 'covered');
      return (await submit(act, unchecked).catch(sentItself)) ?? unchecked;
    });
  }

  /** Filling a form may enable its button, draw it anew, or bring up the field for the password. */
  private async readyButton(act: Act, step: Step, last: Target): Promise<Target | 'next step' | undefined> {
    let button: Target | undefined;
    for (const [round, ms] of ENABLING_MS.entries()) {
      // Some forms check a field only when it is left.
      if (round > 0) await act.beforeLastStep(() => pressKeys(act, [{ modifiers: [], key: 'Tab' }], last));
      const state = await act.deadline.within(ms).poll(async () => {
        const { form } = await act.ask(step, 'signIn', { ...this.selectors, stored: this.stored });
        if (form?.password && !step.form.password) return 'next step';
        const found = form ? form.submit : step.form.submit;
        button = found && (await currentTarget(act, step, found));
        const seen = await button?.locate(act, { press: true });
        return seen && 'obstacle' in seen && seen.obstacle === 'disabled' ? undefined : 'ready';
      });
      if (state) return state === 'ready' ? button : state;
    }
    return button;
  }

  /** Waits for the site's answer. Gives the next step, or nothing once signed in. */
  private async answerTo(sent: Step, credentials: Credentials): Promise<Step | undefined> {
    const stage = stageOf(sent.form);
    const refused = this.proof?.verify.failedRequests.some((failure) => /^4(0[013]|2[23]) /.test(failure));
    let shown = '';
    let shownSince = 0;
    const answer = await this.call.deadline.within(ANSWER_MS).poll(async () => {
      const look = await this.look(sent.frame);
      if (look?.wall) refuseAt(look.wall, this.tab);
      if (!look) return undefined;
      // A signed-in page may have a lone field too, which is a first step only if it comes with a complaint.
      const isPast =
        look.offersSignOut || (!isFirstStage(stage) && !look.complaint && !refused && (look.form?.score ?? 0) <= 1);
      const form = isPast && look.form && isFirstStage(stageOf(look.form)) ? undefined : look.form;
      const waits =
        look.busy ||
        this.tab.traffic
          .inFlight(ANSWER_MS)
          .some(({ resource, method }) => resource === 'document' || (method === 'POST' && !look.offersSignOut));
      const state = `${look.document} ${form && lastFieldOf(form).node} ${waits}`;
      if (state !== shown) [shown, shownSince] = [state, performance.now()];
      const steady = !waits && performance.now() - shownSince > STEADY_MS;
      if (form && ORDER.indexOf(stageOf(form)) > ORDER.indexOf(stage)) return { next: { ...look, form } };
      if (look.status >= 500)
        throw new TsaaganError(
          'navigation_failed',
          `The site answered the sign-in with status ${look.status}.`,
          'Try again later.',
        );
      const replaced = look.document !== sent.document;
      const complains = look.complaint !== undefined && (replaced || refused || look.complaint !== sent.complaint);
      const askedAgain = form && steady && (replaced || refused || (complains && !isFirstStage(stage)));
      if ((complains && (form || !look.offersSignOut)) || askedAgain || (!form && look.status >= 400)) {
        throw await this.rejection(stage, look.complaint, credentials);
      }
      if (form || waits) return undefined;
      if (look.asksPerson && (steady || !look.offersSignOut))
        throw needsPerson('The site wants a step that only the person can take.');
      return !isFirstStage(stage) && ((look.offersSignOut && !look.asksPerson) || steady)
        ? { next: undefined }
        : undefined;
    });
    if (answer) return answer.next;
    throw new TsaaganError(
      'expectation_failed',
      'The form was sent, but the site neither signed in nor said why not.',
      'Look at the page with `snapshot` before trying again.',
      { outcome: 'unknown' },
    );
  }

  private async rejection(
    stage: Stage,
    complaint: string | undefined,
    credentials: Credentials,
  ): Promise<TsaaganError> {
    if (stage === 'password') await credentials.setRejected(true);
    const what = {
      further: 'further fields',
      user: 'user name',
      password: 'user name or password',
      code: 'one-time code',
    }[stage];
    return rejectionOf(what, complaint);
  }
}
