import { z } from 'zod';
import { TsaaganError } from '../base/errors.js';
import { withDebugger } from '../chrome/debugger-tools/debugger.js';
import type { DaemonCall } from '../engine/call.js';
import { compare, highlight } from '../vision/diff.js';
import { loadImage, saveImage } from '../vision/files.js';
import { shootElement, shootFullPage, shootViewport } from '../vision/screenshot.js';
import { daemonVerb, sessionVerb } from './define.js';
import { checkedBy, optionalTarget, phrase, targetArgs } from './targeting.js';

export const imagePath = z
  .string()
  .regex(/\.(png|jpe?g)$/i, 'must end in .png or .jpg')
  .optional()
  .describe('Where to save the image. By default, under `shots` in the state folder.');

export const marksSchema = z.object({
  screenshot: z.string().describe('The path of the annotated image.'),
  width: z.number(),
  height: z.number(),
  scale: z.number().describe('Pixels of the image per CSS pixel.'),
  count: z.number(),
  marks: z
    .record(
      z.string(),
      z.object({
        ref: z.string(),
        role: z.string(),
        name: z.string(),
        cx: z.number(),
        cy: z.number(),
        source: z.enum(['dom', 'ocr']),
      }),
    )
    .describe('By number. `cx` and `cy` are in CSS pixels.'),
});

const boxSchema = z.object({ x: z.number(), y: z.number(), width: z.number(), height: z.number() });

const MOST_REGIONS = 20;

declare module '../engine/session/session.js' {
  interface SessionState {
    latestScreenshot?: string;
  }
}

async function shootNow(call: DaemonCall): Promise<string> {
  const result = await call.dispatch({ action: 'screenshot', args: { session: call.sessionName } });
  if (result.ok) return String(result.path);
  throw new TsaaganError(result.code, result.error, result.hint);
}

export const visionVerbs = [
  sessionVerb({
    name: 'screenshot',
    summary: 'Save a picture of the viewport, of one element, or of the whole page. Secret fields are blanked.',
    kind: 'read',
    recorded: true,
    args: z
      .object({
        path: imagePath,
        fullPage: z.boolean().optional().describe('The whole page, beyond the viewport.'),
        ...targetArgs,
      })
      .superRefine(checkedBy(optionalTarget))
      .refine((args) => !(args.fullPage && optionalTarget(args)), '`fullPage` does not go with a target'),
    positional: ['path'],
    paths: ['path'],
    result: z.object({
      path: z.string(),
      width: z.number(),
      height: z.number(),
      scale: z.number().describe('Pixels of the image per CSS pixel.'),
      warning: z.string().optional(),
    }),
    async run(call, args) {
      const { session, deadline } = call;
      const tab = await session.tab(deadline);
      const spec = optionalTarget(args);
      const { bitmap, scale, warning } = args.fullPage
        ? await shootFullPage(call, tab, () => withDebugger(call, (capabilities) => capabilities.fullPage()))
        : await (spec ? shootElement(call, tab, spec) : shootViewport(call, tab));
      const path = await saveImage(bitmap, 'shot', args.path);
      if (!spec && !args.fullPage) session.state.latestScreenshot = path;
      return { path, width: bitmap.width, height: bitmap.height, scale: Math.round(scale * 1000) / 1000, warning };
    },
  }),
  daemonVerb({
    name: 'diff',
    summary: 'Compare two images, or an earlier screenshot with the viewport as it is now.',
    kind: 'read',
    args: z.object({
      before: phrase("An image. By default, the session's latest screenshot of the viewport."),
      after: phrase('An image of the same size. By default, a new screenshot.'),
      threshold: z
        .number()
        .min(0)
        .max(1)
        .default(0.1)
        .describe('How far two colours may be apart and count as one, from 0 to 1.'),
      path: imagePath,
    }),
    positional: ['before', 'after'],
    paths: ['before', 'after', 'path'],
    result: z.object({
      changed: z.boolean(),
      changedPixels: z.number(),
      percent: z.number(),
      regions: z.array(boxSchema).describe(`The ${MOST_REGIONS} largest, in pixels of the image.`),
      path: z.string().describe('An image with the changes in red.'),
    }),
    async run(call, args) {
      const session = call.hub.find(call.sessionName);
      const earlier = args.before ?? session?.state.latestScreenshot;
      if (earlier === undefined)
        throw new TsaaganError(
          'bad_usage',
          'There is no earlier image to compare with.',
          'Take a `screenshot` first, or give before=PATH.',
        );
      const before = await loadImage(earlier);
      const after = await loadImage(args.after ?? (await shootNow(call)));
      if (before.width !== after.width || before.height !== after.height) {
        const sizes = `${before.width}x${before.height} and ${after.width}x${after.height}`;
        throw new TsaaganError(
          'bad_usage',
          `The images differ in size: ${sizes}.`,
          'Compare two of the same viewport or element.',
        );
      }
      const difference = compare(before, after, args.threshold);
      const { changedPixels, regions } = difference;
      return {
        changed: changedPixels > 0,
        changedPixels,
        percent: Number(((100 * changedPixels) / (after.width * after.height)).toPrecision(3)),
        regions: regions.sort((a, b) => b.width * b.height - a.width * a.height).slice(0, MOST_REGIONS),
        path: await saveImage(highlight(after, difference), 'diff', args.path),
      };
    },
  }),
] as const;
