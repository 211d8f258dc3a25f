import { execFile, execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { desktopOf } from '../native/desktop.js';
import { channels } from '../support/channels.js';
import { signal, startDisplay, until } from '../support/index.js';
import { killProcessesUsing } from '../support/processes.js';
import { cliWords, succeeded, Tsaagan } from '../support/tsaagan.js';

export const modes = [...Object.keys(channels), 'clone'];

/** Root could otherwise write to what is read-only. */
const asPlainUser =
  process.getuid() === 0 ? ['setpriv', '--bounding-set=-dac_override', '--inh-caps=-dac_override'] : [];

const parts = {
  daemon: /dist\/daemon\.js/,
  browser: /^(?!.*(--type=|crashpad)).*--user-data-dir=/,
  tab: /^(?!.*(--extension-process|--top-chrome-webui)).*--type=renderer/,
  extension: /--extension-process/,
  bridge: /host\.mjs$|macos-bridge\.js/,
};

/** An installation in one mode, with the means to break it. */
export class Rig extends Tsaagan {
  desktop = desktopOf(this);

  constructor(mode) {
    super(mode === 'clone' ? 'fresh' : mode, mode === 'clone' ? { display: true } : {});
    this.mode = mode;
  }

  async prepare() {
    await super.prepare();
    if (this.mode !== 'clone') return;
    const userdata = join(this.folder, 'original');
    mkdirSync(join(userdata, 'Default'), { recursive: true });
    writeFileSync(join(userdata, 'Local State'), '{}');
    this.options.start = { mode: 'clone', headless: false, userdata };
  }

  /** The result of `start`, run by the command `wrapper`. */
  async tryStart(wrapper = []) {
    const args = cliWords({ ...(await this.startArgs()), timeout: 80_000 });
    const command = [...wrapper, ...asPlainUser, process.execPath, channels[this.channel].launcher, 'start', ...args];
    const { stdout, stderr } = await promisify(execFile)(command[0], command.slice(1), { env: this.env }).catch(
      (failure) => failure,
    );
    if (!stdout.startsWith('{')) throw new Error(`start printed no JSON:\n${stdout}${stderr}`);
    return JSON.parse(stdout);
  }

  async start() {
    return succeeded(await this.tryStart(), 'start');
  }

  pids(part) {
    return this.processes()
      .filter(({ command }) => parts[part].test(command))
      .map(({ pid }) => pid);
  }

  async kill(part) {
    const pids = this.pids(part);
    if (pids.length === 0) throw new Error(`No ${part} is running.`);
    for (const pid of pids) signal(pid, 'SIGKILL');
    await until(`the ${part} to end`, () => !this.pids(part).some((pid) => pids.includes(pid)));
  }

  /** The commands that run, less the person's own: their terminal, the holder of their clipboard, a live browser. */
  leftovers() {
    const theirs = this.mode === 'live' ? /^(xterm|cat|xclip)\b|chrom/i : /^(xterm|cat|xclip)\b/;
    return this.processes()
      .map(({ command }) => command.slice(0, 200))
      .filter((command) => !theirs.test(command));
  }

  /** No file of the daemon can grow beyond `bytes`, so a write stops part way, as on a full disk. */
  limitFiles(bytes) {
    for (const pid of this.pids('daemon')) execFileSync('prlimit', [`--pid=${pid}`, `--fsize=${bytes}:`]);
  }

  /** A browser's files come and go meanwhile, so its profile is left out. */
  setWritable(writable) {
    const skip = ['-name', '*profile*', '-prune', '-o'];
    execFileSync('find', [
      this.home,
      ...skip,
      '!',
      '-type',
      's',
      '-exec',
      'chmod',
      writable ? 'u+w' : 'a-w',
      '{}',
      '+',
    ]);
  }

  async replaceDisplay() {
    await this.display.close();
    this.display = await startDisplay();
    this.env.DISPLAY = this.display.name;
  }

  /** After a case that failed, so that the next is judged by itself. */
  async reset() {
    await killProcessesUsing(this.folder);
    this.setWritable(true);
    if (this.display) await this.replaceDisplay();
  }
}
