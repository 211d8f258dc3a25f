import { z } from 'zod';
import { TsaaganError } from '../base/errors.js';
import type { CssPoint } from '../base/geometry.js';
import type { Act } from '../engine/actions/act.js';
import { chooseUndrawn } from '../engine/actions/choosing.js';
import { type DropPlace, drag } from '../engine/actions/dragging.js';
import { perform, proofSchema } from '../engine/actions/perform.js';
import { click, hover, longPress } from '../engine/actions/pointing.js';
import { findByHovering, findByScrolling } from '../engine/actions/revealing.js';
import { scrollBy, scrollsUnseen, scrollTo, wheelUnseen } from '../engine/actions/scrolling.js';
import type { StepResult } from '../engine/actions/step.js';
import { parseModifier, primaryModifier } from '../engine/keys.js';
import type { ClickOptions } from '../engine/ports.js';
import type { Target, TargetSpec } from '../engine/targets/targets.js';
import { resolveTarget, targetAt } from '../engine/targets/targets.js';
import { sessionVerb } from './define.js';
import {
  actionArgs,
  checkedBy,
  nthArg,
  optionalTarget,
  phrase,
  requiredTarget,
  type TargetArgs,
  targetArgs,
} from './targeting.js';

const holdArg = (description: string): z.ZodOptional<z.ZodNumber> =>
  z.number().int().min(0).max(30_000).optional().describe(description);

const buttonArgs = {
  button: z.enum(['left', 'right', 'middle']).default('left').describe('The mouse button.'),
  right: z.boolean().optional().describe('The same as button=right.'),
  double: z.boolean().optional().describe('Double-click.'),
  modifiers: z
    .array(z.string())
    .max(4)
    .optional()
    .describe('Keys to hold: Shift, Control, Alt, Meta, or Mod for the shortcut key.'),
  hold: holdArg('A long press of this many milliseconds.'),
  newTab: z.boolean().optional().describe('Open the link in a new tab.'),
};

function clickOptions({
  button,
  right,
  double,
  modifiers = [],
  newTab,
  hold,
}: z.infer<z.ZodObject<typeof buttonArgs>>): ClickOptions {
  if (hold !== undefined && (right || double || newTab || button !== 'left' || modifiers.length > 0))
    throw new TsaaganError(
      'bad_usage',
      'A long press is of the left button alone.',
      'Leave out `hold`, or the others.',
    );
  const held = modifiers.flatMap((names) => names.split('+')).map(parseModifier);
  return {
    button: right ? 'right' : button,
    count: double ? 2 : 1,
    modifiers: [...new Set(newTab ? [...held, primaryModifier()] : held)],
  };
}

function clickAsAsked(act: Act, target: Target, args: z.infer<z.ZodObject<typeof buttonArgs>>): Promise<StepResult> {
  if (args.hold !== undefined) return longPress(act, target, args.hold);
  return click(act, target, clickOptions(args)).catch((error: unknown) => chooseUndrawn(act, target, error));
}

const coordinate = (description: string): z.ZodNumber => z.number().describe(description);

const pointArgs = {
  x: coordinate('In the viewport, or in the target.').optional(),
  y: coordinate('Goes with `x`.').optional(),
};

/** A target, a point of the viewport, or a point of a target. */
interface Spot {
  spec?: TargetSpec;
  point?: CssPoint;
}

function spotOf({ x, y, ...args }: TargetArgs & Partial<CssPoint>, { required = false } = {}): Spot {
  if ((x === undefined) !== (y === undefined))
    throw new TsaaganError('bad_usage', 'A point needs both of its coordinates.', 'Give its x and its y.');
  const point = x === undefined || y === undefined ? undefined : { x, y };
  return { spec: required && !point ? requiredTarget(args) : optionalTarget(args), point };
}

async function resolveSpot(act: Act, { spec, point }: Spot): Promise<Target> {
  return spec ? { ...(await resolveTarget(act, spec)), offset: point } : targetAt(act, point as CssPoint);
}

const dragArgs = z.object({
  from: phrase('What to drag: a ref, or visible text.'),
  fromSelector: phrase('What to drag, as a CSS selector.'),
  to: phrase('What to drop it on: a ref, or visible text.'),
  toSelector: phrase('What to drop it on, as a CSS selector.'),
  fromRole: phrase('The ARIA role of `from`.'),
  toRole: phrase('The ARIA role of `to`.'),
  fromWithin: phrase('Text of the row that holds what is dragged.'),
  toWithin: phrase('Text of the row that it is dropped on.'),
  fromColumn: phrase("A column's header. With `fromWithin` it names the cell to drag."),
  toColumn: phrase("A column's header. With `toWithin` it names the cell to drop on."),
  fromNth: nthArg('Which of several equal matches to drag, from 1.'),
  toNth: nthArg('Which of several equal matches to drop on, from 1.'),
  fromX: coordinate('Where to press: in the viewport, or in `from`.').optional(),
  fromY: coordinate('Goes with `fromX`.').optional(),
  toX: coordinate('Where to drop it: in the viewport, or in `to`.').optional(),
  toY: coordinate('Goes with `toX`.').optional(),
  dx: coordinate('How far to drag it to the right.').optional(),
  dy: coordinate('How far to drag it down.').optional(),
  hold: holdArg('Milliseconds to hold before moving.'),
  exact: z.boolean().optional().describe('Take only whole names, as a record does.'),
  ...actionArgs,
});

function dragEndOf(side: 'from' | 'to', args: z.infer<typeof dragArgs>): Spot {
  const named = { target: args[side], selector: args[`${side}Selector`], within: args[`${side}Within`] };
  const place = { column: args[`${side}Column`], nth: args[`${side}Nth`], x: args[`${side}X`], y: args[`${side}Y`] };
  return spotOf({ ...named, ...place, role: args[`${side}Role`], exact: args.exact }, { required: side === 'from' });
}

function planDrop(args: z.infer<typeof dragArgs>): (act: Act) => Promise<DropPlace> {
  const { dx, dy } = args;
  const { spec, point } = dragEndOf('to', args);
  const relative = dx !== undefined || dy !== undefined;
  if (relative === Boolean(spec ?? point)) {
    throw new TsaaganError(
      'bad_usage',
      'The drag needs one place to end.',
      'Give to=, or toX= and toY=, or dx= and dy=.',
    );
  }
  return async (act) => {
    if (spec) return { target: await resolveSpot(act, { spec, point }) };
    return point ? { point } : { by: { x: dx ?? 0, y: dy ?? 0 } };
  };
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
      perform(call, args, async (act) => clickAsAsked(act, await findByHovering(act, requiredTarget(args)), args)),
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
      perform(call, args, async (act) => clickAsAsked(act, await targetAt(act, { x: args.x, y: args.y }), args)),
  }),
  sessionVerb({
    name: 'hover',
    summary: 'Rest the pointer on an element or a point, and report what that revealed.',
    kind: 'act',
    args: z
      .object({ ...targetArgs, ...pointArgs, ...actionArgs })
      .superRefine(checkedBy((args) => spotOf(args, { required: true }))),
    positional: ['target'],
    result: proofSchema,
    run: (call, args) => perform(call, args, async (act) => hover(act, await resolveSpot(act, spotOf(args)))),
  }),
  sessionVerb({
    name: 'drag',
    summary: 'Drag an element onto another, to a point, or by a distance. In a list, it takes the place of the other.',
    kind: 'act',
    args: dragArgs.superRefine(checkedBy((args) => [dragEndOf('from', args), planDrop(args)])),
    positional: ['from', 'to'],
    result: proofSchema.extend({
      order: z.array(z.string()).optional().describe('The items of the list that it was dropped in.'),
    }),
    run: (call, args) =>
      perform(call, args, async (act) => {
        const source = await resolveSpot(act, dragEndOf('from', args));
        return drag(act, source, await planDrop(args)(act), args.hold);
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
        to_text: phrase('Text to bring into view. Long lists are searched to their end; a target says which.'),
        ...targetArgs,
        ...pointArgs,
        ...actionArgs,
      })
      .superRefine(checkedBy(spotOf)),
    positional: ['direction'],
    result: proofSchema.extend({
      position: z.object({ x: z.number(), y: z.number(), maxX: z.number(), maxY: z.number() }).optional(),
    }),
    run: (call, args) =>
      perform(call, args, async (act) => {
        const { direction, pages, pixels, to_text: text } = args;
        const spot = spotOf(args);
        const target = spot.spec || spot.point ? await resolveSpot(act, spot) : undefined;
        if (text !== undefined) return scrollTo(act, await findByScrolling(act, text, target));
        if (target && (direction ?? pages ?? pixels ?? spot.point) === undefined) return scrollTo(act, target);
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
