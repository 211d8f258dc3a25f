import { spawn } from 'node:child_process';
import { expect, onTestFinished, test } from 'vitest';
import { useSite, useTsaagan } from '../support/index.js';
import { store, useKeyring } from './keyring.js';

const keyring = useKeyring();
const site = useSite();
const tsaagan = useTsaagan({ channel: 'fresh', env: keyring.env, start: false });

test('opening a site never asks to unlock the keychain', async () => {
  await store(tsaagan, { service: 'bank', origin: site.origins.main }, 'Manchester1987!');
  keyring.lock();
  const monitor = spawn('dbus-monitor', ['--session', 'type=method_call'], { env: { ...process.env, ...keyring.env } });
  onTestFinished(() => monitor.kill());
  let calls = '';
  monitor.stdout.on('data', (chunk) => {
    calls += chunk;
  });
  await expect.poll(() => calls).toContain('NameLost');
  await tsaagan.start();
  await tsaagan.open(site.page('<p>Welcome</p>'));
  await expect.poll(() => calls).toContain('member=SearchItems');
  expect(calls).not.toMatch(/member=(Unlock|Prompt|GetSecret)/);
});
