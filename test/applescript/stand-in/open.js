// `open`, as Launch Services does it: a pane of System Settings, System Events, or an application by its path.
import { spawn } from 'node:child_process';
import { basename, join } from 'node:path';
import { MacState } from './state.js';
import { activateProcess, applications } from './x11/windows.js';

const state = new MacState();
const words = process.argv.slice(2);
const asNewProcess = words[0] === '-n';
const [option, path, ...rest] = words.slice(Number(asNewProcess));

if (option.startsWith('x-apple.systempreferences:') || words.join(' ') === '-g -b com.apple.systemevents') {
  state.log(`open ${words.at(-1)}`);
} else if (option === '-a' && rest.length === 0) {
  // Of two processes it takes the newest, headless or not.
  const running = !asNewProcess && (await applications()).findLast((app) => app.path === path);
  if (running) {
    await activateProcess(running.pid);
  } else {
    state.log(`launch ${path}`);
    const executable = join(path, 'Contents/MacOS', basename(path, '.app'));
    spawn(executable, ['--no-first-run', 'about:blank'], { stdio: 'ignore', detached: true });
  }
} else {
  // That includes `-b`: Launch Services does not know the id of a bundle in a temporary folder, as these are.
  throw new Error(`The stand-in cannot open ${words.join(' ')}`);
}
process.exit(0);
