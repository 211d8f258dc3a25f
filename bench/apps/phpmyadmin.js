import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { SOCKET, sql } from './mariadb.js';
import { addressOf, DATA, phpServer, run } from './site.js';

const ROOT = join(DATA, 'phpmyadmin');
const address = addressOf(1);

export const phpmyadmin = {
  name: 'phpmyadmin',
  url: `http://${address}/`,
  packages: ['dbconfig-no-thanks', 'phpmyadmin', 'php-cli', 'php-mysql'],
  prepare() {
    run('cp', ['-rL', '/usr/share/phpmyadmin', ROOT]);
    const paths = join(ROOT, 'libraries/vendor_config.php');
    writeFileSync(paths, readFileSync(paths, 'utf8').replace(/'\/(etc|var\/lib)\/phpmyadmin\//g, "ROOT_PATH . '"));
    run('mkdir', [join(ROOT, 'tmp')]);
    writeFileSync(
      join(ROOT, 'config.inc.php'),
      `<?php
      $cfg['blowfish_secret'] = str_repeat('t', 32);
      $cfg['Servers'][1] = ['host' => 'localhost', 'socket' => '${SOCKET}', 'AllowRoot' => false];
      $cfg['VersionCheck'] = false;
      $cfg['SendErrorReports'] = 'never';
      $cfg['PmaNoRelation_DisableWarning'] = true;`,
    );
  },
  command: phpServer(address, ROOT),
  seed: () =>
    sql(`CREATE DATABASE shop; USE shop;
      CREATE TABLE products (id INT AUTO_INCREMENT PRIMARY KEY, name VARCHAR(60) NOT NULL, price DECIMAL(8,2), stock INT, note TEXT);
      INSERT INTO products (name, price, stock)
        SELECT CONCAT(ELT(seq % 5 + 1, 'Oak', 'Steel', 'Glass', 'Wool', 'Clay'), ' ',
          ELT(seq % 8 + 1, 'lamp', 'chair', 'shelf', 'bowl', 'rug', 'desk', 'vase', 'stool')), seq * 3.5, seq * 7 % 23 FROM seq_1_to_40;
      CREATE TABLE orders (id INT AUTO_INCREMENT PRIMARY KEY, product_id INT, quantity INT, status ENUM('new', 'paid', 'shipped'));
      INSERT INTO orders (product_id, quantity, status) SELECT seq * 11 % 40 + 1, seq % 4 + 1, seq % 3 + 1 FROM seq_1_to_60`),
};
