import { z } from 'zod';
import type { Deadline } from '../base/deadline.js';
import { TsaaganError, tolerate } from '../base/errors.js';
import { untilTruthy } from '../chrome/debugger-tools/debugger.js';
import type { Tab } from '../engine/session/tab.js';
import { findMatches } from '../engine/targets/targets.js';
import { TextWatcher, visionContextOf } from '../engine/targets/vision.js';
import { urlMatches } from '../engine/url.js';
import { countText } from '../engine/verify/expectations.js';
import type { Query } from '../page/protocol/core.js';
import { script } from './debugging.js';
import { sessionVerb } from './define.js';
import { readViaSchema, viaOf } from './reading.js';
import { langArg, phrase, queryArgs } from './targeting.js';

const IDLE_MS = 500;
/** A request that stays open for longer is a stream. */
const LONGEST_REQUEST_MS = 10_000;

interface Conditions {
  text?: string;
  gone?: string;
  selector?: string;
  url?: string;
  within?: string;
  column?: string;
  nth?: number;
}

/** Whether each stated condition holds now. */
async function evaluate(
  tab: Tab,
  { text, gone, selector, url, within, column, nth }: Conditions,
  deadline: Deadline,
  inPixels: (text: string) => Promise<boolean | undefined> | boolean | undefined,
  /** What has left the DOM need not be looked for in pixels. */
  seenInDom = new Set<string>(),
): Promise<Partial<Record<keyof Conditions, boolean>>> {
  const { ready } = await tab.top.call('state', undefined, deadline);
  const isNarrowed = (within ?? nth) !== undefined;
  const matches = async (query: Query): Promise<boolean> =>
    (await findMatches(tab, { ...query, within, column, nth, visible: true }, 'any', 1, deadline)).matches.length > 0;
  const shows = async (words: string): Promise<boolean> =>
    isNarrowed
      ? matches({ text: words })
      : (await countText(tab, words, deadline)) > 0 || (await inPixels(words)) === true;
  const isGone = async (words: string): Promise<boolean> => {
    if (isNarrowed) return !(await shows(words));
    if ((await countText(tab, words, deadline)) === 0) return seenInDom.has(words) || (await inPixels(words)) === false;
    seenInDom.add(words);
    return false;
  };
  return {
    ...(text !== undefined && { text: await shows(text) }),
    ...(gone !== undefined && {
      gone: ready !== 'loading' && (await isGone(gone)),
    }),
    ...(selector !== undefined && { selector: await matches({ selector }) }),
    ...(url !== undefined && { url: urlMatches(tab.top.url, url) }),
  };
}

/** Apple Events see a request only once it has ended, so there the network is idle when none has ended for a while. */
function idleWatch(tab: Tab, deadline: Deadline): () => Promise<boolean> {
  const since = performance.now();
  return async () => {
    const { ready, lastRequestAgoMs } = await tab.top.call('state', undefined, deadline);
    const quietMs = tab.channel.sees.requests
      ? performance.now() - tab.traffic.lastEventAt
      : Math.min(lastRequestAgoMs, performance.now() - since);
    return ready === 'complete' && quietMs >= IDLE_MS && tab.traffic.inFlight(LONGEST_REQUEST_MS).length === 0;
  };
}

const statesSomething = (args: object): boolean =>
  Object.entries(args).some(
    ([key, value]) => !/^(lang|within|column|nth)$/.test(key) && value !== undefined && value !== false,
  );
const describe = (conditions: object): string =>
  Object.entries(conditions)
    .flatMap(([key, value]) => (value === undefined ? [] : `${key}=${JSON.stringify(value)}`))
    .join(' and ');

const urlPattern = phrase('A part of the address, or a regular expression for it.');

export const waitingVerbs = [
  sessionVerb({
    name: 'wait_for',
    summary: 'Wait until all the stated conditions hold.',
    kind: 'read',
    recorded: true,
    args: z
      .object({
        text: phrase('Text that must show.'),
        gone: phrase('Text that must be gone.'),
        selector: phrase('A CSS selector that must match something visible.'),
        within: phrase('The row, card or section in which to look for them.'),
        column: queryArgs.column,
        nth: queryArgs.nth.describe('Wait until there are this many equal matches.'),
        ...langArg,
        url: urlPattern,
        networkidle: z.boolean().optional().describe('No request for half a second.'),
        js: script.optional().describe('A script whose value must be truthy. Off unless TSG_ENABLE_EVAL=1.'),
      })
      .refine(
        ({ gone, text, selector }) => gone !== 'true' || (text ?? selector) === undefined,
        '`gone` takes the text itself, as in gone="Loading"',
      )
      .refine(statesSomething, '`wait_for` needs `text`, `gone`, `selector`, `url`, `networkidle` or `js`')
      .refine(
        ({ column, within }) => column === undefined || within !== undefined,
        '`column` needs `within`, the text of its row',
      ),
    positional: ['text'],
    result: z.object({ url: z.string(), waitedMs: z.number(), via: readViaSchema }),
    timeoutMs: 15_000,
    async run(call, args) {
      const { session, deadline } = call;
      const tab = await session.tab(deadline);
      if (args.js) await untilTruthy(call, args.js);
      const isIdle = idleWatch(tab, deadline);
      const seenInDom = new Set<string>();
      const watcher = new TextWatcher((text) => session.vision.shows(visionContextOf(call, tab), text));
      let usedOcr = false;
      const inPixels = (text: string): boolean | undefined => {
        const shown = watcher.poll(text, text !== args.gone && !tab.scriptless);
        usedOcr ||= shown === true;
        return shown;
      };
      const holds = async (): Promise<boolean> =>
        Object.values(await evaluate(tab, args, deadline, inPixels, seenInDom)).every(Boolean) &&
        (!args.networkidle || (await isIdle()));
      await deadline.until(describe(args), () =>
        holds().catch((error: unknown) =>
          (deadline.expired && !tab.unresponsive
            ? tolerate('timeout', 'document_gone')
            : tolerate('document_gone', 'restricted_page'))(error),
        ),
      );
      return {
        url: tab.top.url,
        waitedMs: Math.round(deadline.totalMs - deadline.remainingMs),
        via: viaOf(tab, usedOcr),
      };
    },
  }),
  sessionVerb({
    name: 'assert',
    summary: 'Check the page as it is now, and fail unless all the stated conditions hold.',
    kind: 'read',
    recorded: true,
    args: z
      .object({
        text: phrase('Text that must show.'),
        ...langArg,
        url: urlPattern,
        selectorVisible: phrase('A CSS selector that must match something visible.'),
      })
      .refine(statesSomething, '`assert` needs `text`, `url` or `selectorVisible`'),
    positional: ['text'],
    result: z.object({
      passed: z.boolean(),
      via: readViaSchema,
      url: z.string(),
      checks: z.object({
        text: z.boolean().optional(),
        url: z.boolean().optional(),
        selectorVisible: z.boolean().optional(),
      }),
    }),
    async run(call, args) {
      const { session, deadline } = call;
      const tab = await session.tab(deadline);
      let usedOcr = false;
      const inPixels = async (text: string): Promise<boolean> => {
        usedOcr = await session.vision.shows(visionContextOf(call, tab), text);
        return usedOcr;
      };
      const { selector, ...others } = await evaluate(
        tab,
        { text: args.text, url: args.url, selector: args.selectorVisible },
        deadline,
        inPixels,
      );
      const checks = { ...others, selectorVisible: selector };
      const failed = Object.entries(args).filter(([key]) => checks[key as keyof typeof checks] === false);
      const report = { passed: failed.length === 0, url: tab.top.url, checks, via: viaOf(tab, usedOcr) };
      if (report.passed) return report;
      throw new TsaaganError(
        'expectation_failed',
        `This does not hold: ${describe(Object.fromEntries(failed))}.`,
        'Look with `snapshot`, or use `wait_for` if it is still to come.',
        report,
      );
    },
  }),
] as const;
