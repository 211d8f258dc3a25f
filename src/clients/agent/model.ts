import OpenAI from 'openai';
import { z } from 'zod';
import { messageOf, TsaaganError } from '../../base/errors.js';
import type { RunReport } from '../../base/run-report.js';
import type { Endpoint, Role } from './providers.js';
import { CALL_MS, transportTo } from './transport.js';

const RETRIES = 3;
const ASKS = 3;
const CHARACTERS_PER_TOKEN = 4;
/** Groq answers 400 where others would pass the model's bad reply on. */
const BAD_REPLY_CODES = ['tool_use_failed', 'output_parse_failed'];

export interface Prompt {
  system: string;
  user: string;
  /** A PNG, in base64. */
  image?: string;
}

/** Models wrap their JSON in fences, thoughts and pleasantries. */
function objectIn(reply: string): unknown {
  const text = reply.replace(/<think>.*?<\/think>/gs, '');
  return JSON.parse(text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1));
}

export class Model {
  readonly usage: RunReport['usage'] = { calls: 0, promptTokens: 0, completionTokens: 0 };
  private readonly client: OpenAI;

  constructor(
    private readonly endpoint: Endpoint,
    private readonly signal: AbortSignal,
  ) {
    this.client = new OpenAI({
      baseURL: endpoint.base,
      apiKey: 'the transport adds it',
      maxRetries: RETRIES,
      timeout: CALL_MS,
      fetch: transportTo(endpoint),
    });
  }

  get tokens(): number {
    return this.usage.promptTokens + this.usage.completionTokens;
  }

  private async complete(role: Role, { system, user, image }: Prompt): Promise<string> {
    const picture = { type: 'image_url', image_url: { url: `data:image/png;base64,${image}` } } as const;
    const messages: OpenAI.ChatCompletionMessageParam[] = [
      { role: 'system', content: system },
      { role: 'user', content: image ? [{ type: 'text', text: user }, picture] : user },
    ];
    this.usage.calls++;
    try {
      // Providers differ in every other field, such as the name of the limit on tokens, so none is sent.
      const answer: Partial<OpenAI.ChatCompletion> = await this.client.chat.completions.create(
        { model: this.endpoint.models[role], messages },
        { signal: this.signal },
      );
      const reply = String(answer?.choices?.[0]?.message?.content ?? '');
      // An estimate, for a server that reports no usage, keeps the token budget in force.
      const {
        prompt_tokens: read = Math.ceil((system.length + user.length) / CHARACTERS_PER_TOKEN),
        completion_tokens: written = Math.ceil(reply.length / CHARACTERS_PER_TOKEN),
        total_tokens: total = 0,
      } = answer?.usage ?? {};
      this.usage.promptTokens += read;
      // Some providers count a model's thinking only in the total.
      this.usage.completionTokens += Math.max(written, total - read);
      return reply;
    } catch (error) {
      if (this.signal.aborted)
        throw new TsaaganError('cancelled', 'The run was cancelled.', 'See `journal` for how far it got.');
      if (error instanceof SyntaxError) return '';
      if (error instanceof OpenAI.APIError && BAD_REPLY_CODES.includes(String(error.code))) return '';
      const { key } = this.endpoint;
      const cause = (key ? messageOf(error).replaceAll(key, '[secret]') : messageOf(error)).slice(0, 500);
      const limited = error instanceof OpenAI.RateLimitError;
      throw new TsaaganError(
        limited ? 'rate_limited' : 'no_model',
        `The model failed: ${cause}`,
        limited ? 'Try again later.' : 'Check the provider, its key, its credit and limits, and the name of the model.',
      );
    }
  }

  /** Asks again, saying what was wrong, when a reply is empty or not of this shape. */
  async ask<Shape extends z.ZodType>(role: Role, prompt: Prompt, shape: Shape): Promise<z.output<Shape>> {
    let problem = '';
    for (let attempt = 0; attempt < ASKS; attempt++) {
      const user = problem
        ? `${prompt.user}\n\nYour last reply could not be used: ${problem}. Reply with the JSON object alone.`
        : prompt.user;
      const reply = await this.complete(role, { ...prompt, user });
      try {
        return shape.parse(objectIn(reply));
      } catch (error) {
        problem =
          error instanceof z.ZodError
            ? z.prettifyError(error).replace(/\s+/g, ' ')
            : reply.trim()
              ? 'it held no JSON object'
              : 'it was empty';
      }
    }
    throw new TsaaganError(
      'no_model',
      `The model gave no usable reply in ${ASKS} tries: ${problem}.`,
      'Use a model that can follow a JSON format.',
    );
  }
}
