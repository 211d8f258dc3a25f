import { readFileSync, writeFileSync } from 'node:fs';
import { afterEach, describe, expect, test } from 'vitest';
import { signal, useSite, useTsaagan } from '../support/index.js';
import { accountOn, allEnded } from './support.js';

const site = useSite();
const full = Boolean(process.env.FULL);
const refusesToLeave =
  '<button onclick="onbeforeunload = (event) => event.preventDefault(); this.after(1)">Edit</button>';

describe.each(full ? ['native', 'applescript', 'extension', 'fresh'] : ['native'])('%s', (channel) => {
  const tsaagan = useTsaagan({ channel, start: false });
  const account = accountOn(site, tsaagan);
  const stop = () => tsaagan.ok('stop');
  const signalDaemon = (name) => () =>
    signal(tsaagan.processes().find(({ command }) => command.includes('dist/daemon.js')).pid, name);
  afterEach(() => tsaagan.run('stop').then(() => allEnded(tsaagan)));

  const endings = {
    'stop, with a page that refuses to leave': async () => {
      await tsaagan.open(site.page(refusesToLeave));
      await tsaagan.ok('click', { text: 'Edit' });
      await stop();
    },
    'SIGKILL to the daemon': signalDaemon('SIGKILL'),
    ...(full && {
      stop,
      'SIGTERM to the daemon': signalDaemon('SIGTERM'),
      'stop, with a page that hangs': async () => {
        const page = await tsaagan.open(site.page('<script>onbeforeunload = () => { for (;;); }</script>'));
        await page.eval('void setTimeout(() => { for (;;); })');
        await stop();
      },
      'stop, during a download': async () => {
        site.route('/endless', (_, response) => {
          response.writeHead(200, { 'content-disposition': 'attachment; filename=endless.bin' });
          response.write(Buffer.alloc(100_000));
        });
        await tsaagan.open(site.page('<a href="/endless">Export</a>'));
        await tsaagan.call('click', { text: 'Export', timeout: 4000 });
        expect(site.requests.map(({ path }) => path)).toContain('/endless');
        await stop();
      },
    }),
  };

  test.each(Object.keys(endings))('a sign-in outlasts %s', { timeout: 120_000 }, async (ending) => {
    const name = ending.replaceAll(/\W+/g, '-');
    await tsaagan.start();
    await account.signIn(name);
    await endings[ending]();
    await tsaagan.start();
    expect(await account.cookies()).toBe(`sid=${name}`);
  });

  if (full && channel === 'native') {
    test('a sign-in outlasts stop when the browser is the child of a script', async () => {
      writeFileSync(tsaagan.browser, `${readFileSync(tsaagan.browser, 'utf8').replace('/sh\nexec', '/bash\n')}true\n`);
      await tsaagan.start();
      await account.signIn('wrapped');
      await stop();
      await tsaagan.start();
      expect(await account.cookies()).toBe('sid=wrapped');
    });
  }
});
