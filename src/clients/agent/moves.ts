import { z } from 'zod';
import { TsaaganError } from '../../base/errors.js';
import { type JsonSchema, readCatalogue } from '../../daemon/catalogue.js';
import type { Request } from '../../daemon/wire.js';
import { everyday, rarer, SHARED_ARGUMENTS } from '../mcp/offers.js';
import { Toolbox } from '../mcp/toolbox.js';

export const MOST_MOVES_A_TURN = 12;

/** Of what MCP offers, these are the run's own business, or give what a text prompt cannot hold. */
const WITHHELD = /^(start|stop|status|batch|handoff|doctor|screenshot|pdf|record.*|replay)$/;

const moveSchema = z
  .object({
    action: z.string(),
    args: z.record(z.string(), z.unknown()).nullish(),
    irreversible: z.boolean().nullish(),
  })
  .transform(({ action, args, irreversible }) => {
    const { confirm: _, ...rest } = args ?? {};
    return { action, args: rest, irreversible: irreversible === true };
  });

export type Move = z.output<typeof moveSchema>;

/** A model with one thing to do often leaves out the list. */
export const turnSchema = z.preprocess(
  (reply) => (reply instanceof Object && 'action' in reply ? { ...reply, actions: [reply] } : reply),
  z.object({
    notes: z
      .union([z.string(), z.array(z.string()).transform((lines) => lines.join('\n'))])
      .nullish()
      .catch(undefined),
    actions: z.array(moveSchema).min(1).max(MOST_MOVES_A_TURN),
  }),
);

function describeArgument([name, { enum: choices, items, type }]: [string, JsonSchema]): string {
  if (choices) return `${name}: ${choices.join('|')}`;
  if (items?.properties?.value) return `${name}: [{TARGET, value}]`;
  if (items?.properties) return `${name}: [{${Object.keys(items.properties).join(', ')}}]`;
  return type === 'array' ? `${name}: []` : name;
}

/** What the navigator may do: the verbs that MCP offers, with no way to confirm. */
export class Moves {
  private readonly toolbox: Toolbox;
  private readonly reading: Set<string>;
  private readonly lacking: Set<string>;

  constructor(private readonly goal: string) {
    const catalogue = readCatalogue();
    const offers = [...everyday, ...rarer]
      .filter(({ verb }) => !WITHHELD.test(verb))
      .map((offer) => ({
        ...offer,
        tool: offer.verb,
        args: [...offer.args.filter((name) => name !== 'confirm'), ...(offer.args.includes('role') ? ['label'] : [])],
      }));
    this.toolbox = new Toolbox(catalogue, offers);
    this.reading = new Set(catalogue.verbs.filter(({ kind }) => kind === 'read').map(({ name }) => name));
    this.lacking = new Set(catalogue.verbs.map(({ name }) => name));
    for (const { verb } of offers) this.lacking.delete(verb);
  }

  describe(): string {
    return this.toolbox
      .list()
      .map(({ name, description, inputSchema }) => {
        const all = Object.entries((inputSchema.properties ?? {}) as Record<string, JsonSchema>);
        const takesTarget = all.some(([key]) => key === 'role');
        const own = all.filter(([key]) =>
          takesTarget ? ![...SHARED_ARGUMENTS, 'label'].includes(key) : !key.startsWith('expect'),
        );
        const text = /_(type|paste|type_human)$/.test(name) ? ['text'] : [];
        const args = [...(takesTarget ? ['TARGET'] : []), ...text, ...own.map(describeArgument)];
        return `${name.replace('tsaagan_', '')}(${args.join(', ')}) ${description}`;
      })
      .join('\n');
  }

  /** Throws for a verb or an argument that is not on offer. */
  admit({ action, args }: Move): Request {
    const request = this.toolbox.admit(action, args);
    const named = this.goal.split(/\s+/).map((word) => word.replace(/^[("'`]+|[)"'`.,;:]+$/g, ''));
    const isNamed = (path: string): boolean =>
      named.includes(path) || ['"', "'", '`'].some((mark) => this.goal.includes(mark + path + mark));
    // A page must not be able to talk the navigator into handing it a file.
    if (request.action === 'upload_file' && ![request.args.path].flat().map(String).every(isNamed))
      throw new TsaaganError('not_allowed', 'The goal does not name that file.', 'Give its path as the goal does.');
    return request;
  }

  onlyReads(action: string): boolean {
    return this.reading.has(action);
  }

  /** A hint without the sentences that advise what the navigator cannot do. */
  usableHint(hint: string): string {
    const isOutOfReach = (sentence: string): boolean =>
      /confirm=|`tsaagan /.test(sentence) ||
      [...sentence.matchAll(/`(\w+)[` ]/g)].some(([, word = '']) => this.lacking.has(word));
    return hint
      .split(/(?<=\.) /)
      .filter((sentence) => !isOutOfReach(sentence))
      .join(' ');
  }
}
