import { join } from 'node:path';
import sqlite from 'node-sqlite3-wasm';
import { afterEach, describe, expect, onTestFinished, test } from 'vitest';
import { signal, useSite, useTsaagan } from '../support/index.js';
import { useKeyring } from '../trust/keyring.js';
import { accountOn } from './support.js';

const site = useSite();
/** Chrome puts one of these before each encrypted value. */
const [FIXED_KEY, KEY_STORE] = ['v10', 'v11'];

function keysIn(profile) {
  const database = new sqlite.Database(join(profile, 'Default/Cookies'), { readOnly: true });
  const rows = database.all('select cast(substr(encrypted_value, 1, 3) as text) as key from cookies');
  database.close();
  return rows.map(({ key }) => key);
}

describe.each(process.env.FULL ? ['fresh', 'native', 'extension'] : ['fresh'])(
  '%s',
  { timeout: 120_000 },
  (channel) => {
    const keyring = useKeyring();
    const tsaagan = useTsaagan({ channel, start: false });
    const account = accountOn(site, tsaagan);
    const stop = () => tsaagan.run('stop');
    const onDesktop = (present) => {
      tsaagan.env.DBUS_SESSION_BUS_ADDRESS = present ? keyring.env.DBUS_SESSION_BUS_ADDRESS : undefined;
    };
    afterEach(stop);

    test('sign-ins move to the key store, and outlast a run without it', async () => {
      onDesktop(false);
      const { profile } = await tsaagan.start();
      await account.signIn('ada');
      await stop();
      expect(keysIn(profile)).toEqual([FIXED_KEY]);

      onDesktop(true);
      expect(await tsaagan.start()).toMatchObject({ profile });
      await stop();
      expect(keysIn(profile)).toEqual([KEY_STORE]);

      onDesktop(false);
      expect((await tsaagan.start()).note).toMatch(/keyring.*another profile/);
      expect(await account.cookies()).toBe('');
      await stop();

      onDesktop(true);
      await tsaagan.start();
      expect(await account.cookies()).toBe('sid=ada');
    });

    if (!process.env.FULL) return;

    test('a folder of the user’s choice is refused without its key, and keeps its sign-ins', async () => {
      const userdata = join(tsaagan.folder, 'chosen');
      onDesktop(true);
      await tsaagan.start({ userdata });
      await account.signIn('bob');
      await stop();
      expect(keysIn(userdata)).toEqual([KEY_STORE]);

      onDesktop(false);
      const args = { ...(await tsaagan.startArgs()), userdata };
      expect(await tsaagan.run('start', args)).toMatchObject({ code: 'permission_denied' });
      onDesktop(true);
      await tsaagan.start({ userdata });
      expect(await account.cookies()).toBe('sid=bob');
    });

    test.each(['hangs', 'is locked'])('a key store that %s holds up no page, and costs no cookie', async (fault) => {
      onDesktop(true);
      const { profile } = await tsaagan.start();
      await account.signIn('cyd');
      await stop();
      if (fault === 'hangs') signal(keyring.pid, 'SIGSTOP');
      else keyring.lock();
      onTestFinished(() => signal(keyring.pid, 'SIGCONT'));

      await tsaagan.start();
      await account.signIn('guest');
      expect(await account.cookies()).toBe('sid=guest');
      await stop();
      expect(keysIn(profile)).toEqual([KEY_STORE]);
    });
  },
);
