import { pathToFileURL } from 'node:url';
import { afterEach, describe, expect, test } from 'vitest';
import { useSite, useTsaagan } from '../support/index.js';
import { connectMcp } from './support.js';

const site = useSite();
const shop = () => site.page('<button id="pay">Pay now</button>');
const outsidePage = () => site.page('Outside', { origin: 'foreign' });

async function expectGuarded({ call }) {
  const [inside, outside] = [shop(), outsidePage()];
  expect((await call('navigate', { url: outside.url })).text).toContain('not_allowed');
  expect(await call('navigate', { url: inside.url })).toMatchObject({ ok: true });
  await inside.opened();
  expect((await call('click', { text: 'Pay now' })).text).toContain('needs_confirmation');
  expect([outside.loads, await inside.clicks()]).toEqual([0, []]);
}

describe.each(['fresh', ...(process.env.FULL ? ['native', 'applescript'] : [])])('a model in %s mode', (channel) => {
  const tsaagan = useTsaagan({ channel, start: false });
  afterEach(() => tsaagan.run('stop'));

  test("has its server's guards in a daemon that ran already, and binds nobody else", async () => {
    await tsaagan.start({ confirm: 'off', files: true });
    const env = { TSG_ALLOWED_HOSTS: site.origins.main, TSG_CONFIRM_CONSEQUENTIAL: '1' };
    const model = await connectMcp(tsaagan, { env });
    await expectGuarded(model);
    const url = pathToFileURL(tsaagan.file('notes.txt', 'Private')).href;
    expect((await model.call('navigate', { url })).text).toContain('not_allowed');

    const page = await tsaagan.open(site.page('<button id="pay">Pay now</button>', { origin: 'foreign' }));
    await tsaagan.ok('click', { text: 'Pay now' });
    expect(await page.clicks()).toEqual(['pay']);
  });

  test("does not inherit a script's confirm=off", async () => {
    await tsaagan.start({ confirm: 'off' });
    const { call } = await connectMcp(tsaagan);
    const page = site.page('<input type="password" aria-label="Password"><button id="pay">Pay now</button>');
    await call('navigate', { url: page.url });
    await call('type', { label: 'Password', text: 'correct horse' });
    expect((await call('click', { text: 'Pay now' })).text).toContain('needs_confirmation');
    expect(await page.clicks()).not.toContain('pay');
  });
});

describe('a model that starts a browser of its own', () => {
  const tsaagan = useTsaagan({ start: false });
  afterEach(() => tsaagan.run('stop'));

  test('keeps the guards that it had or would have had, even in the next daemon', async () => {
    await tsaagan.start({ confirm: 'on', allow: site.origins.main });
    const [joined, apart] = [await connectMcp(tsaagan), await connectMcp(tsaagan)];
    expect(await apart.call('start', { ephemeral: true })).toMatchObject({ ok: true });
    await expectGuarded(apart);

    await joined.call('snapshot');
    await joined.call('stop');
    await tsaagan.run('stop');
    expect(await joined.call('start', { ephemeral: true })).toMatchObject({ ok: true });
    await expectGuarded(joined);
  });

  test("leaves its server's list out of the daemon, and the command line brings its own", async () => {
    const { call } = await connectMcp(tsaagan, { env: { TSG_ALLOWED_HOSTS: site.origins.main } });
    await call('snapshot');
    const [open, closed] = [outsidePage(), outsidePage()];
    await tsaagan.open(open);
    const { result } = await tsaagan.cli(['goto', closed.url], { env: { TSG_ALLOWED_HOSTS: site.origins.main } });
    expect([result.code, open.loads, closed.loads]).toEqual(['not_allowed', 1, 0]);
  });
});
