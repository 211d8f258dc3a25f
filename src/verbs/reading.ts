import { z } from 'zod';
import { hasCode, TsaaganError } from '../base/errors.js';
import { TABLE_ROWS } from '../base/limits.js';
import { perceptionOf, viaSchema } from '../engine/actions/perform.js';
import type { Call } from '../engine/call.js';
import { acrossFrames } from '../engine/session/frames.js';
import type { Tab } from '../engine/session/tab.js';
import { formatChanges } from '../engine/targets/lines.js';
import { listMatches } from '../engine/targets/perception.js';
import { type Snapshot, type SnapshotOptions, takeSnapshot } from '../engine/targets/snapshot.js';
import { visionContextOf } from '../engine/targets/vision.js';
import { markPage } from '../som/marks.js';
import { readOpaqueText } from '../vision/vision.js';
import { memoryBlockSchema, newMemoryFor } from '../workflows/advice.js';
import { extractTable } from '../workflows/tables/extract-table.js';
import { tableFormatOf } from '../workflows/tables/formats.js';
import { sessionVerb } from './define.js';
import { checkedBy, langArg, phrase, queryArgs, requiredTarget } from './targeting.js';
import { imagePath, marksSchema } from './vision.js';

/** Reading photographs is slow, so images are read only on a page with fewer characters than this. */
const FEW_WORDS = 500;
const EXTRACT_PAGE = 16_000;
const BLANK = /^(about:blank|[a-z]+:\/\/(newtab|new-tab-page)\/?|)$/;

const pageNumber = z.number().int().min(1).max(10_000);

export const readViaSchema = viaSchema.pick({ perception: true });

export function viaOf(tab: Tab, usedOcr: boolean): z.infer<typeof readViaSchema> {
  return { perception: perceptionOf(tab, usedOcr ? ['ocr'] : []) };
}

/** Some channels cannot enter a blank tab, and there is nothing in it to see. */
async function blankSnapshot({ session, deadline }: Call, error: unknown): Promise<Snapshot> {
  const tab = hasCode(error, 'restricted_page')
    ? (await session.listTabs(deadline)).find(({ active }) => active)
    : undefined;
  if (!tab || !BLANK.test(tab.url)) throw error;
  return { url: tab.url, title: tab.title, refs: 0, snapshot: '' };
}

async function snapshotAsAsked(
  call: Call,
  args: SnapshotOptions & Parameters<typeof markPage>[1] & { mode?: string; diff?: boolean },
): Promise<Snapshot & { mode: 'a11y' | 'vision' }> {
  const { deadline } = call;
  const tab = await call.session.tab(deadline);
  if (args.mode === 'vision' || args.overlay)
    return { mode: 'vision', ...(await markPage(visionContextOf(call, tab), args)) };
  const mode = 'a11y';
  const changes = args.diff ? await tab.top.call('changes', undefined, deadline) : null;
  if (!changes)
    return { mode, ...(await takeSnapshot(tab, args, deadline).catch((error: unknown) => blankSnapshot(call, error))) };
  const { title } = await tab.top.call('state', undefined, deadline);
  const refs = changes.changes.filter(({ line }) => line.handle).length;
  return {
    mode,
    url: tab.top.url,
    title,
    refs,
    snapshot: formatChanges(tab.top, changes).join('\n') || '(Nothing has changed.)',
  };
}

export const readingVerbs = [
  sessionVerb({
    name: 'snapshot',
    summary: 'Show the page as lines of text and controls, with refs to act on.',
    kind: 'read',
    args: z
      .object({
        mode: z
          .enum(['a11y', 'vision'])
          .optional()
          .describe('`vision` gives a picture with a number on each target, and reads canvases, images and PDFs.'),
        overlay: z.boolean().optional().describe('Also show the numbers in the page, until the next action.'),
        path: imagePath,
        ...langArg,
        full: z.boolean().optional().describe('The whole page, not only what is near the viewport.'),
        interactive: z.boolean().optional().describe('Controls only.'),
        selector: phrase('Only the parts that match this CSS selector.'),
        page: pageNumber.optional().describe('One page of the whole, counted from the top.'),
        diff: z.boolean().optional().describe('Only what changed since the last snapshot or action.'),
      })
      .refine(
        ({ mode, overlay, path, full, selector, page, diff }) =>
          mode === 'vision' || overlay ? !(full || selector || page || diff) : !path,
        'Marks cover the viewport, so `mode=vision` takes no `full`, `selector`, `page` or `diff`, and only it takes `path`',
      ),
    paths: ['path'],
    result: z.object({
      url: z.string(),
      title: z.string(),
      refs: z.number(),
      snapshot: z.string(),
      mode: z.enum(['a11y', 'vision']),
      ...marksSchema.partial().shape,
      memory: memoryBlockSchema.optional().describe('What is remembered of the site, when that is new to the session.'),
      truncated: z.boolean().optional(),
    }),
    async run(call, args) {
      const snapshot = await snapshotAsAsked(call, args);
      return { ...snapshot, memory: await newMemoryFor(call.session, snapshot.url, call.deadline) };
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
        ...langArg,
        limit: z.number().int().min(1).max(1000).default(20).describe('How many to list.'),
      })
      .superRefine(checkedBy(requiredTarget)),
    positional: ['text'],
    result: z.object({
      count: z.number(),
      via: readViaSchema,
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
    async run(call, { limit, lang: _, ...query }) {
      const tab = await call.session.tab(call.deadline);
      const { source, count, matches } = await listMatches(visionContextOf(call, tab), query, limit);
      return { count, via: { perception: perceptionOf(tab, [source]) }, matches };
    },
  }),
  sessionVerb({
    name: 'extract',
    summary: 'Read the text of the page, or of a part of it, or take a table, grid or list as CSV or JSON.',
    kind: 'read',
    recorded: true,
    args: z
      .object({
        query: phrase('Keep only the paragraphs and rows that have these words, or stand under a heading that does.'),
        ...langArg,
        format: z
          .enum(['text', 'markdown', 'csv', 'json'])
          .optional()
          .describe('Markdown keeps headings and links. `csv` and `json` give one table. By default, text.'),
        selector: phrase('Only the parts that match this CSS selector.'),
        page: pageNumber.default(1).describe(`Each page has up to ${EXTRACT_PAGE} characters.`),
        all: z.boolean().optional().describe('The whole table, through its pager or by scrolling, into a file.'),
        next: phrase('The text or selector of the control that leads to more rows, if it is not found by itself.'),
        links: z.boolean().optional().describe('Add columns with the addresses of links.'),
        limit: z.number().int().min(1).max(TABLE_ROWS).optional().describe('The most rows to take.'),
        path: phrase('A new file for the table. By default, in the downloads folder.'),
      })
      .superRefine(checkedBy(tableFormatOf)),
    paths: ['path'],
    positional: ['query'],
    result: z.object({
      url: z.string(),
      title: z.string(),
      query: z.string().optional(),
      via: readViaSchema,
      text: z.string(),
      tables: z.array(z.array(z.array(z.string()))).optional(),
      truncated: z.boolean().optional(),
      rows: z
        .number()
        .optional()
        .describe('How many rows of a table were taken. Beside a file, `text` may have only the first.'),
      total: z.number().optional().describe('How many the page says that it has.'),
      complete: z.boolean().optional().describe('Whether that is the whole table. Left out if that cannot be told.'),
      stopped: z.string().optional().describe('Why no more rows were taken.'),
      pages: z.number().optional(),
      path: z.string().optional(),
      footer: z
        .array(z.string())
        .optional()
        .describe("The table's footer, such as its sums, which is not among the rows."),
      warning: z.string().optional(),
    }),
    async run(call, args) {
      const { session, deadline } = call;
      const { query, format, selector, page } = args;
      const tab = await session.tab(deadline);
      const tableFormat = tableFormatOf(args);
      if (tableFormat) {
        const table = await extractTable(call, { ...args, format: tableFormat, room: EXTRACT_PAGE });
        return { url: tab.top.url, title: tab.title, via: viaOf(tab, false), ...table };
      }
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
      const written = answers.map(({ value }) => value.text).filter(Boolean);
      const drawn = answers.some(({ value }) => value.more)
        ? []
        : await readOpaqueText(visionContextOf(call, tab), {
            query,
            selector,
            images: written.join('').length < FEW_WORDS || selector !== undefined,
          });
      const text = [...written, ...drawn].join('\n');
      const tables = answers.flatMap(({ value }) => value.tables);
      const truncated = text.length > limit || answers.some(({ value }) => value.more);
      const tabled = answers.find(({ value }) => value.tables.length > 0)?.frame;
      const part = await tabled?.call('tablePart', { selector: tabled.host ? undefined : selector }, deadline);
      const warnings = [
        truncated && `More follows: page=${page + 1}, or narrow it with query= or selector=.`,
        query !== undefined && text === '' && 'No passage has all the words of the query. Try fewer, or leave it out.',
        drawn.length > 0 &&
          `The last ${drawn.length} line(s) were read by OCR from what is in view, and may have slips.`,
        part && `A table here is only a part: ${part}. Take it whole with format=csv all=true.`,
        unread > 0 && `${unread} frame(s) could not be read, beyond what shows of them.`,
      ];
      const { title } = await tab.top.call('state', undefined, deadline);
      return {
        url: tab.top.url,
        title,
        query,
        text: text.slice(from, limit),
        via: viaOf(tab, drawn.length > 0),
        tables: tables.length > 0 ? tables : undefined,
        truncated: truncated || undefined,
        warning: warnings.filter(Boolean).join(' ') || undefined,
      };
    },
  }),
] as const;
