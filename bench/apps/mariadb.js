import { join } from 'node:path';
import { ACCOUNT, DATA, run } from './site.js';

export const SOCKET = join(DATA, 'mariadb.sock');
const OPTIONS = ['--no-defaults', `--datadir=${join(DATA, 'mariadb')}`, '--innodb-log-file-size=8M'];

/** The rows of the answer, one a line. */
export const sql = (input) => run('mariadb', ['--no-defaults', '-S', SOCKET, '-uroot', '-N'], { input });

export const mariadb = {
  name: 'mariadb',
  packages: ['mariadb-server-core', 'mariadb-client-core'],
  prepare: () => run('mariadb-install-db', [...OPTIONS, '--auth-root-authentication-method=normal', '--skip-test-db']),
  command: ['/usr/sbin/mariadbd', ...OPTIONS, `--socket=${SOCKET}`, '--skip-networking'],
  check: () => sql('SELECT 1'),
  seed: () =>
    sql(`CREATE USER ${ACCOUNT.user}@localhost IDENTIFIED BY '${ACCOUNT.password}';
      GRANT ALL ON *.* TO ${ACCOUNT.user}@localhost; REVOKE FILE ON *.* FROM ${ACCOUNT.user}@localhost`),
};
