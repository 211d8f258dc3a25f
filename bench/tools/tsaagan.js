import { channels } from '../../test/support/channels.js';
import { cliWords, succeeded } from '../../test/support/tsaagan.js';
import { connectMcp, printedBy } from './connect.js';

const cli = [process.execPath, channels.fresh.launcher];

function toolOver(call) {
  return {
    open: (url) => call('goto', { url }),
    snapshot: (options) => call('snapshot', { ...options }),
    click: (ref, options) => call('click', { ref, ...options }),
    fill: (ref, text) => call('type', { ref, text }),
    fillForm: (fields) =>
      call('fill_form', { fields: fields.map(({ ref, text }) => ({ ref, value: text })), submit: true }),
  };
}

/** Where nothing is started yet, the server starts a headless browser by itself. */
export async function tsaaganMcp(lab, place) {
  const call = await connectMcp(lab, place, [...cli, 'mcp']);
  return toolOver((verb, args) => call(`tsaagan_${verb === 'goto' ? 'navigate' : verb}`, args));
}

export async function tsaaganCli(_lab, place) {
  await place.start();
  return toolOver((verb, args) => printedBy(place, [...cli, verb, ...cliWords(args), '--plain']));
}

export async function tsaaganSdk(lab, place) {
  await place.start();
  const { Tsaagan } = await import('../../dist/sdk.js');
  process.env.TSAAGAN_HOME = place.home;
  const client = new Tsaagan({ autoStart: false });
  lab.defer(() => client.close());
  return toolOver(async (verb, args) => {
    const { data, verify } = succeeded(await client.raw(verb, args), verb);
    return data.snapshot ?? JSON.stringify(verify);
  });
}
