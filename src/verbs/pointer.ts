import { z } from 'zod';
import { hasCode, TsaaganError } from '../base/errors.js';
import type { Act } from '../engine/actions/act.js';
import { type DropPlace, drag } from '../engine/actions/dragging.js';
import { perform, proofSchema } from '../engine/actions/perform.js';
import { click, hover } from '../engine/actions/pointing.js';
import { scrollBy, scrollsUnseen, scrollThrough, scrollTo, wheelUnseen } from '../engine/actions/scrolling.js';
import { parseModifier, primaryModifier } from '../engine/keys.js';
import type { ClickOptions } from '../engine/ports.js';
import type { Target } from '../engine/targets/targets.js';
import { resolveTarget, targetAt } from '../engine/targets/targets.js';
import { sessionVerb } from './define.js';
import { actionArgs, checkedBy, optionalTarget, phrase, requiredTarget, targetArgs } from './targeting.js';

const buttonArgs = {
  button: z.enum(['left', 'right', 'middle']).default('left').describe('The mouse button.'),
  right: z.boolean().optional().describe('The same as button=right.'),
  double: z.boolean().optional().describe('Double-click.'),
  modifiers: z
    .array(z.string())
    .max(4)
    .optional()
    .describe('Keys to hold: Shift, Control, Alt, Meta, or Mod for the shortcut key.'),
  newTab: z.boolean().optional().describe('Open the link in a new tab.'),
};

function clickOptions({
  button,
  right,
  double,
  modifiers = [],
  newTab,
}: z.infer<z.ZodObject<typeof buttonArgs>>): ClickOptions {
  const held = modifiers.flatMap((names) => names.split('+')).map(parseModifier);
  return {
    button: right ? 'right' : button,
    count: double ? 2 : 1,
    modifiers: [...new Set(newTab ? [...held, primaryModifier()] : held)],
  };
}

const coordinate = (description: string): z.ZodNumber => z.number().describe(description);

const dragArgs = z.object({
  from: phrase('What to drag: a ref, or visible text.'),
  fromSelector: phrase('What to drag, as a CSS selector.'),
  to: phrase('What to drop it on: a ref, or visible text.'),
  toSelector: phrase('What to drop it on, as a CSS selector.'),
  fromWithin: phrase('Text of the row that holds what is dragged.'),
  toWithin: phrase('Text of the row that it is dropped on.'),
  toX: coordinate('Where to drop it: in the viewport, or from the left edge of `to`.').optional(),
  toY: coordinate('Where to drop it: in the viewport, or from the top edge of `to`.').optional(),
  dx: coordinate('How far to drag it to the right.').optional(),
  dy: coordinate('How far to drag it down.').optional(),
  ...actionArgs,
});

function planDrop({
  to,
  toSelector,
  toWithin,
  toX,
  toY,
  dx,
  dy,
}: z.infer<typeof dragArgs>): (act: Act) => Promise<DropPlace> {
  const spec = optionalTarget({ target: to, selector: toSelector, within: toWithin });
  const point = toX !== undefined && toY !== undefined ? { x: toX, y: toY } : undefined;
  const relative = dx !== undefined || dy !== undefined;
  if (relative === Boolean(spec ?? point) || (!point && (toX ?? toY) !== undefined)) {
    throw new TsaaganError(
      'bad_usage',
      'The drag needs one place to end.',
      'Give to=, or toX= and toY=, or dx= and dy=.',
    );
  }
  return async (act) => {
    if (spec) return { target: { ...(await resolveTarget(act, spec)), offset: point } };
    return point ? { point } : { by: { x: dx ?? 0, y: dy ?? 0 } };
  };
}

/** What is in a PDF or an opaque frame is found only by scrolling, so that comes before any waiting. */
async function textToReveal(act: Act, text: string): Promise<Target> {
  const spec = { query: { text }, first: true };
  return resolveTarget(act, { ...spec, hurried: true }).catch(async (error: unknown) => {
    if (!hasCode(error, 'not_found')) throw error;
    const target = await scrollThrough(act, text);
    if (!target && !act.call.hasExplicitTimeout) throw error;
    return target ?? resolveTarget(act, spec);
  });
}

export const pointerVerbs = [
  sessionVerb({
    name: 'click',
    summary: 'Click an element, and report what that changed.',
    kind: 'act',
    args: z
      .object({ ...targetArgs, ...buttonArgs, ...actionArgs })
      .superRefine(checkedBy((args) => [requiredTarget(args), clickOptions(args)])),
    positional: ['target'],
    result: proofSchema,
    run: (call, args) =>
      perform(call, args, async (act) =>
        click(act, await resolveTarget(act, requiredTarget(args)), clickOptions(args)),
      ),
  }),
  sessionVerb({
    name: 'click_xy',
    summary: 'Click at a point of the viewport.',
    kind: 'act',
    args: z
      .object({
        x: coordinate('CSS pixels from the left.'),
        y: coordinate('CSS pixels from the top.'),
        ...buttonArgs,
        ...actionArgs,
      })
      .superRefine(checkedBy(clickOptions)),
    positional: ['x', 'y'],
    result: proofSchema,
    run: (call, args) =>
      perform(call, args, async (act) => click(act, await targetAt(act, { x: args.x, y: args.y }), clickOptions(args))),
  }),
  sessionVerb({
    name: 'hover',
    summary: 'Rest the pointer on an element, and report what that revealed.',
    kind: 'act',
    args: z.object({ ...targetArgs, ...actionArgs }).superRefine(checkedBy(requiredTarget)),
    positional: ['target'],
    result: proofSchema,
    run: (call, args) => perform(call, args, async (act) => hover(act, await resolveTarget(act, requiredTarget(args)))),
  }),
  sessionVerb({
    name: 'drag',
    summary: 'Drag an element onto another, to a point, or by a distance.',
    kind: 'act',
    args: dragArgs.superRefine(
      checkedBy((args) => [requiredTarget({ target: args.from, selector: args.fromSelector }), planDrop(args)]),
    ),
    positional: ['from', 'to'],
    result: proofSchema,
    run: (call, args) =>
      perform(call, args, async (act) => {
        const source = await resolveTarget(
          act,
          requiredTarget({ target: args.from, selector: args.fromSelector, within: args.fromWithin }),
        );
        return drag(act, source, await planDrop(args)(act));
      }),
  }),
  sessionVerb({
    name: 'scroll',
    summary: 'Scroll the page or the pane around a target, or bring a text or a target into view.',
    kind: 'act',
    args: z
      .object({
        direction: z.enum(['down', 'up', 'left', 'right']).optional().describe('Down, unless a target alone is given.'),
        pages: z.number().positive().max(10_000).optional().describe('How many screens. One by default.'),
        pixels: z.number().positive().max(10_000_000).optional().describe('How many CSS pixels.'),
        to_text: phrase('Text to bring into view.'),
        ...targetArgs,
        ...actionArgs,
      })
      .superRefine(checkedBy(optionalTarget)),
    positional: ['direction'],
    result: proofSchema.extend({
      position: z.object({ x: z.number(), y: z.number(), maxX: z.number(), maxY: z.number() }).optional(),
    }),
    run: (call, args) =>
      perform(call, args, async (act) => {
        const { direction, pages, pixels, to_text: text } = args;
        const spec = optionalTarget(args);
        const target = text === undefined ? spec && (await resolveTarget(act, spec)) : await textToReveal(act, text);
        if (target && (text !== undefined || (direction ?? pages ?? pixels) === undefined))
          return scrollTo(act, target);
        const move = [
          act,
          target,
          direction ?? 'down',
          pixels === undefined ? { pages: pages ?? 1 } : { pixels },
        ] as const;
        if (!target) await act.tab.top.call('state', undefined, act.deadline);
        if (scrollsUnseen(act, target)) return wheelUnseen(...move);
        return scrollBy(...move);
      }),
  }),
] as const;
