import { expect, onTestFinished, test } from 'vitest';
import { startNodeRed } from '../apps/node-red.js';
import { buildFlow, deployedFlow, expectedFlow } from '../apps/node-red-task.js';
import { useTsaagan } from '../support/index.js';

const native = useTsaagan({ channel: 'native' });
const headless = useTsaagan({ channel: 'fresh' });

test('the Node-RED task, recorded natively, replays natively and headless', { timeout: 400_000 }, async () => {
  let nodeRed = await startNodeRed();
  onTestFinished(() => nodeRed.close());
  await native.ok('record_start');
  await buildFlow((verb, args) => native.call(verb, args), nodeRed);
  const { path } = await native.ok('record_stop');

  for (const tsaagan of [native, headless]) {
    await native.ok('goto', { url: 'about:blank' });
    await nodeRed.close();
    nodeRed = await startNodeRed(nodeRed.port);
    expect(await deployedFlow(nodeRed)).toEqual([]);
    await tsaagan.ok('replay', { path, var: { password: nodeRed.password } });
    expect(await deployedFlow(nodeRed)).toEqual(expectedFlow);
  }
});
