import { expect, test } from 'vitest';
import { startDisplay, until, useSite, useTsaagan } from '../support/index.js';

const site = useSite();
// Far from the numbers that other tests are given, so that none takes it while the server is down.
const wanted = `:${1000 + (process.pid % 50_000)}`;
const tsaagan = useTsaagan({ channel: 'native', start: false, display: false, env: { DISPLAY: wanted } });

test('after X is restarted under a living daemon, start works', async () => {
  tsaagan.display = await startDisplay({ wanted });
  await tsaagan.start();
  await tsaagan.start({ session: 'other', mode: 'fresh', launch: undefined, headless: true });
  const daemon = () => tsaagan.processes().find(({ command }) => command.includes('dist/daemon.js')).pid;
  const pid = daemon();
  const save = async () => {
    const page = await tsaagan.open(site.page('<button id="save" onclick="this.after(1)">Save</button>'));
    await tsaagan.ok('click', { text: 'Save' });
    expect(await page.clicks()).toEqual(['save']);
  };
  await save();

  await tsaagan.display.close();
  tsaagan.display = await startDisplay({ wanted });
  await until(
    'the native browser to end',
    () => !tsaagan.processes().some(({ command }) => command.includes('native-profile')),
  );
  await tsaagan.start();
  await save();
  expect(daemon()).toBe(pid);
});
