import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { channels } from '../../test/support/channels.js';
import { cliWords, succeeded } from '../../test/support/tsaagan.js';
import { connectMcp, printedBy } from './connect.js';

const cli = [process.execPath, channels.fresh.launcher];

/** The ways in to an installation. Each gives a function that runs a verb and gives its result as text. */
export const faces = {
  async MCP(lab, place) {
    const call = await connectMcp(lab, place, [...cli, 'mcp', 'tools=all']);
    return (verb, args) => call(`tsaagan_${verb === 'goto' ? 'navigate' : verb}`, args);
  },
  async 'JavaScript SDK'(_lab, place) {
    process.env.TSAAGAN_HOME = place.home;
    const client = (await import('../../dist/sdk.js')).createTsaagan({ session: 'javascript' });
    return async (verb, args) => {
      const { data, verify } = succeeded(await client.raw(verb, args), verb);
      return data.snapshot ?? JSON.stringify({ data, verify });
    };
  },
  async 'Python SDK'(lab, { env }) {
    const PYTHONPATH = join(import.meta.dirname, '../../clients/python');
    const python = spawn('python3', [join(import.meta.dirname, 'relay.py')], {
      env: { ...env, PYTHONPATH, TSAAGAN_JS: channels.fresh.launcher },
      stdio: ['pipe', 'pipe', 'inherit'],
    });
    lab.defer(() => python.kill());
    const answers = createInterface(python.stdout)[Symbol.asyncIterator]();
    return async (verb, args = {}) => {
      python.stdin.write(`${JSON.stringify([verb, args])}\n`);
      const { value } = await answers.next();
      succeeded(JSON.parse(value), verb);
      return value;
    };
  },
  CLI: async (_lab, place) => (verb, args) => printedBy(place, [...cli, verb, ...cliWords(args), '--plain']),
};
