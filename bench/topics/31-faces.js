import assert from 'node:assert/strict';
import { channels } from '../../test/support/channels.js';
import { timed } from '../measure.js';
import { counterPage } from '../pages.js';
import { connectMcp } from '../tools/connect.js';

/** Each gives a function that runs a verb, and gives text that holds its result. */
const faces = {
  async MCP(lab, tsaagan) {
    const call = await connectMcp(lab, tsaagan, [process.execPath, channels.fresh.launcher, 'mcp']);
    return (verb, args) => call(`tsaagan_${verb === 'goto' ? 'navigate' : verb}`, args);
  },
  async 'JavaScript SDK'(_lab, tsaagan) {
    process.env.TSAAGAN_HOME = tsaagan.home;
    const client = (await import('../../dist/sdk.js')).createTsaagan({ session: 'sdk' });
    return async (verb, args) => JSON.stringify(await client.raw(verb, args));
  },
};

/** The time of `status` through a face, less that of the same verb sent straight to the socket. */
async function overhead(lab, name) {
  const tsaagan = await lab.tsaagan();
  const page = await tsaagan.open(counterPage(lab.site));
  const call = await faces[name](lab, tsaagan);
  await call('goto', { url: page.url });
  return async () => {
    const direct = await timed(() => tsaagan.ok('status'));
    const { ms, result } = await timed(() => call('status', {}));
    assert.ok(result.includes(page.url));
    return ms - direct.ms;
  };
}

export default {
  title: 'Ways in',
  contenders: Object.keys(faces),
  rows: [{ name: 'Time added to a call', goal: 'under 3', samples: 200, warmUps: 20, prepare: overhead }],
};
