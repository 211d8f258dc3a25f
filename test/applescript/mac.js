import { spawn } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { writeFileSync as writeAtomically } from 'atomically';
import { until } from '../support/processes.js';
import { MacState } from './stand-in/state.js';

/** The browsers that the stand-in Mac can have. Each is the same Chromium under another bundle id. */
const bundles = {
  'Google Chrome': { bundleId: 'com.google.Chrome', dataFolder: 'Google/Chrome' },
  Chromium: { bundleId: 'org.chromium.Chromium', dataFolder: 'Chromium' },
  'Google Chrome for Testing': { bundleId: 'com.google.chrome.for.testing', dataFolder: 'Google/Chrome for Testing' },
};

const preload = new URL('stand-in/preload.js', import.meta.url);
const bundleScript = fileURLToPath(new URL('stand-in/browser/bundle.sh', import.meta.url));
const shellWord = (word) => `'${word.replaceAll("'", "'\\''")}'`;
const executableOf = (home, name, place = 'Applications') => join(home, place, `${name}.app`, 'Contents/MacOS', name);
const dataDirOf = (home, name) => join(home, 'Library/Application Support', bundles[name].dataFolder);

function install(folder, name, place) {
  const home = join(folder, 'home');
  const executable = executableOf(home, name, place);
  if (existsSync(executable)) return;
  const plist = JSON.stringify({ CFBundleIdentifier: bundles[name].bundleId });
  writeAtomically(join(executable, '../../Info.plist'), plist, { fsync: false });
  const words = [bundleScript, process.execPath, folder, dataDirOf(home, name)].map(shellWord);
  writeAtomically(executable, `#!/bin/sh\nexec /bin/sh ${words.join(' ')} "$0" "$@"\n`, { mode: 0o755, fsync: false });
}

/** Gives `env` with what puts a Node process, and all that it starts, on a stand-in Mac beside its state folder. */
export function macEnvironment(env) {
  if (env.STANDIN_MAC) return env;
  const stateFolder = resolve(env.TSAAGAN_HOME ?? join(tmpdir(), 'tsaagan-stand-in'));
  const folder = `${stateFolder}-mac`;
  const home = join(folder, 'home');
  for (const path of [join(folder, 'apps'), join(home, 'Downloads')]) mkdirSync(path, { recursive: true });
  install(folder, 'Google Chrome');
  return {
    ...env,
    STANDIN_MAC: folder,
    STANDIN_LOG: env.STANDIN_LOG ?? join(folder, 'log'),
    TSAAGAN_HOME: stateFolder,
    HOME: home,
    // With no bus of the test's own, the accessibility tree would be looked for on the developer's.
    XDG_RUNTIME_DIR: folder,
    NODE_OPTIONS: `${env.NODE_OPTIONS ?? ''} --import=${preload}`.trim(),
  };
}

/** A test's hold on the stand-in Mac that processes with this `env` run on. */
export function standInMac(baseEnv) {
  const env = macEnvironment(baseEnv);
  const state = new MacState(env);
  return {
    env,
    state,

    /**
     * Replaces the faults in force: `scriptingOff` (true or false overrides the profile), `automation` ('denied' or
     * 'unasked'), `systemEvents` ('denied'), `accessibility` and `screenRecording` (false), `locked` (true),
     * `panelKeeps` (a path that the Open panel will not let go of), `overlay` (a window over the whole screen,
     * 'click-through' or 'solid'), `startingErrors` (the numbers that the next events fail with) and
     * `dataFolderWithheld` (true). `systemEvents` can be 'unasked' too.
     */
    faults: (faults = {}) => state.write('faults', faults),

    /** Nothing granted, nothing asked for yet, and the browser's JavaScript switch off. */
    makeNew: () =>
      state.write('faults', {
        accessibility: false,
        screenRecording: false,
        automation: 'unasked',
        systemEvents: 'unasked',
        scriptingOff: true,
        overlay: 'click-through',
      }),

    /** Each Apple Event (`event ...`), process (`spawn ...`) and request for a grant (`prompt ...`) so far. */
    log: () => (existsSync(env.STANDIN_LOG) ? readFileSync(env.STANDIN_LOG, 'utf8').split('\n').slice(0, -1) : []),

    /** Adds a browser to the one that a Mac starts with. `place` is a folder below the home folder. */
    install: (name, place) => install(env.STANDIN_MAC, name, place),

    /** Opens a browser as its owner would, on the usual profile and with the JavaScript switch ticked. */
    async openBrowser({ name = 'Google Chrome', args = [], url = 'about:blank', dataDir, scripting = true } = {}) {
      const profile = dataDir ?? dataDirOf(env.HOME, name);
      const preferences = join(profile, 'Default/Preferences');
      mkdirSync(dirname(preferences), { recursive: true });
      writeFileSync(preferences, JSON.stringify({ browser: { allow_javascript_apple_events: scripting } }));
      writeFileSync(join(profile, 'Local State'), '{}');
      const flags = [`--user-data-dir=${profile}`, '--no-first-run', ...args, url];
      const child = spawn(executableOf(env.HOME, name), flags, { env, stdio: 'ignore' });
      await until(`${name} to take Apple Events`, () => existsSync(state.socketOf(child.pid)), 60_000);
      return { child, pid: child.pid, dataDir: profile };
    },
  };
}
