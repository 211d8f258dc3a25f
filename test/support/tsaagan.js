// @ts-check
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { json, text } from 'node:stream/consumers';
import { openDebuggableBrowser, writeBrowserScript } from './browser.js';
import { channels, onMac } from './channels.js';
import { startDisplay } from './display.js';
import { killProcessesUsing, processesUsing } from './processes.js';

/** @typedef {import('./types.js').Verb} Verb */

/** `{text: 'a', steps: [1]}` as the words `text=a` and `steps=[1]`. */
export function cliWords(args = {}) {
  return Object.entries(args)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `${key}=${typeof value === 'object' ? JSON.stringify(value) : value}`);
}

export function succeeded(result, what) {
  if (result?.ok !== true) throw new Error(`${what} failed: ${JSON.stringify(result, null, 2)}`);
  return result;
}

/** An installation of Tsaagan with a state folder, a home folder, a display and a browser of its own. */
export class Tsaagan {
  folder = '';
  home = '';
  /** @type {Record<string, any>} */
  env = {};

  /**
   * Options: `start` (further arguments of `start`), `env`, `browserFlags`, `screen` ('1280x900') and `display`
   * (whether to run one; by default, unless the channel is headless).
   */
  constructor(channel, options = {}) {
    this.channel = channel;
    this.options = options;
    this.via = channels[channel].via;
  }

  /** Makes the folders and the display. Starts no daemon. */
  async prepare() {
    const { browserFlags, screen, env, display = !channels[this.channel].headless } = this.options;
    this.folder = realpathSync(mkdtempSync(join(tmpdir(), 'tsg-')));
    this.home = join(this.folder, 'state');
    this.browser = writeBrowserScript(join(this.folder, 'bin'), browserFlags);
    // Further certificates are of no use on loopback, and reading them triples the time that Node takes to start.
    const inherited = Object.entries(process.env).filter(
      ([name]) => !/^(TSAAGAN_|TSG_|XDG_|DBUS_|NODE_EXTRA_CA_CERTS|.*DISPLAY$)/.test(name),
    );
    this.env = { ...Object.fromEntries(inherited), TSAAGAN_HOME: this.home, TMPDIR: this.folder };
    if (onMac) {
      this.env.TSAAGAN_BROWSER = process.env.TSAAGAN_BROWSER;
    } else {
      this.display = display ? await startDisplay({ screen }) : undefined;
      this.env.DISPLAY = this.display?.name;
      this.env.HOME = join(this.folder, 'home');
      this.env.PATH = join(this.folder, 'bin') + delimiter + process.env.PATH;
      // On macOS a browser is a bundle, not a path. The stand-ins find ours on the PATH.
      if (this.channel !== 'applescript') this.env.TSAAGAN_BROWSER = this.browser;
      mkdirSync(this.env.HOME);
    }
    Object.assign(this.env, env);
    return this;
  }

  /** Whether this is one of the things that the channel is allowed not to see. */
  cannotSee(gap) {
    if (!channels.applescript.gaps.includes(gap)) throw new Error(`${gap} is not an allowed gap.`);
    return channels[this.channel].gaps?.includes(gap) ?? false;
  }

  /** The arguments of `start` for this channel. For `live`, opens the browser to attach to if none is open. */
  async startArgs() {
    const args = { confirm: 'off', ...channels[this.channel].start, ...this.options.start };
    if (args.mode !== 'live' || args.cdp) return args;
    if (!this.liveProfile || processesUsing(this.liveProfile).length === 0) {
      this.liveProfile = mkdtempSync(join(this.folder, 'live-'));
      this.cdp = await openDebuggableBrowser({ executable: this.browser, profile: this.liveProfile, env: this.env });
    }
    return { ...args, cdp: this.cdp };
  }

  async start(args) {
    return succeeded(await this.run('start', { ...(await this.startArgs()), timeout: 80_000, ...args }), 'start');
  }

  /** Starts the CLI. `done` gives `{status, stdout, stderr, result}`, the last being stdout as JSON if it is that. */
  spawn(words, { input = '', env = {}, cwd = this.folder } = {}) {
    const child = spawn(process.execPath, [channels[this.channel].launcher, ...words], {
      cwd,
      env: { ...this.env, ...env },
    });
    child.stdin.end(input);
    const done = Promise.all([text(child.stdout), text(child.stderr), once(child, 'exit')]).then(
      ([stdout, stderr, [status]]) => ({
        status,
        stdout,
        stderr,
        get result() {
          if (!stdout.startsWith('{')) throw new Error(`tsaagan ${words[0]} printed no JSON:\n${stdout}${stderr}`);
          return JSON.parse(stdout);
        },
      }),
    );
    return { child, done };
  }

  cli(words, options) {
    return this.spawn(words, options).done;
  }

  /**
   * One verb through the CLI.
   * @param {Verb} verb
   */
  async run(verb, args = {}) {
    return (await this.cli([verb, ...cliWords(args)])).result;
  }

  get socketPath() {
    return join(this.home, 'daemon.sock');
  }

  /**
   * One verb over the daemon's socket, which costs no process.
   * @param {Verb} action
   * @returns {Promise<any>}
   */
  async call(action, args = {}) {
    const headers = { 'content-type': 'application/json' };
    const sent = request({ socketPath: this.socketPath, method: 'POST', headers }).end(
      JSON.stringify({ action, args }),
    );
    const [response] = await once(sent, 'response');
    return json(response);
  }

  /**
   * As `call`, but a failure throws.
   * @param {Verb} action
   */
  async ok(action, args = {}) {
    return succeeded(await this.call(action, args), `${action} ${JSON.stringify(args).slice(0, 200)}`);
  }

  /** Goes to a page of the site, and gives it back once it can be asked. */
  async open(page, args) {
    await this.ok('goto', { url: page.url, ...args });
    await page.opened();
    return page;
  }

  /** Writes a file outside the state folder, and gives its path. */
  file(name, content) {
    const path = join(this.folder, name);
    writeFileSync(path, content);
    return path;
  }

  /** `{pid, parent, command}` of all that runs on behalf of this installation. */
  processes() {
    return processesUsing(this.folder);
  }

  async close() {
    if (!this.folder) return;
    try {
      // On a Mac the desktop outlives the test, so held keys and the focus must be given back first.
      if (onMac && existsSync(this.socketPath)) await this.run('stop');
    } finally {
      await killProcessesUsing(this.folder);
      await this.display?.close();
      rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });
    }
  }
}
