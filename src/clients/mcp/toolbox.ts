import type { Tool } from '@modelcontextprotocol/sdk/types.js';
import { TsaaganError } from '../../base/errors.js';
import { didYouMean, sameWord } from '../../base/suggest.js';
import type { Catalogue, JsonSchema, VerbDescription } from '../../daemon/catalogue.js';
import { type Args, isRecord, type Request } from '../../daemon/wire.js';
import { type Offer, SHARED_ARGUMENTS } from './offers.js';

const PREFIX = 'tsaagan_';
const NOT_IN_A_BATCH = ['start', 'stop', 'batch'];

interface Entry extends Offer {
  tool: string;
  description: VerbDescription;
  properties: Record<string, JsonSchema>;
}

/** The tools on offer, and the gate that turns a tool call into a request for the daemon. */
export class Toolbox {
  private readonly entries: Entry[];

  constructor({ verbs, common }: Catalogue, offers: Offer[]) {
    this.entries = verbs.flatMap((description) => {
      const offer = offers.find(({ verb }) => verb === description.name);
      if (!offer) return [];
      const known = Object.entries({ ...description.input.properties, ...common });
      const properties = Object.fromEntries(known.filter(([key]) => offer.args.includes(key)));
      return [{ ...offer, tool: offer.tool ?? offer.verb, description, properties }];
    });
  }

  list(): Tool[] {
    return this.entries.map(({ tool, description: { summary, kind, input }, properties, only, harmless }) => {
      const schemas = Object.entries(properties).map(([key, schema]) => [key, brief(key, schema, only?.[key])]);
      const required = input.required?.filter((key) => key in properties);
      return {
        name: PREFIX + tool,
        description: summary,
        inputSchema: { type: 'object', properties: Object.fromEntries(schemas), ...(required?.length && { required }) },
        annotations: kind === 'read' && !harmless ? { readOnlyHint: true } : { destructiveHint: !harmless },
      };
    });
  }

  admit(toolName: string, given: Args): Request {
    const entry = this.find(toolName);
    const args = admitArguments(entry, given);
    if (entry.verb === 'batch') args.steps = this.admitSteps(args.steps);
    return { action: entry.verb, args };
  }

  private find(toolName: string): Entry {
    const word = toolName.replace(PREFIX, '');
    const entry = this.entries.find(({ tool, verb }) => sameWord(word, [tool, verb]));
    if (entry) return entry;
    const guess = didYouMean(
      word,
      this.entries.map(({ tool }) => tool),
    );
    throw new TsaaganError(
      'not_allowed',
      `\`${word.slice(0, 100)}\` is not offered here.`,
      `${guess}Use a tool from the list.`,
    );
  }

  private admitSteps(steps: unknown): Request[] {
    const shape = 'Give steps as an array, such as [{"action": "click", "args": {"ref": "e5"}}].';
    if (!Array.isArray(steps)) throw new TsaaganError('bad_usage', '`steps` is not an array.', shape);
    return steps.map((step: unknown, index) => {
      const { action, args = {}, ...stray } = isRecord(step) ? step : ({} as Args);
      if (typeof action !== 'string' || !isRecord(args) || Object.keys(stray).length > 0) {
        throw new TsaaganError('bad_usage', `Step ${index + 1} is not {action, args}.`, shape);
      }
      const entry = this.find(action);
      const admitted = admitArguments(entry, args);
      if (NOT_IN_A_BATCH.includes(entry.verb) || 'confirm' in admitted) {
        const what = 'confirm' in admitted ? 'confirm' : entry.tool;
        throw new TsaaganError(
          'not_allowed',
          `Step ${index + 1}: a batch cannot hold \`${what}\`.`,
          'Call that tool by itself.',
        );
      }
      return { action: entry.verb, args: admitted };
    });
  }
}

function admitArguments({ tool, properties, only }: Entry, given: Args): Args {
  const keys = [...new Set([...Object.keys(properties), 'timeout'])];
  // Models often send null for an argument that they mean to leave out.
  const entries = Object.entries(given).filter(([, value]) => value !== null);
  return Object.fromEntries(
    entries.map(([word, value]) => {
      const key = sameWord(word, keys);
      if (!key) {
        const hint = `${didYouMean(word, keys)}It takes ${keys.join(', ')}.`;
        throw new TsaaganError('bad_usage', `${PREFIX}${tool} has no argument \`${word.slice(0, 100)}\`.`, hint);
      }
      const allowed = only?.[key];
      if (allowed && !sameWord(String(value), allowed)) {
        throw new TsaaganError(
          'not_allowed',
          `\`${key}\` can be ${allowed.join(' or ')} here.`,
          'Only the user can set anything else.',
        );
      }
      return [key, value];
    }),
  );
}

/** A schema with what a model needs and no more, since the list is sent with every prompt. */
function brief(key: string, schema: JsonSchema, only?: string[]): JsonSchema {
  const { type, enum: choices, items, properties, required, description } = schema.anyOf ? widest(schema) : schema;
  return {
    type,
    enum: only ?? choices,
    items: items && brief(key, { ...items, description: undefined }),
    properties:
      properties &&
      Object.fromEntries(
        Object.entries(properties).map(([name, inner]) => [name, brief(name, { ...inner, description: undefined })]),
      ),
    required,
    description: SHARED_ARGUMENTS.includes(key) ? undefined : description,
  };
}

/** Several hosts refuse unions, so one branch stands for them all. The daemon still accepts each. */
function widest({ anyOf = [], description }: JsonSchema): JsonSchema {
  const branch =
    anyOf.find(({ type }) => type === 'array') ??
    anyOf.find((each) => each.type === 'string' && !each.enum && each.const === undefined) ??
    anyOf[0];
  return { ...branch, description };
}
