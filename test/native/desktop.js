import { execFile, spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { onTestFinished } from 'vitest';
import x11 from 'x11';
import { until } from '../support/index.js';
import { endChild } from '../support/processes.js';

/** The X11 desktop that a Tsaagan under test runs on, as the person at it would use it. */
export function desktopOf(tsaagan) {
  const run = async (program, ...words) =>
    (await promisify(execFile)(program, words.map(String), { env: tsaagan.env })).stdout;
  const xdotool = async (...words) => (await run('xdotool', ...words)).trim();
  const focused = () => xdotool('getwindowfocus');
  const connect = async () => {
    const display = await promisify(x11.createClient)({ display: tsaagan.env.DISPLAY, shm: false });
    onTestFinished(() => display.client.terminate());
    return { x: display.client, root: display.screen[0].root };
  };
  const activate = async (window) => {
    await xdotool('windowactivate', window);
    await until('the window to get the focus', async () => (await focused()) === window);
  };

  /** Another application, which takes the focus and records all keys and clicks that reach it. */
  async function openTerminal({ geometry = '200x60+0+0' } = {}) {
    const record = tsaagan.file('terminal-input', '');
    const script = `stty raw -echo; printf '\\033[?1000h'; printf ready > "$0"; exec cat >> "$0"`;
    const child = spawn('xterm', ['-geometry', geometry, '-e', 'sh', '-c', script, record], {
      env: tsaagan.env,
      stdio: 'ignore',
    });
    onTestFinished(() => endChild(child));
    await until('the terminal to open', () => readFileSync(record, 'utf8') === 'ready');
    const window = await xdotool('search', '--sync', '--onlyvisible', '--pid', child.pid);
    await activate(window);
    return {
      window,
      /** Types a mark of its own and waits for it, so that an empty answer proves that nothing came before. */
      async received() {
        await activate(window);
        await xdotool('key', 'Tab');
        await until('the mark to arrive', () => readFileSync(record, 'utf8').endsWith('\t'));
        return readFileSync(record, 'utf8').slice('ready'.length, -1);
      },
      async keepOnTop() {
        const { x, root } = await connect();
        const atom = (name) => promisify(x.InternAtom).call(x, false, name);
        const message = [await atom('_NET_WM_STATE'), 32, [1, await atom('_NET_WM_STATE_ABOVE')]];
        x.SendClientMessage(root, Number(window), ...message);
        await x.sync();
      },
    };
  }

  return {
    run,
    xdotool,
    focused,
    activate,
    connect,
    openTerminal,

    /** The keycodes that are down, and the mask of modifiers and buttons. */
    async held() {
      const { x, root } = await connect();
      const bits = await promisify(x.QueryKeymap).call(x);
      const keys = [...Array(256).keys()].filter((keycode) => bits[keycode >> 3] & (1 << (keycode & 7)));
      return { keys, mask: (await promisify(x.QueryPointer).call(x, root)).keyMask };
    },

    async copy(data, type = 'UTF8_STRING') {
      const options = { env: tsaagan.env, stdio: ['pipe', 'ignore', 'ignore'] };
      spawn('xclip', ['-selection', 'clipboard', '-target', type], options).stdin.end(data);
      await until('the copy', async () => (await this.clipboard(type)) === data);
    },

    /** `undefined` when the clipboard holds nothing of that type. */
    clipboard: (type = 'UTF8_STRING') =>
      run('xclip', '-selection', 'clipboard', '-target', type, '-out').catch(() => undefined),
  };
}
