import { z } from 'zod';
import { hasCode, TsaaganError } from '../base/errors.js';
import type { Call } from '../engine/call.js';
import { acrossFrames } from '../engine/frames.js';
import { formatChanges } from '../engine/lines.js';
import { listed } from '../engine/refs.js';
import { type Snapshot, takeSnapshot } from '../engine/snapshot.js';
import { findMatches } from '../engine/targets.js';
import { sessionVerb } from './define.js';
import { checkedBy, phrase, queryArgs, requiredTarget } from './targeting.js';

const EXTRACT_PAGE = 16_000;
const BLANK = /^(about:blank|[a-z]+:\/\/(newtab|new-tab-page)\/?|)$/;

const pageNumber = z.number().int().min(1).max(10_000);

/** Some channels cannot enter a blank tab, and there is nothing in it to see. */
async function blankSnapshot({ session, deadline }: Call, error: unknown): Promise<Snapshot> {
  const tab = hasCode(error, 'restricted_page')
    ? (await session.listTabs(deadline)).find(({ active }) => active)
    : undefined;
  if (!tab || !BLANK.test(tab.url)) throw error;
  return { url: tab.url, title: tab.title, refs: 0, snapshot: '' };
}

export const readingVerbs = [
  sessionVerb({
    name: 'snapshot',
    summary: 'Show the page as lines of text and controls, with refs to act on.',
    kind: 'read',
    args: z.object({
      full: z.boolean().optional().describe('The whole page, not only what is near the viewport.'),
      interactive: z.boolean().optional().describe('Controls only.'),
      selector: phrase('Only the parts that match this CSS selector.'),
      page: pageNumber.optional().describe('One page of the whole, counted from the top.'),
      diff: z.boolean().optional().describe('Only what changed since the last snapshot or action.'),
    }),
    result: z.object({
      url: z.string(),
      title: z.string(),
      refs: z.number(),
      snapshot: z.string(),
      truncated: z.boolean().optional(),
    }),
    async run(call, args) {
      const { deadline } = call;
      const tab = await call.session.tab(deadline);
      const changes = args.diff ? await tab.top.call('changes', undefined, deadline) : null;
      if (!changes) return takeSnapshot(tab, args, deadline).catch((error: unknown) => blankSnapshot(call, error));
      const { title } = await tab.top.call('state', undefined, deadline);
      const refs = changes.filter(({ line }) => line.handle).length;
      return {
        url: tab.top.url,
        title,
        refs,
        snapshot: formatChanges(tab.top, changes).join('\n') || '(Nothing has changed.)',
      };
    },
  }),
  sessionVerb({
    name: 'find',
    summary: 'Search the whole page by text, role or selector, and get refs.',
    kind: 'read',
    args: z
      .object({
        text: phrase('Visible text.'),
        ...queryArgs,
        limit: z.number().int().min(1).max(1000).default(20).describe('How many to list.'),
      })
      .superRefine(checkedBy(requiredTarget)),
    positional: ['text'],
    result: z.object({
      count: z.number(),
      matches: z.array(
        z.object({
          ref: z.string(),
          role: z.string(),
          name: z.string(),
          row: z.string().optional(),
          value: z.string().optional(),
          checked: z.boolean().optional(),
          box: z.object({ x: z.number(), y: z.number(), width: z.number(), height: z.number() }).optional(),
        }),
      ),
    }),
    async run({ session, deadline }, { limit, ...query }) {
      const { matches, count } = await findMatches(await session.tab(deadline), query, 'any', limit, deadline);
      return {
        count,
        matches: matches.map(({ ref, match, frame }) => {
          const [x = 0, y = 0, width = 0, height = 0] = [
            match.box.x,
            match.box.y,
            match.box.width,
            match.box.height,
          ].map(Math.round);
          return {
            ...listed(ref, match),
            checked: match.checked,
            box: frame.host ? undefined : { x, y, width, height },
          };
        }),
      };
    },
  }),
  sessionVerb({
    name: 'extract',
    summary: 'Read the text of the page, or of a part of it, with its tables as rows.',
    kind: 'read',
    args: z.object({
      query: phrase('Keep only the paragraphs and rows that have these words, or stand under a heading that does.'),
      format: z.enum(['text', 'markdown']).default('text').describe('Markdown keeps headings and links.'),
      selector: phrase('Only the parts that match this CSS selector.'),
      page: pageNumber.default(1).describe(`Each page has up to ${EXTRACT_PAGE} characters.`),
    }),
    positional: ['query'],
    result: z.object({
      url: z.string(),
      title: z.string(),
      query: z.string().optional(),
      text: z.string(),
      tables: z.array(z.array(z.array(z.string()))).optional(),
      truncated: z.boolean().optional(),
      warning: z.string().optional(),
    }),
    async run({ session, deadline }, { query, format, selector, page }) {
      const tab = await session.tab(deadline);
      const [from, limit] = [(page - 1) * EXTRACT_PAGE, page * EXTRACT_PAGE];
      const { answers, unread } = await acrossFrames(tab.top, deadline, (frame, within) =>
        frame.call(
          'extract',
          { markdown: format === 'markdown', from, limit, query, selector: frame.host ? undefined : selector },
          within,
        ),
      );
      if (answers[0]?.value.roots === 0)
        throw new TsaaganError('not_found', `Nothing matches ${JSON.stringify(selector)}.`, 'Leave the selector out.');
      const text = answers
        .map(({ value }) => value.text)
        .filter(Boolean)
        .join('\n');
      const tables = answers.flatMap(({ value }) => value.tables);
      const truncated = text.length > limit || answers.some(({ value }) => value.more);
      const warnings = [
        truncated && `More follows: page=${page + 1}, or narrow it with query= or selector=.`,
        query !== undefined && text === '' && 'No passage has all the words of the query. Try fewer, or leave it out.',
        unread > 0 && `${unread} frame(s) could not be read.`,
      ];
      const { title } = await tab.top.call('state', undefined, deadline);
      return {
        url: tab.top.url,
        title,
        query,
        text: text.slice(from, limit),
        tables: tables.length > 0 ? tables : undefined,
        truncated: truncated || undefined,
        warning: warnings.filter(Boolean).join(' ') || undefined,
      };
    },
  }),
] as const;
