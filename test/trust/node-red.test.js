import { expect, onTestFinished, test } from 'vitest';
import { startNodeRed } from '../apps/node-red.js';
import { useTsaagan } from '../support/index.js';
import { store, useKeyring } from './keyring.js';

const keyring = useKeyring();
const tsaagan = useTsaagan({ channel: 'native', env: keyring.env });

test('native mode signs in to Node-RED from the vault', { timeout: 180_000 }, async () => {
  const nodeRed = await startNodeRed();
  onTestFinished(nodeRed.close);
  await store(tsaagan, { service: 'node-red', account: nodeRed.username, origin: nodeRed.url }, nodeRed.password);
  await tsaagan.ok('goto', { url: nodeRed.url, expectText: 'Username' });
  expect(await tsaagan.run('login')).toMatchObject({ ok: true, outcome: 'signed_in', via: { input: 'os' } });
  // The editor shows its flows only to a holder of a token.
  await tsaagan.ok('wait_for', { text: 'Flow 1', timeout: 40_000 });
});
