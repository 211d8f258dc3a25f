import { describe, expect, test } from 'vitest';
import { useSite, useTsaagan } from '../support/index.js';
import { basicRealm, pages } from '../support/prompts.js';

const site = useSite();

describe.for(process.env.FULL ? ['live', 'extension', 'fresh'] : ['live'])('%s', (channel) => {
  const tsaagan = useTsaagan({ channel, start: false, env: { TSG_USER: 'ada', TSG_PASS: 'from-env' } });

  test('`login` answers a Basic challenge', async () => {
    tsaagan.env.TSG_ORIGIN = site.origins.main;
    await tsaagan.start();
    const foreign = basicRealm(site, 'ada', 'from-env', 'foreign');
    await tsaagan.call('goto', { url: foreign.url });
    expect(await tsaagan.call('login')).toMatchObject({ code: 'origin_mismatch' });
    const realm = basicRealm(site, 'ada', 'from-env');
    expect(await tsaagan.call('goto', { url: realm.url })).toMatchObject({
      code: 'dialog_open',
      dialog: { type: 'login' },
    });
    await tsaagan.ok('login', { expectText: 'Welcome' });
    expect([foreign.offered, realm.offered]).toEqual([[], ['ada:from-env']]);
  });

  test('a permission prompt is named, unless there is no window to show it', async () => {
    const page = await tsaagan.open(site.page(pages.permission));
    const { verify } = await tsaagan.ok('click', { text: 'Notify me' });
    if (channel === 'fresh') return expect([verify.dialog, await page.saw()]).toEqual([undefined, ['denied']]);
    expect(verify.dialog).toMatchObject({ type: 'permission', message: 'Show notifications' });
    const answer = await tsaagan.call('handle_dialog', { accept: true });
    expect(answer).toMatchObject(channel === 'live' ? { ok: true, consequential: true } : { code: 'dialog_open' });
    expect(await page.eval('Notification.permission')).toBe(channel === 'live' ? 'granted' : 'default');
  });

  test('the print preview is named, and can be left', async () => {
    const page = await tsaagan.open(site.page(pages.print));
    await tsaagan.ok('handle_dialog', { accept: true });
    const { verify } = await tsaagan.ok('click', { text: 'Print receipt', timeout: 30_000 });
    expect([verify.dialog?.type, verify.newTabs]).toEqual([channel === 'fresh' ? undefined : 'print', []]);
    if (channel === 'extension') return void (await tsaagan.open(site.page('<p>Elsewhere')));
    await tsaagan.ok('handle_dialog', { accept: false });
    await tsaagan.ok('click', { text: 'Next' });
    expect(await page.saw()).toEqual(['printing', 'closed', 'next']);
  });
});
