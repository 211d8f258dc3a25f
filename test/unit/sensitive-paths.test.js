import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test, vi } from 'vitest';
import { isSensitivePath } from '../../src/safety/policy/sensitive-paths.js';

const folder = mkdtempSync(join(tmpdir(), 'uploads-'));
mkdirSync(join(folder, 'state'));
vi.stubEnv('TSAAGAN_HOME', join(folder, 'state'));
afterAll(() => rmSync(folder, { recursive: true }));

function isHeld(name, content = 'made up') {
  writeFileSync(join(folder, name), content);
  return isSensitivePath(join(folder, name));
}

test('files that are named like keys, credentials or password exports are sensitive', () => {
  const names =
    'server.key|prod.env|.env.local|id_ed25519_work|credentials (1).json|Chrome Passwords.csv|AuthKey_9X.p8|release.jks|bitwarden_export_2027.json|client_secret_81.json|deploy_accessKeys.csv|secrets.yaml|github-recovery-codes.txt|terraform.tfstate|cert.pem.bak';
  expect(names.split('|').filter((name) => !isHeld(name))).toEqual([]);
});

test('ordinary files are not', () => {
  const names =
    'id_ed25519.pub|environment.csv|keyboard.png|password-reset-screen.png|Secretary notes.txt|Secret Santa.xlsx|.env.example|cv.pdf|monkey.json';
  expect(names.split('|').filter((name) => isHeld(name))).toEqual([]);
});

test('a key or a password export is known by its start, whatever it is called', () => {
  expect(isHeld('notes.txt', '-----BEGIN OPENSSH PRIVATE KEY-----\nmade up')).toBe(true);
  expect(isHeld('export.csv', 'name,url,username,password,note\n')).toBe(true);
  expect(isHeld('people.csv', 'name,url,city\n')).toBe(false);
});

test('a slide deck is not a key, though both end in .key', () => {
  expect(isHeld('Talk.key', 'PK\u0003\u0004')).toBe(false);
});
