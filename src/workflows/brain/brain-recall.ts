import type { Deadline } from '../../base/deadline.js';
import { ENTRY_COLUMNS, type Entry, type Kind, kinds, selectRows } from './brain.js';
import { embed, similarity } from './embeddings.js';

// Ranking every match of a common word would cost as much as the brain is large. So each word brings only its
// latest matches, all the words together bring theirs, and those candidates are ranked here.

const MOST_WORDS = 8;
const MATCHES_PER_WORD = 60;
const MOST_EMBEDDED = 3000;
const LEAST_SIMILAR = 0.35;
const HALF_LIFE_MS = 30 * 86_400_000;
const FILLERS = new Set('a an and the to of in on for is it my with from at by'.split(' '));

export interface Recalled {
  entries: Record<Kind, Entry[]>;
  embedMode: 'embeddings' | 'text';
  warning?: string;
}

async function latestMatches(kind: Kind, words: string[]): Promise<number[]> {
  const match = `kind : ${kind} AND text : (${words.map((word) => `"${word}"`).join(' AND ')})`;
  const sql = `SELECT rowid AS id FROM entry_words WHERE entry_words MATCH ? ORDER BY rowid DESC LIMIT ${MATCHES_PER_WORD}`;
  return (await selectRows<{ id: number }>(sql, [match])).map(({ id }) => id);
}

/** From 0 to 1 for each candidate: how much of the query it holds, with rare words counting for more. */
async function relevanceByWords(query: string): Promise<Map<number, number>> {
  const all = [...new Set(query.toLowerCase().match(/[\p{L}\p{N}]+/gu))];
  const telling = all.filter((word) => !FILLERS.has(word));
  const words = (telling.length > 0 ? telling : all).slice(0, MOST_WORDS);
  const relevance = new Map<number, number>();
  for (const kind of words.length > 0 ? kinds : []) {
    const matches = await Promise.all(words.map((word) => latestMatches(kind, [word])));
    const weights = matches.map((ids) => 1 / Math.log2(2 + Math.max(1, ids.length)));
    const total = weights.reduce((sum, weight) => sum + weight);
    for (const [index, ids] of matches.entries()) {
      for (const id of ids) relevance.set(id, (relevance.get(id) ?? 0) + (weights[index] ?? 0) / total);
    }
    if (words.length > 1) for (const id of await latestMatches(kind, words)) relevance.set(id, 1);
  }
  return relevance;
}

function scoreOf({ importance, ts }: Entry, relevance: number): number {
  return 0.6 * relevance + 0.25 * importance + 0.15 * 0.5 ** ((Date.now() - ts) / HALF_LIFE_MS);
}

/** The best of each kind, by relevance, importance and recency. */
export async function recallEntries(
  query: string,
  limit: number,
  deadline: Deadline,
  domain?: string,
): Promise<Recalled> {
  const [relevance, { vectors: [vector] = [], warning }] = await Promise.all([
    relevanceByWords(query),
    embed([query], deadline),
  ]);
  if (vector) {
    const sql = `SELECT id, embedding FROM entries WHERE embedding IS NOT NULL ORDER BY id DESC LIMIT ${MOST_EMBEDDED}`;
    for (const { id, embedding } of await selectRows<{ id: number; embedding: Uint8Array }>(sql)) {
      const closeness = similarity(vector, embedding);
      if (closeness >= LEAST_SIMILAR) relevance.set(id, Math.max(closeness, relevance.get(id) ?? 0));
    }
  }
  const candidates = await selectRows(
    `SELECT ${ENTRY_COLUMNS} FROM entries WHERE id IN (SELECT value FROM json_each(?))`,
    [JSON.stringify([...relevance.keys()])],
  );
  const ranked = candidates
    .filter((entry) => entry.domain === (domain ?? entry.domain))
    .map((entry) => ({ entry, score: scoreOf(entry, relevance.get(entry.id) ?? 0) }))
    .sort((a, b) => b.score - a.score)
    .map(({ entry }) => entry);
  const best = kinds.map((kind) => [kind, ranked.filter((entry) => entry.kind === kind).slice(0, limit)]);
  return { entries: Object.fromEntries(best), embedMode: vector ? 'embeddings' : 'text', warning };
}
