import { z } from 'zod';
import { asTsaaganError, TsaaganError } from '../base/errors.js';
import { withDebugger } from '../chrome/debugger-tools/debugger.js';
import { type Proof, proofSchema } from '../engine/actions/perform.js';
import { bound, textFor } from '../safety/login/credentials.js';
import { loginPrompt } from '../safety/login/http-sign-in.js';
import { SignIn } from '../safety/login/sign-in.js';
import { requireUser } from '../safety/policy/rules.js';
import { parseSeed } from '../safety/secrets/totp.js';
import { findItems, onlyItem } from '../safety/secrets/vault-index.js';
import { daemonVerb, sessionVerb } from './define.js';
import { actionArgs, phrase } from './targeting.js';
import { accountArgs, KEYCHAIN_MS } from './vault.js';

export const loginVerbs = [
  sessionVerb({
    name: 'login',
    summary: 'Sign in on the open page with a stored account: the named one, or the one bound to this origin.',
    kind: 'act',
    signsIn: true,
    secretArgs: ['pass', 'totpSecret'],
    args: z.object({
      ...accountArgs,
      userSelector: phrase('The user name field, if it is not found by itself.'),
      passSelector: phrase('The password field.'),
      totpSelector: phrase('The field of the one-time code.'),
      submitSelector: phrase('The button that sends the form.'),
      retry: z.boolean().optional().describe('Send a password that the site rejected before.'),
      expectText: phrase('Text that must show once signed in.'),
      confirm: actionArgs.confirm,
    }),
    positional: ['service'],
    result: proofSchema.extend({
      outcome: z.literal('signed_in'),
      service: z.string().optional(),
      account: z.string().optional(),
      steps: z.array(z.string()),
      url: z.string(),
    }),
    timeoutMs: KEYCHAIN_MS + 30_000,
    async run(call, args) {
      if (args.retry) requireUser(call.caller, 'try a rejected password again');
      const tab = await call.session.tab(call.deadline);
      const selectors = {
        user: args.userSelector,
        password: args.passSelector,
        code: args.totpSelector,
        submit: args.submitSelector,
      };
      const signIn = new SignIn(call, tab, selectors);
      try {
        const prompt = await loginPrompt(tab, call);
        const { service, user } = await (prompt
          ? signIn.answer(prompt, args, (use) => withDebugger(call, use))
          : signIn.run(args));
        const awaited =
          args.expectText && (await call.prepareStep({ action: 'wait_for', args: { text: args.expectText } })());
        if (awaited && !awaited.ok) {
          throw new TsaaganError(
            'expectation_failed',
            `The sign-in form has gone, but ${JSON.stringify(args.expectText)} does not show.`,
            'Look at the page with `snapshot`.',
          );
        }
        return {
          outcome: 'signed_in' as const,
          service,
          account: user,
          steps: signIn.steps,
          url: tab.top.url,
          ...(signIn.proof as Proof),
        };
      } catch (error) {
        const failure = asTsaaganError(error);
        throw failure.with({ ...signIn.proof, ...failure.details, steps: signIn.steps });
      }
    },
  }),
  daemonVerb({
    name: 'totp',
    summary: 'Give the one-time code of a stored seed, while a page of its origin is open, or of a given seed.',
    kind: 'read',
    args: z
      .object({
        ...accountArgs,
        secret: phrase('A base32 seed or an otpauth:// address, instead of a stored one.'),
        t: z.number().min(0).optional().describe('With `secret`: the time, in milliseconds since 1970.'),
      })
      .refine(
        ({ service, secret, t }) => (secret ? !service : service && t === undefined),
        'give `service`, or else `secret` and perhaps `t`',
      ),
    positional: ['service'],
    result: z.object({ code: z.string() }),
    timeoutMs: KEYCHAIN_MS,
    async run({ hub, sessionName, deadline }, { service = '', account, secret, t }) {
      if (secret) return { code: parseSeed(secret).generate({ timestamp: t }) };
      const seed = bound(onlyItem(findItems({ service, account, kind: 'totp' })));
      const { top } = await (await hub.session(sessionName)).tab(deadline);
      const { form } = await top.call('signIn', {}, deadline);
      return { code: await textFor(seed, form?.origin ?? new URL(top.url).origin, deadline) };
    },
  }),
] as const;
