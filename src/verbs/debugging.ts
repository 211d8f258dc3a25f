import { z } from 'zod';
import { TsaaganError } from '../base/errors.js';
import { newOutputPath, writeNewFile } from '../base/output-file.js';
import { evaluateScript, withDebugger } from '../chrome/debugger-tools/debugger.js';
import { setFallback, sitesWithoutFallback } from '../chrome/debugger-tools/fallback-sites.js';
import { maskTokens } from '../chrome/debugger-tools/mask-tokens.js';
import { Act } from '../engine/actions/act.js';
import { viaSchema } from '../engine/actions/perform.js';
import type { Call } from '../engine/call.js';
import { resolveTarget, type Target, type TargetSpec } from '../engine/targets/targets.js';
import { parseAddress } from '../engine/url.js';
import type { ComponentSource } from '../page/protocol/inspection.js';
import { withSecretsConcealed } from '../vision/shown-secrets.js';
import { daemonVerb, sessionVerb } from './define.js';
import { checkedBy, optionalTarget, phrase, requiredTarget, targetArgs } from './targeting.js';

const LONGEST_VALUE = 1_000_000;
const papers = {
  letter: { width: 8.5, height: 11 },
  legal: { width: 8.5, height: 14 },
  a3: { width: 11.69, height: 16.54 },
  a4: { width: 8.27, height: 11.69 },
  a5: { width: 5.83, height: 8.27 },
};

export const script = z.string().trim().min(1).max(LONGEST_VALUE);
export const debuggerResult = z.object({ via: viaSchema });

export function byDebugger({ session }: Call): z.infer<typeof debuggerResult> {
  return { via: { perception: 'cdp', input: session.driver.input.kind } };
}

/** Finds a target as an action does, without making the page watch for effects. */
class Look extends Act {
  override enlist(): undefined {
    return undefined;
  }
}

async function locate(call: Call, spec: TargetSpec): Promise<Target> {
  return resolveTarget(new Look(call, await call.session.tab(call.deadline)), spec);
}

async function componentOf(call: Call, { frame, document, found }: Target): Promise<ComponentSource> {
  const path = frame.host ? null : await frame.call('pathOf', found.node, call.deadline, { document });
  if (!path) {
    const message =
      "The element is in a closed shadow root or another site's frame, where its component cannot be read.";
    throw new TsaaganError('unsupported', message, "Name the root's host, or open the frame's address with `goto`.");
  }
  const source = await withDebugger(call, (capabilities) => capabilities.callInPage('component-source.js', path));
  const described = sourceSchema.safeParse(source);
  if (described.success) return described.data;
  throw new TsaaganError(
    'not_found',
    'No component is known to have made this element.',
    'It needs a development build of React, Vue or Svelte.',
  );
}

const sourceSchema = z.object({
  framework: z.enum(['react', 'vue', 'svelte']),
  component: z.string().optional(),
  parents: z.array(z.string()).describe('The components around it, nearest first.'),
  file: z.string().optional(),
  line: z.number().optional(),
  column: z.number().optional(),
  compiled: z.boolean().optional().describe('The place is in the script as it was served.'),
});

export const debuggingVerbs = [
  sessionVerb({
    name: 'pdf',
    summary: 'Print the page to a new PDF file. Secrets are masked.',
    kind: 'read',
    recorded: true,
    args: z.object({
      path: phrase('Where to write it. By default, in the state folder.'),
      paper: z
        .enum(['letter', 'legal', 'a3', 'a4', 'a5'])
        .default('letter')
        .describe('The paper, unless the page sets its own.'),
      landscape: z.boolean().default(false).describe('Turn the paper.'),
    }),
    positional: ['path'],
    paths: ['path'],
    result: debuggerResult.extend({ path: z.string(), size: z.number() }),
    timeoutMs: 30_000,
    async run(call, { path = newOutputPath('pdfs', 'pdf'), paper, landscape }) {
      const pdf = await withDebugger(call, (capabilities, tab) =>
        withSecretsConcealed(tab, call.deadline, () => capabilities.pdf({ paper: papers[paper], landscape })),
      );
      await writeNewFile(path, pdf);
      return { path, size: pdf.length, ...byDebugger(call) };
    },
  }),
  sessionVerb({
    name: 'html',
    summary: 'Give the markup of an element or of the page, with shadow roots, and without passwords or tokens.',
    kind: 'read',
    args: z
      .object({
        ...targetArgs,
        limit: z.number().int().min(100).max(LONGEST_VALUE).default(16_000).describe('The most characters to give.'),
      })
      .superRefine(checkedBy(optionalTarget)),
    positional: ['target'],
    result: z.object({ url: z.string(), html: z.string(), truncated: z.boolean().optional() }),
    async run(call, args) {
      const spec = optionalTarget(args);
      const target = spec && (await locate(call, spec));
      const frame = target?.frame ?? (await call.session.tab(call.deadline)).top;
      const request = { node: target?.found.node, limit: args.limit };
      const { html, truncated } = await frame.call('markup', request, call.deadline, { document: target?.document });
      return { url: frame.url, html: maskTokens(html).slice(0, args.limit), truncated: truncated || undefined };
    },
  }),
  sessionVerb({
    name: 'source',
    summary: 'Name the component that made an element, in a development build of React, Vue or Svelte.',
    kind: 'read',
    args: z.object(targetArgs).superRefine(checkedBy(requiredTarget)),
    positional: ['target'],
    result: debuggerResult.extend(sourceSchema.shape),
    run: async (call, args) => ({
      ...(await componentOf(call, await locate(call, requiredTarget(args)))),
      ...byDebugger(call),
    }),
  }),
  sessionVerb({
    name: 'eval',
    summary: 'Run a script in the page, and give its value. Off unless TSG_ENABLE_EVAL=1.',
    kind: 'manage',
    args: z.object({ js: script.describe('The script. Its last expression is its value, and a promise is awaited.') }),
    positional: ['js'],
    result: debuggerResult.extend({ value: z.unknown() }),
    async run(call, { js }) {
      const value = await evaluateScript(call, js);
      if (JSON.stringify(value).length <= LONGEST_VALUE) return { value, ...byDebugger(call) };
      throw new TsaaganError(
        'too_large',
        `The script ran, but its value is over ${LONGEST_VALUE} characters.`,
        'Return less of it.',
      );
    },
  }),
  daemonVerb({
    name: 'fallback',
    summary: 'Forbid or allow the debugger in native mode on a site and its subdomains, or list where it is forbidden.',
    kind: 'manage',
    args: z
      .object({
        set: z.enum(['on', 'off']).optional().describe('Whether the debugger may be used.'),
        domain: phrase('The site.'),
      })
      .refine(({ set, domain }) => (set === undefined) === (domain === undefined), '`set` and `domain` go together'),
    positional: ['set', 'domain'],
    result: z.object({ off: z.array(z.string()) }),
    async run(_, { set, domain }) {
      if (domain) setFallback(parseAddress(domain.replace(/^\*?\./, '')), set === 'on');
      return { off: sitesWithoutFallback() };
    },
  }),
] as const;
