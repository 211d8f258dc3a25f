import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import sqlite from 'node-sqlite3-wasm';
import { timed } from '../measure.js';

const VERBS = 'open export download approve archive search filter rename share print'.split(' ');
const THINGS = 'invoice report ticket order customer project message folder payment booking contract'.split(' ');
const KINDS = ['episode', 'episode', 'episode', 'lesson', 'procedure', 'rule'];

/** Fills a new brain behind the daemon's back, as one acknowledged write at a time would take minutes. */
async function fill(tsaagan, count) {
  await tsaagan.cli(['brain', 'learn', 'The zebra ledger is under Archive', 'domain=site0.test']);
  const path = join(tsaagan.home, 'brain.db');
  rmSync(`${path}.lock`, { recursive: true, force: true });
  const database = new sqlite.Database(path);
  database.exec('PRAGMA locking_mode = EXCLUSIVE; BEGIN');
  const insert = database.prepare(
    'INSERT INTO entries (kind, domain, text, ok, untrusted, importance, ts) VALUES (?, ?, ?, 1, 0, 0.5, ?)',
  );
  for (let n = 1; n < count; n++) {
    insert.run([
      KINDS[n % 6],
      `site${n % 200}.test`,
      `${VERBS[n % 10]} the ${THINGS[n % 11]} number ${n} from the ${THINGS[n % 7]} page`,
      Date.now() - (count - n) * 60_000,
    ]);
  }
  insert.finalize();
  database.exec('COMMIT');
  database.close();
  await tsaagan.cli(['daemon', 'start', 'port=0']);
}

const recall = (count) => ({
  name: `Recall over ${count.toLocaleString('en')} entries`,
  goal: count === 100_000 ? 'under 50' : undefined,
  optional: count > 100_000,
  async prepare(lab) {
    const tsaagan = await lab.installation();
    await fill(tsaagan, count);
    return async (round) => {
      const query = `${VERBS[round % 10]} the ${THINGS[round % 11]} page of the zebra ledger`;
      const { ms, result } = await timed(() => tsaagan.ok('brain', { op: 'recall', query }));
      assert(
        result.episodes.length === 10 && result.learnings.some(({ note }) => note.includes('zebra')),
        JSON.stringify(result),
      );
      return ms;
    };
  },
});

export default {
  title: 'The brain, at the daemon',
  contenders: ['Tsaagan'],
  rows: [recall(100_000), recall(1_000_000)],
};
