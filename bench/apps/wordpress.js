import { existsSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { SOCKET, sql } from './mariadb.js';
import { ACCOUNT, addressOf, CACHE, DATA, phpServer, run } from './site.js';

const UNPACKED = join(CACHE, 'wordpress');
const ROOT = join(DATA, 'wordpress');
const address = addressOf(0);

const SEED = `
  define('WP_INSTALLING', true);
  function wp_mail() {}
  require '${ROOT}/wp-load.php';
  require ABSPATH . 'wp-admin/includes/upgrade.php';
  add_filter('pre_http_request', fn() => new WP_Error('offline'));
  wp_install('Field notes', '${ACCOUNT.user}', 'tester@example.test', false, '', '${ACCOUNT.password}');
  $topics = array_map('wp_create_category', ['Travel', 'Cooking', 'Garden']);
  foreach (range(1, 26) as $n) {
    $title = ['Spring', 'Summer', 'Autumn', 'Winter'][$n % 4] . ' ' . ['walk', 'soup', 'roses', 'market', 'bread', 'pond', 'train'][$n % 7];
    $post = wp_insert_post(['post_title' => $title, 'post_content' => "<!-- wp:paragraph --><p>Notes on the $title.</p><!-- /wp:paragraph -->",
      'post_status' => $n % 6 ? 'publish' : 'draft', 'post_author' => 1, 'post_category' => [$topics[$n % 3]], 'post_date' => "2024-03-$n 09:00:00"]);
    if ($n % 5 == 0) wp_insert_comment(['comment_post_ID' => $post, 'comment_author' => "Reader $n", 'comment_content' => "A question on the $title", 'comment_approved' => $n % 2]);
  }
  foreach (['editor', 'author', 'subscriber'] as $role)
    wp_insert_user(['user_login' => "{$role}1", 'user_pass' => wp_generate_password(), 'user_email' => "$role@example.test", 'role' => $role]);`;

export const wordpress = {
  name: 'wordpress',
  url: `http://${address}/wp-login.php`,
  packages: ['php-cli', 'php-mysql', 'php-gd', 'php-getid3', 'libjs-cropper', 'libjs-underscore'],
  // Unpacked, since installing the package would bring a web server that listens on every interface.
  install() {
    if (existsSync(join(UNPACKED, 'usr/share/php'))) return;
    mkdirSync(UNPACKED, { recursive: true });
    run('apt-get', ['download', 'wordpress', 'wordpress-theme-twentytwentythree'], { cwd: UNPACKED });
    for (const file of readdirSync(UNPACKED).filter((name) => name.endsWith('.deb')))
      run('dpkg', ['-x', file, '.'], { cwd: UNPACKED });
    run('rm', ['usr/share/wordpress/.htaccess'], { cwd: UNPACKED });
    for (const shared of ['usr/share/javascript', 'usr/share/php']) symlinkSync(`/${shared}`, join(UNPACKED, shared));
  },
  prepare() {
    run('cp', ['-rL', join(UNPACKED, 'usr/share/wordpress'), ROOT]);
    const settings = {
      DB_NAME: 'wordpress',
      DB_USER: ACCOUNT.user,
      DB_PASSWORD: ACCOUNT.password,
      DB_HOST: `localhost:${SOCKET}`,
      WP_HOME: `http://${address}`,
      WP_SITEURL: `http://${address}`,
      WP_HTTP_BLOCK_EXTERNAL: true,
      DISABLE_WP_CRON: true,
    };
    const defined = Object.entries(settings).map(([key, value]) => `define('${key}', ${JSON.stringify(value)});`);
    writeFileSync(
      join(ROOT, 'wp-config.php'),
      `<?php ${defined.join('\n')} $table_prefix = 'wp_'; require_once ABSPATH . 'wp-settings.php';`,
    );
  },
  command: phpServer(address, ROOT),
  seed() {
    sql('CREATE DATABASE wordpress');
    // Avatars would be fetched from another site.
    run('php', ['-r', `${SEED} update_option('show_avatars', 0);`]);
  },
};
