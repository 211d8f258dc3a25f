import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ACCOUNT, addressOf, CACHE, DATA, run } from './site.js';

const PREFIX = join(CACHE, 'jupyterlab');
export const NOTEBOOKS = join(DATA, 'notebooks');
const address = addressOf(3);

export const jupyterlab = {
  name: 'jupyterlab',
  url: `http://${address}/login`,
  packages: [],
  install() {
    if (!existsSync(PREFIX)) run('micromamba', ['create', '-y', '-p', PREFIX, '-c', 'conda-forge', 'jupyterlab'], {});
  },
  prepare() {
    run('mkdir', ['-p', join(NOTEBOOKS, 'archive')]);
    const files = { 'notes.txt': 'first line\n', 'old.txt': 'unused\n', 'draft.md': '# Draft\n', 'scratch.txt': 'x\n' };
    for (const [name, text] of Object.entries(files)) writeFileSync(join(NOTEBOOKS, name), text);
    run('chown', ['-R', `--reference=${DATA}`, NOTEBOOKS], {});
  },
  command: [
    'env',
    `PATH=${join(PREFIX, 'bin')}:${process.env.PATH}`,
    'jupyter-lab',
    '--no-browser',
    '--ip=127.0.0.1',
    `--port=${address.split(':')[1]}`,
    `--IdentityProvider.token=${ACCOUNT.password}`,
    `--ServerApp.root_dir=${NOTEBOOKS}`,
    '--FileContentsManager.delete_to_trash=False',
    '--LabApp.news_url=None',
    '--LabApp.extension_manager=readonly',
    '--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate',
  ],
  seed: () => undefined,
};
