import { z } from 'zod';

const TARGET = ['ref', 'text', 'role', 'name', 'within', 'column', 'nth', 'selector'];
const FIELD = ['ref', 'label', 'selector'];
const EXPECT = ['expectText', 'expectGone', 'expectUrl'];

/** All that the navigator may do. No `confirm` is among it, and nothing that reads or writes a file. */
const MOVES: Record<string, string[]> = {
  goto: ['url', ...EXPECT],
  back: [],
  click: [...TARGET, 'double', ...EXPECT],
  hover: TARGET,
  type: [...FIELD, 'text', 'submit', ...EXPECT],
  select: [...FIELD, 'value', ...EXPECT],
  check: [...TARGET, 'checked'],
  press: ['keys', 'ref', ...EXPECT],
  drag: ['from', 'to', ...EXPECT],
  scroll: ['direction', 'pages', 'to_text', 'ref'],
  wait_for: ['text', 'gone', 'url'],
  find: ['text', 'role', 'within'],
  extract: ['query', 'page'],
  switch_tab: ['index'],
  handle_dialog: ['accept', 'text'],
  dismiss_overlays: [],
  login: ['service'],
  done: ['answer'],
  give_up: ['reason'],
};

export function describeMoves(): string {
  return Object.entries(MOVES)
    .map(([action, args]) => `${action}(${args.filter((name) => !EXPECT.includes(name)).join(', ')})`)
    .join('\n');
}

export const moveSchema = z
  .object({
    action: z.enum(Object.keys(MOVES)),
    args: z.record(z.string(), z.unknown()).nullish(),
    irreversible: z.boolean().nullish(),
  })
  .transform(({ action, args, irreversible }) => ({
    action,
    args: Object.fromEntries(Object.entries(args ?? {}).filter(([name]) => MOVES[action]?.includes(name))),
    irreversible: irreversible === true,
  }));

export type Move = z.output<typeof moveSchema>;
