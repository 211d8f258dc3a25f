import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ACCOUNT, addressOf, CACHE, DATA, run } from './site.js';

const PROGRAM = join(CACHE, 'gitea/bin/gitea');
const ROOT = join(DATA, 'gitea');
const OPTIONS = ['--work-path', ROOT, '--config', join(ROOT, 'app.ini')];
const address = addressOf(2);

/** Posts `body`, or with none reads. */
export async function api(path, body) {
  const response = await fetch(`http://${address}/api/v1/${path}`, {
    method: body ? 'POST' : 'GET',
    headers: {
      authorization: `Basic ${btoa(`${ACCOUNT.user}:${ACCOUNT.password}`)}`,
      'content-type': 'application/json',
    },
    body: JSON.stringify(body),
  });
  if (!response.ok) throw new Error(`Gitea answered ${response.status} to ${path}: ${await response.text()}`);
  return response.json();
}

export const gitea = {
  name: 'gitea',
  url: `http://${address}/user/login`,
  packages: ['git'],
  install() {
    if (!existsSync(PROGRAM))
      run('micromamba', ['create', '-y', '-p', join(CACHE, 'gitea'), '-c', 'conda-forge', 'gitea'], {});
  },
  prepare() {
    const [host, port] = address.split(':');
    const settings = {
      server: [
        `HTTP_ADDR=${host}`,
        `HTTP_PORT=${port}`,
        `ROOT_URL=http://${address}/`,
        'DISABLE_SSH=true',
        'OFFLINE_MODE=true',
      ],
      database: ['DB_TYPE=sqlite3'],
      security: ['INSTALL_LOCK=true'],
      'cron.update_checker': ['ENABLED=false'],
      log: ['LEVEL=Warn'],
    };
    run('mkdir', [ROOT]);
    const sections = Object.entries(settings).flatMap(([section, lines]) => [`[${section}]`, ...lines]);
    writeFileSync(join(ROOT, 'app.ini'), sections.join('\n'));
    run('chown', [`--reference=${ROOT}`, join(ROOT, 'app.ini')], {});
    run(PROGRAM, [...OPTIONS, 'migrate']);
    const account = ['--username', ACCOUNT.user, '--password', ACCOUNT.password, '--email', 'tester@example.test'];
    run(PROGRAM, [...OPTIONS, 'admin', 'user', 'create', '--admin', ...account]);
  },
  command: [PROGRAM, ...OPTIONS, 'web'],
  async seed() {
    for (const name of ['atlas', 'beacon']) await api('user/repos', { name, auto_init: true, readme: 'Default' });
    const repository = `repos/${ACCOUNT.user}/atlas`;
    const labels = [];
    for (const [name, color] of Object.entries({ bug: '#ee0701', feature: '#84b6eb', question: '#cc317c' }))
      labels.push((await api(`${repository}/labels`, { name, color })).id);
    for (const title of ['1.0', '2.0']) await api(`${repository}/milestones`, { title });
    for (let n = 0; n < 24; n++) {
      const title = `${['Search', 'Export', 'Login', 'Map'][n % 4]} ${['is slow', 'fails', 'needs docs', 'lacks tests', 'looks wrong', 'hangs'][Math.floor(n / 4)]}`;
      await api(`${repository}/issues`, { title, body: `${title}.`, labels: [labels[n % 3]], closed: n % 8 === 7 });
    }
  },
};
