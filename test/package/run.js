// `npm run test:package`: installs the committed tree as users do, then uses each installation with no network.
// Linux only. It needs a registry and a few minutes, so `npm test` leaves it out.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const root = join(import.meta.dirname, '../..');
const folder = mkdtempSync(join(tmpdir(), 'tsaagan-package-'));
const run = (cwd, command, ...args) => execFileSync(command, args, { cwd, stdio: ['ignore', 'inherit', 'inherit'] });
// In a new network namespace Xvfb thinks that every display is free, so it must not see the real ones' sockets.
const isolate = 'ip link set lo up && mkdir -p /tmp/.X11-unix && mount -t tmpfs tmpfs /tmp/.X11-unix && exec "$@"';
const offline = ['--map-root-user', '--net', '--mount', 'sh', '-c', isolate, 'sh'];

try {
  run(root, 'npm', 'pack', '--loglevel=error', '--pack-destination', folder);
  const sources = { tarball: join(folder, readdirSync(folder)[0]), git: `git+file://${join(folder, 'clone')}` };
  run(root, 'git', 'clone', '--quiet', root, join(folder, 'clone'));

  for (const [name, source] of Object.entries(sources)) {
    const project = join(folder, name);
    mkdirSync(project);
    writeFileSync(join(project, 'package.json'), '{}');
    run(project, 'npm', 'install', '--no-audit', '--no-fund', '--prefer-offline', '--loglevel=error', source);
    run(project, process.execPath, '--input-type=module', '-e', "import { createTsaagan } from 'tsaagan/sdk'");
    run(project, 'unshare', ...offline, process.execPath, join(import.meta.dirname, 'use-offline.js'), project);
    console.log(`ok: installed from the ${name} source, a native click and an OCR click work with no network`);
  }

  run(folder, 'python3', '-m', 'venv', 'venv');
  run(folder, 'venv/bin/pip', 'install', '--quiet', 'tarball/node_modules/tsaagan/clients/python');
  const script =
    "from tsaagan import Tsaagan; assert not Tsaagan(daemon_cmd='tarball/node_modules/.bin/tsaagan').alive()";
  run(folder, 'env', `TSAAGAN_HOME=${join(folder, 'state')}`, 'venv/bin/python', '-c', script);
  console.log('ok: pip installs the Python client');
} finally {
  rmSync(folder, { recursive: true, force: true });
}
