import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { expect, onTestFinished, test } from 'vitest';
import { csvAt } from '../apps/tables/support.js';
import { execute, launcher, repository } from '../clients/support.js';
import { useTsaagan } from '../support/index.js';
import { useKeyring } from '../trust/keyring.js';

// Runs the monthly job of docs/recipes.md as it is written there.

/** Debian's, which has Django. */
const PYTHON = '/usr/bin/python3';
const PASSWORD = 'Tern-41-quay';
const keyring = useKeyring();
const tsaagan = useTsaagan({ channel: 'native', env: keyring.env, start: { confirm: undefined } });

async function startPortal(database) {
  const server = spawn(PYTHON, [join(import.meta.dirname, 'portal.py'), database, PASSWORD], {
    stdio: ['pipe', 'pipe', 'ignore'],
  });
  onTestFinished(() => void server.stdin.end());
  const [port] = await Promise.race([
    once(createInterface(server.stdout), 'line'),
    once(server, 'exit').then(() =>
      Promise.reject(new Error('The portal did not start. Is python3-django installed?')),
    ),
  ]);
  return `http://127.0.0.1:${port}`;
}

test('a recorded job signs in from the keychain at human pace, and leaves a CSV equal to the database', {
  timeout: 240_000,
}, async () => {
  const database = join(tsaagan.folder, 'portal.db');
  const origin = await startPortal(database);
  const sql = (statement) => {
    const script =
      'import json, sqlite3, sys; print(json.dumps(sqlite3.connect(sys.argv[1], isolation_level=None).execute(sys.argv[2]).fetchall()))';
    return JSON.parse(execFileSync(PYTHON, ['-c', script, database, statement], { encoding: 'utf8' }));
  };
  const usersIn = (region) => [
    ['Username', 'Email address', 'First name', 'Last name', 'Staff status'],
    ...sql(
      `SELECT username, email, first_name, last_name, iif(is_staff, 'True', 'False') FROM auth_user WHERE email LIKE '%${region}%' ORDER BY username`,
    ),
  ];
  symlinkSync(launcher, join(tsaagan.folder, 'bin/tsaagan'));
  const [record, replay] = [
    ...readFileSync(repository('docs/recipes.md'), 'utf8').matchAll(/^```bash\n(.*?)^```/gms),
  ].map(([, source]) => source.replaceAll('https://portal.example.com', origin));
  const run = (source) =>
    execute('bash', ['-e', '-c', `{ ${source} } <<< "$0"`, PASSWORD], { env: tsaagan.env, cwd: tsaagan.folder }).catch(
      ({ stdout, stderr }) => {
        throw new Error(`${source}\n${stdout.slice(-3000)}${stderr}`);
      },
    );

  await run(record);
  expect(csvAt(join(tsaagan.folder, 'north.csv'))).toEqual(usersIn('north'));
  expect(keyring.read('tsaagan:portal', 'ada')).toBe(PASSWORD);

  // Another day: signed out, and with other data.
  await tsaagan.run('stop');
  sql('DELETE FROM django_session');
  sql("UPDATE auth_user SET last_name = 'Changed' WHERE id % 9 = 0");
  await tsaagan.start();
  const { results } = JSON.parse((await run(replay)).stdout);

  expect(csvAt(join(tsaagan.folder, 'south.csv'))).toEqual(usersIn('south'));
  expect(sql('SELECT count(*) FROM django_session')).toEqual([[1]]);
  const resultOf = (verb) => results.find(({ action }) => action === verb).result;
  expect(resultOf('login')).toMatchObject({ outcome: 'signed_in', pace: 'human', via: { input: 'os' } });
  expect(resultOf('extract')).toMatchObject({ rows: 225, pages: 3, complete: true });
});
