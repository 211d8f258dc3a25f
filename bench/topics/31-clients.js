import assert from 'node:assert/strict';
import { timed } from '../measure.js';
import { counterPage } from '../pages.js';
import { faces } from '../tools/clients.js';
import { prepareVerb, verbRows } from '../verb-work.js';

const sharedFace = (lab, name) => lab.once(name, async () => faces[name](lab, await lab.tsaagan()));

/** The time of `status` through a face, less that of the same verb sent straight to the socket. */
async function overhead(lab, name) {
  const tsaagan = await lab.tsaagan();
  const page = await tsaagan.open(counterPage(lab.site));
  const call = await sharedFace(lab, name);
  await call('goto', { url: page.url });
  return async () => {
    const direct = await timed(() => tsaagan.ok('status'));
    const { ms, result } = await timed(() => call('status', {}));
    assert.ok(result.includes(page.url));
    return ms - direct.ms;
  };
}

export default {
  title: 'Ways in, in fresh mode',
  contenders: Object.keys(faces),
  rows: [
    { name: 'Time added to a call', samples: 100, warmUps: 20, prepare: overhead },
    ...verbRows(async (lab, name, verb, more) =>
      prepareVerb(lab, await lab.tsaagan(), verb, { more, call: await sharedFace(lab, name) }),
    ),
  ],
};
