import { expect, onTestFinished, test } from 'vitest';
import { useTsaagan } from '../support/index.js';
import { startNodeRed } from './node-red.js';
import { buildFlow, deployedFlow, expectedFlow } from './node-red-task.js';

const tsaagan = useTsaagan();

test('the CLI alone signs in to Node-RED, and builds and deploys a flow', { timeout: 240_000 }, async () => {
  const nodeRed = await startNodeRed();
  onTestFinished(nodeRed.close);
  await buildFlow((verb, args) => tsaagan.run(verb, args), nodeRed);
  expect(await deployedFlow(nodeRed)).toEqual(expectedFlow);
});
