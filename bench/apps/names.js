// Checks on the real apps that each name and row in a snapshot finds its element again. Start them with apps.js.
import { roundTrip } from '../../test/support/round-trip.js';
import { Tsaagan } from '../../test/support/tsaagan.js';
import { ACCOUNT, addressOf } from './site.js';

const APPS = [
  {
    signIn: ['wp-login.php', '#user_login', '#user_pass'],
    pages: ['', 'edit.php', 'users.php', 'edit-comments.php', 'options-general.php', 'post-new.php'].map(
      (page) => `wp-admin/${page}`,
    ),
  },
  {
    signIn: ['', '#input_username', '#input_password'],
    pages: ['/database/structure', '/sql&table=products', '/table/change&table=products'].map(
      (route) => `index.php?db=shop&route=${route}`,
    ),
  },
  {
    signIn: ['user/login', '#user_name', '#password'],
    pages: ['', '/issues', '/issues/1', '/labels', '/settings'].map((page) => `tester/atlas${page}`),
  },
];

const tsaagan = await new Tsaagan('fresh').prepare();
try {
  await tsaagan.start();
  for (const [index, { signIn, pages }] of APPS.entries()) {
    const goto = (path) => tsaagan.ok('goto', { url: `http://${addressOf(index)}/${path}`, waitUntil: 'load' });
    await goto(signIn[0]);
    await tsaagan.ok('type', { selector: signIn[1], text: ACCOUNT.user });
    await tsaagan.ok('type', { selector: signIn[2], text: ACCOUNT.password, submit: true });
    for (const page of pages) {
      await goto(page);
      await tsaagan.call('wait_for', { networkidle: true, timeout: 5000 });
      const { checked, misses } = await roundTrip(tsaagan, 150);
      console.log(`${page}: ${checked - misses.length} of ${checked}`);
      for (const miss of misses)
        console.log(
          ' ',
          JSON.stringify(miss, (key, value) => (key === 'box' ? undefined : value)),
        );
      if (misses.length > 0) process.exitCode = 1;
    }
  }
} finally {
  await tsaagan.close();
}
