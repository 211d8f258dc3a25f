import { z } from 'zod';
import type { Deadline } from '../../base/deadline.js';
import { messageOf } from '../../base/errors.js';

const EMBEDDING_MS = 5000;

const answerSchema = z.object({ data: z.array(z.object({ embedding: z.array(z.number()).min(1) })) });

/** With no vectors, `warning` says why, unless none were asked for. */
export interface Embedded {
  vectors?: Float32Array[];
  warning?: string;
}

/** Unit vectors from the OpenAI-style endpoint at `TSG_EMBED_URL`. Full text works without them. */
export async function embed(texts: string[], deadline: Deadline): Promise<Embedded> {
  const { TSG_EMBED_URL: url, TSG_EMBED_MODEL: model, TSG_EMBED_API_KEY: key } = process.env;
  if (!url || texts.length === 0) return {};
  try {
    const response = await fetch(url, {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...(key && { authorization: `Bearer ${key}` }) },
      body: JSON.stringify({ model, input: texts }),
      redirect: 'error',
      signal: AbortSignal.timeout(Math.ceil(deadline.within(EMBEDDING_MS).remainingMs)),
    });
    if (!response.ok) throw new Error(`it answered ${response.status}`);
    const data = answerSchema.safeParse(await response.json()).data?.data;
    if (data?.length !== texts.length) throw new Error('its answer has no embeddings');
    return {
      vectors: data.map(({ embedding }) => {
        const length = Math.hypot(...embedding) || 1;
        return Float32Array.from(embedding, (value) => value / length);
      }),
    };
  } catch (error) {
    return { warning: `TSG_EMBED_URL failed (${messageOf(error)}), so only full text was used.` };
  }
}

/** Zero for vectors of different models. */
export function similarity(vector: Float32Array, stored: Uint8Array): number {
  if (stored.byteLength !== vector.byteLength) return 0;
  const other = new Float32Array(stored.slice().buffer);
  return vector.reduce((sum, value, index) => sum + value * (other[index] ?? 0), 0);
}
