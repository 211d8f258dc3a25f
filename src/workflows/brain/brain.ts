import type { Deadline } from '../../base/deadline.js';
import { redactor } from '../../safety/secrets/redactor.js';
import { hasBrain, openBrain } from './brain-store.js';
import { embed } from './embeddings.js';

export const kinds = ['episode', 'lesson', 'procedure', 'rule'] as const;
export type Kind = (typeof kinds)[number];

export interface NewEntry {
  kind: Kind;
  domain: string;
  text: string;
  /** Entries of one kind and domain that share a key are one entry, which counts its repeats. */
  key?: string;
  ok?: boolean;
  /** Written by a model that had read a page, so it may be the page's words. */
  untrusted?: boolean;
  data?: unknown;
}

export interface Entry {
  id: number;
  kind: Kind;
  domain: string;
  text: string;
  ok: number;
  untrusted: number;
  count: number;
  importance: number;
  ts: number;
  data: string | null;
}

export const ENTRY_COLUMNS = 'id, kind, domain, text, ok, untrusted, count, importance, ts, data';

const IMPORTANCE: Record<Kind, number> = { episode: 0.3, lesson: 0.6, procedure: 0.8, rule: 1 };

/** Grows with each write, so that readers know when what they hold is old. */
export let revision = 0;

export const keyOfText = (text: string): string =>
  text
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .replace(/[. ]+$/, '')
    .trim();

/** All of them or none, and on disk before it returns. Gives a warning if they could not be embedded. */
export async function addEntries(given: NewEntry[], deadline: Deadline): Promise<string | undefined> {
  const entries = redactor.value(given);
  const [database, { vectors, warning }] = await Promise.all([
    openBrain(),
    embed(
      entries.map(({ text }) => text),
      deadline,
    ),
  ]);
  database.exec('BEGIN');
  try {
    for (const [index, { kind, domain, text, key = null, ok = true, untrusted = false, data }] of entries.entries()) {
      const vector = vectors?.[index];
      database.run(
        `INSERT INTO entries (kind, domain, text, key, ok, untrusted, importance, ts, data, embedding) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
         ON CONFLICT (kind, domain, key) WHERE key IS NOT NULL
         DO UPDATE SET count = count + 1, ts = excluded.ts, data = excluded.data, importance = min(1, importance + 0.1)`,
        [
          kind,
          domain,
          text,
          key,
          ok,
          untrusted,
          IMPORTANCE[kind] + (ok ? 0 : 0.1),
          Date.now(),
          data === undefined ? null : JSON.stringify(data),
          vector ? new Uint8Array(vector.buffer) : null,
        ],
      );
    }
    database.exec('COMMIT');
  } catch (error) {
    if (database.inTransaction) database.exec('ROLLBACK');
    throw error;
  }
  revision++;
  return warning;
}

/** Reading makes no brain where there is none. */
export async function selectRows<Row = Entry>(sql: string, values: (string | number)[] = []): Promise<Row[]> {
  return hasBrain() ? ((await openBrain()).all(sql, values) as Row[]) : [];
}

export function entriesOfSite(kind: Kind, domain: string, limit: number): Promise<Entry[]> {
  return selectRows(
    `SELECT ${ENTRY_COLUMNS} FROM entries WHERE kind = ? AND domain = ? AND key IS NOT NULL ORDER BY importance DESC, ts DESC LIMIT ?`,
    [kind, domain, limit],
  );
}

export async function trackRecord(domain?: string): Promise<{ runs: number; successes: number }> {
  const sql = `SELECT count(*) AS runs, coalesce(sum(ok), 0) AS successes FROM entries WHERE kind = 'episode'`;
  const [track] = await selectRows<{ runs: number; successes: number }>(
    domain ? `${sql} AND domain = ?` : sql,
    domain ? [domain] : [],
  );
  return track ?? { runs: 0, successes: 0 };
}

export async function countOf(kind: Kind): Promise<number> {
  const [row] = await selectRows<{ count: number }>('SELECT count(*) AS count FROM entries WHERE kind = ?', [kind]);
  return row?.count ?? 0;
}

export async function forgetSite(domain: string): Promise<void> {
  if (!hasBrain()) return;
  (await openBrain()).run('DELETE FROM entries WHERE domain = ?', [domain]);
  revision++;
}

/** Makes a rule of each lesson that has been learnt at least `min` times. A rule keeps its lesson's mark. */
export async function synthesizeRules(domain: string, min: number, deadline: Deadline): Promise<Entry[]> {
  const known = new Set((await entriesOfSite('rule', domain, 1000)).map(({ text }) => text));
  const lessons = (await entriesOfSite('lesson', domain, 20)).filter(
    ({ count, text }) => count >= min && !known.has(text),
  );
  const rules = lessons.map(
    ({ text, untrusted }): NewEntry => ({
      kind: 'rule',
      domain,
      text,
      key: keyOfText(text),
      untrusted: untrusted === 1,
    }),
  );
  if (rules.length > 0) await addEntries(rules, deadline);
  return entriesOfSite('rule', domain, 100);
}
