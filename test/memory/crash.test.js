import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import sqlite from 'node-sqlite3-wasm';
import { expect, test } from 'vitest';
import { signal, until, useTsaagan } from '../support/index.js';

const tsaagan = useTsaagan({ start: false });
const KILLS = Number(process.env.KILLS ?? 8);

const run = (goal) => ({
  ...{ ok: false, needsHuman: false, goal, plan: [], result: '', stopped: 'gave_up', steps: 0, selfHeals: 0 },
  ...{ replayed: false, ms: 0, usage: { calls: 0, promptTokens: 0, completionTokens: 0 }, trajectory: [] },
});

test(`killing the daemon in the middle of writes, ${KILLS} times, loses nothing acknowledged`, {
  timeout: KILLS * 30_000,
}, async () => {
  const acknowledged = { notes: [], lessons: [], runs: [] };
  const writers = {
    notes: (text, round) => ['remember', { domain: `site${round}.test`, note: text }],
    lessons: (text) => ['brain', { op: 'learn', domain: 'a.test', query: text }],
    runs: (text) => ['file_run', { run: run(text) }],
  };
  const startDaemon = async () => (await tsaagan.cli(['daemon', 'start', 'port=0'])).result.pid;

  for (let round = 0; round < KILLS; round++) {
    const pid = await startDaemon();
    const enough = acknowledged.lessons.length + 1 + (round % 4);
    const writing = Object.entries(writers).map(async ([kind, request]) => {
      for (let count = 0; count < 500; count++) {
        const text = `${kind} ${round} ${count}`;
        const reply = await tsaagan.call(...request(text, round)).catch(() => undefined);
        if (!reply || reply.code === 'daemon_gone') return;
        expect(reply).toMatchObject({ ok: true });
        acknowledged[kind].push(text);
      }
    });
    await until('some writes', () => acknowledged.lessons.length >= enough);
    signal(pid, 'SIGKILL');
    await Promise.all(writing);
  }

  await startDaemon();
  const sites = await Promise.all(
    Array.from({ length: KILLS }, (_, round) => tsaagan.ok('recall', { domain: `site${round}.test` })),
  );
  expect(sites.flatMap(({ notes }) => notes.map(({ note }) => note))).toEqual(
    expect.arrayContaining(acknowledged.notes),
  );
  expect((await tsaagan.ok('journal', { n: 1000 })).runs.map(({ goal }) => goal)).toEqual(
    expect.arrayContaining(acknowledged.runs.slice(-800)),
  );
  await tsaagan.cli(['daemon', 'stop']);

  const copy = join(tsaagan.folder, 'copy.db');
  for (const ending of ['', '-wal']) copyFileSync(join(tsaagan.home, `brain.db${ending}`), copy + ending);
  const database = new sqlite.Database(copy);
  database.exec('PRAGMA locking_mode = EXCLUSIVE');
  expect(database.all('PRAGMA integrity_check')).toEqual([{ integrity_check: 'ok' }]);
  expect(database.all('SELECT text FROM entries').map(({ text }) => text)).toEqual(
    expect.arrayContaining(acknowledged.lessons),
  );
  database.close();
});
