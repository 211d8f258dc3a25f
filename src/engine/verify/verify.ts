import { z } from 'zod';
import type { Deadline } from '../../base/deadline.js';
import type { Act } from '../actions/act.js';
import type { TabId } from '../ports.js';
import { adviceOnDialog } from '../prompts.js';
import { collectChanges, unanswered } from './changes.js';
import type { ExpectationReport } from './expectations.js';
import type { Outcome } from './outcome.js';

export const verifySchema = z.object({
  actionTaken: z.boolean().describe('Input was sent. False means that trying again is safe.'),
  effect: z.enum(['changed', 'none', 'error', 'unknown']),
  changes: z.array(z.string()).describe('A short diff of the snapshot, with refs.'),
  late: z.array(z.string()).optional().describe('What changed between the previous result and this input.'),
  value: z.string().optional().describe('What the field holds now.'),
  urlBefore: z.string(),
  urlAfter: z.string(),
  urlChanged: z.boolean(),
  title: z.string(),
  newConsoleErrors: z.array(z.object({ type: z.string(), text: z.string(), ts: z.number() })).nullable(),
  failedRequests: z.array(z.string()),
  pendingRequests: z.array(z.string()).optional(),
  newTabs: z.array(z.object({ index: z.number(), id: z.string(), url: z.string(), title: z.string() })),
  downloads: z
    .array(z.object({ name: z.string(), state: z.string(), path: z.string().optional(), size: z.number().optional() }))
    .nullable(),
  dialog: z
    .object({
      type: z.string(),
      message: z.string(),
      ts: z.number(),
      accepted: z.boolean().optional(),
      button: z.string().optional(),
    })
    .optional(),
  tabClosed: z.boolean().optional(),
  blocked: z.string().optional(),
  expectText: z.string().optional(),
  expectTextFound: z.boolean().optional(),
  expectGone: z.string().optional(),
  expectGoneConfirmed: z.boolean().optional(),
  expectUrl: z.string().optional(),
  expectUrlMatched: z.boolean().optional(),
});

export type Verify = z.infer<typeof verifySchema>;

const MOST_LISTED = 8;
const TAB_ADDRESS_MS = 1500;

async function describeTabs(act: Act, ids: TabId[], deadline: Deadline): Promise<Verify['newTabs']> {
  if (ids.length === 0) return [];
  let tabs: Verify['newTabs'] = [];
  // A new tab is blank for a moment before it has its address.
  await deadline.within(TAB_ADDRESS_MS).poll(async () => {
    const all = (await act.session.listTabs(deadline).catch(unanswered)) ?? [];
    tabs = all.filter(({ id }) => ids.includes(id)).map(({ index, id, url, title }) => ({ index, id, url, title }));
    return tabs.every(({ url }) => /^(https?|blob|file):/.test(url));
  });
  return tabs;
}

/** The proof of an action. With no `outcome`, no input was sent. */
export async function buildVerify(
  act: Act,
  outcome: Outcome | undefined,
  expected: ExpectationReport,
  deadline: Deadline,
): Promise<Verify> {
  const { tab } = act;
  const { sees } = tab.channel;
  const { changes, late } = await collectChanges(act, outcome, deadline);
  if (outcome && !outcome.newDocument) changes.push(...((await act.input.pixels?.describe(deadline)) ?? []));
  const newTabs = await describeTabs(act, [...tab.openedTabs], deadline);
  const downloads = [...tab.downloads.values()];
  const effect = outcome?.effect ?? (act.input.sent ? 'unknown' : 'none');
  tab.openedTabs.clear();
  for (const { id, state } of downloads) if (state !== 'running') tab.downloads.delete(id);
  const open = outcome?.prompt ?? tab.dialog;
  const dialog = open ? { type: open.type, message: open.message } : act.input.answeredDialog;
  const pending = outcome?.newDocument ? [] : (outcome?.requests.filter(({ endedAt }) => endedAt === undefined) ?? []);
  const urlBefore = act.input.baseline?.url ?? tab.top.url;
  return {
    actionTaken: act.input.sent,
    effect,
    changes: effect === 'none' || (effect === 'unknown' && outcome) ? [] : changes,
    late,
    value: outcome?.step.value,
    urlBefore,
    urlAfter: tab.top.url,
    urlChanged: tab.top.url !== urlBefore,
    title: outcome?.state?.title ?? tab.title,
    newConsoleErrors: sees.pageErrors ? (outcome ? tab.console.slice(0, MOST_LISTED) : []) : null,
    failedRequests:
      outcome?.failures.slice(0, MOST_LISTED).map(({ status, url }) => `${status} ${url.slice(0, 300)}`) ?? [],
    pendingRequests:
      pending.length > 0
        ? pending.slice(0, MOST_LISTED).map(({ method, url }) => `${method} ${url.slice(0, 300)}`)
        : undefined,
    newTabs,
    downloads: sees.downloads ? downloads.map(({ name, state, path, size }) => ({ name, state, path, size })) : null,
    dialog: dialog && { ...dialog, ts: Date.now() },
    tabClosed: tab.closed || undefined,
    ...expected,
  };
}

/** In plain words, why an effect is not simply `changed`. */
export function warningsOf(act: Act, outcome: Outcome, verify: Verify): string[] {
  const warnings = [...(outcome.step.warnings ?? []), ...act.warnings];
  const thrown = verify.newConsoleErrors?.find(({ type }) => type === 'pageerror');
  if (verify.effect === 'error') {
    if (verify.failedRequests[0]) warnings.push(`A request failed: ${verify.failedRequests[0]}.`);
    if (thrown && !outcome.newDocument) warnings.push(`The page threw ${JSON.stringify(thrown.text.split('\n')[0])}.`);
    if (outcome.invalid) warnings.push(`The form was not sent, because of ${outcome.invalid}`);
  } else if (verify.effect === 'unknown' && act.input.pixels?.verdict === 'restless') {
    warnings.push(
      'The picture keeps changing, so the effect cannot be told. Look before repeating it, or use expectText=.',
    );
  } else if (verify.effect === 'unknown') {
    warnings.push('Nothing changed on the page, but a request may have gone out. Look before repeating it.');
  } else if (verify.effect === 'none' && warnings.length === 0) {
    warnings.push(act.input.sent ? 'The input arrived, but nothing happened.' : 'Nothing was done: it was so already.');
  }
  const open = outcome.prompt ?? act.tab.dialog;
  if (open) warnings.push(`A dialog is open. ${adviceOnDialog(open)}`);
  if (verify.tabClosed) warnings.push('The tab has closed. The session is back on the tab that it used before.');
  return warnings;
}
