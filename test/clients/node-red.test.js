import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { ElicitRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { describe, expect, onTestFinished, test } from 'vitest';
import { methodName } from '../../src/clients/sdk/methods.ts';
import { startNodeRed } from '../apps/node-red.js';
import { buildFlow, deployedFlow, expectedFlow } from '../apps/node-red-task.js';
import { channels } from '../support/channels.js';
import { useTsaagan } from '../support/index.js';
import { connectMcp, loadSdk, pythonEnvironment, repository } from './support.js';

/** Each client starts a browser by itself, and gives `run(verb, args)` and `close()`. */
const clients = {
  async 'the official MCP client'(tsaagan, start) {
    const { call, client } = await connectMcp(tsaagan, { capabilities: { elicitation: {} } });
    client.setRequestHandler(ElicitRequestSchema, () => ({ action: 'accept', content: { allow: true } }));
    expect(await call('start', start)).toMatchObject({ ok: true });
    return { run: (verb, args) => call(verb === 'goto' ? 'navigate' : verb, args), close: () => client.close() };
  },
  async 'the JavaScript SDK'(tsaagan, start) {
    const browser = (await loadSdk(tsaagan)).createTsaagan(start);
    return { run: (verb, args) => browser[methodName(verb)](args), close: () => browser.close() };
  },
  async 'the Python client'(tsaagan, start) {
    const python = spawn('python3', [repository('test/clients/python_relay.py'), JSON.stringify(start)], {
      env: pythonEnvironment(tsaagan),
      stdio: ['pipe', 'pipe', 'inherit'],
    });
    const replies = createInterface(python.stdout)[Symbol.asyncIterator]();
    const run = async (verb, args) => {
      python.stdin.write(`${JSON.stringify([verb, args])}\n`);
      return JSON.parse((await replies.next()).value);
    };
    return { run, close: () => python.stdin.end() };
  },
};

const modesOf = (name) => (process.env.FULL ? ['native', 'fresh'] : [name.includes('MCP') ? 'native' : 'fresh']);

describe.for(Object.keys(clients).flatMap((name) => modesOf(name).map((mode) => [name, mode])))(
  '%s, in %s mode',
  ([name, channel]) => {
    const tsaagan = useTsaagan({ channel, start: false });

    test('signs in to Node-RED, deploys a flow, and leaves nothing running', { timeout: 300_000 }, async () => {
      const nodeRed = await startNodeRed();
      onTestFinished(nodeRed.close);
      const { run, close } = await clients[name](tsaagan, channels[channel].start);
      await buildFlow(run, nodeRed);
      expect(await deployedFlow(nodeRed)).toEqual(expectedFlow);
      await close();
      await expect.poll(() => tsaagan.processes()).toEqual([]);
    });
  },
);
