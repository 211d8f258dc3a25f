import { appendFileSync, existsSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { threadId } from 'node:worker_threads';

function procFile(pid, name) {
  try {
    return readFileSync(`/proc/${pid}/${name}`, 'utf8');
  } catch (error) {
    if (error.code === 'ENOENT' || error.code === 'ESRCH') return '';
    throw error;
  }
}

/** Not by its command line, which is empty for a moment at each `exec` of a launcher script. */
const isAlive = (pid) => /\) [^ZX] /.test(procFile(pid, 'stat'));

/** What the processes of one stand-in Mac share, kept in its folder. */
export class MacState {
  constructor(env = process.env) {
    this.folder = env.STANDIN_MAC;
    this.logFile = env.STANDIN_LOG;
  }

  read(name, otherwise = {}) {
    const path = join(this.folder, `${name}.json`);
    return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : otherwise;
  }

  write(name, value) {
    const draft = join(this.folder, `${name}.${process.pid}.${threadId}`);
    writeFileSync(draft, JSON.stringify(value));
    renameSync(draft, join(this.folder, `${name}.json`));
  }

  get faults() {
    return this.read('faults');
  }

  log(line) {
    appendFileSync(this.logFile, `${line}\n`);
  }

  /** The running browsers, oldest first. `scale` stands for the pixels per point of a Retina display. */
  browsers() {
    return readdirSync(join(this.folder, 'apps'))
      .filter((name) => /^\d+$/.test(name))
      .filter(isAlive)
      .map((name) => ({ pid: Number(name), commandLine: procFile(name, 'cmdline') }))
      .sort((a, b) => a.pid - b.pid)
      .map(({ pid, commandLine }) => ({
        pid,
        ...this.bundleOf(pid),
        scale: Number(/--force-device-scale-factor=([\d.]+)/.exec(commandLine)?.[1] ?? 1),
      }));
  }

  bundleOf(pid) {
    const [bundleId, path] = readFileSync(join(this.folder, 'apps', String(pid)), 'utf8').split('\n');
    return { bundleId, path };
  }

  get scale() {
    return this.browsers().at(-1)?.scale ?? 1;
  }

  socketOf(pid) {
    return join(this.folder, 'apps', `${pid}.sock`);
  }
}
