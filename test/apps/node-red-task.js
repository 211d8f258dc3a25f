import { succeeded } from '../support/tsaagan.js';

const NODE_NAME = 'Heartbeat <1/s> "ü"';

/**
 * Signs in to Node-RED, then builds and deploys a flow. `run(verb, args)` is any client of Tsaagan, and gives the verb's
 * result.
 */
export async function buildFlow(run, { url, username, password }) {
  const step = async (verb, args) =>
    succeeded(await run(verb, { ...args, timeout: 40_000 }), `${verb} ${JSON.stringify(args)}`);
  const place = (type, toX, toY, expectText) =>
    step('drag', { fromSelector: `[data-palette-type=${type}]`, toX, toY, expectText });

  await step('goto', { url, expectText: 'Username' });
  await step('fill_form', {
    fields: [
      { label: 'Username', value: username },
      { label: 'Password', value: password },
    ],
    submit: true,
    expectText: 'Flow 1',
  });
  await place('inject', 330, 220, 'timestamp');
  await place('debug', 520, 340, 'debug 1');
  await step('drag', { fromSelector: '.red-ui-flow-port-output', toSelector: '.red-ui-flow-port-input' });
  await step('click', { text: 'timestamp', double: true, expectText: 'Edit inject node' });
  await step('type', { label: 'Name', text: NODE_NAME });
  await step('select', { selector: '#inject-time-type-select', label: 'interval' });
  await step('click', { text: 'Done', expectGone: 'Edit inject node' });
  await step('click', { text: 'Deploy', confirm: true, expectText: 'Successfully deployed' });
}

/** What Node-RED's API holds, in the form of `expectedFlow`. */
export async function deployedFlow(nodeRed) {
  const nodes = (await nodeRed.flows()).filter(({ type }) => type !== 'tab');
  const typeOf = (id) => nodes.find((node) => node.id === id).type;
  return nodes.map(({ type, name, repeat = null, wires }) => ({
    type,
    name,
    repeat,
    wiredTo: wires.flat().map(typeOf),
  }));
}

export const expectedFlow = [
  { type: 'inject', name: NODE_NAME, repeat: '1', wiredTo: ['debug'] },
  { type: 'debug', name: 'debug 1', repeat: null, wiredTo: [] },
];
