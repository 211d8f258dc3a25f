// Turns a Node process into one on a Mac, below Tsaagan's code: the platform, Apple's tools and nut-js's addon.
import { ChildProcess } from 'node:child_process';
import fs from 'node:fs';
import Module, { syncBuiltinESMExports } from 'node:module';
import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import { createKoffi } from './koffi.js';
import { createLibnut } from './libnut.js';
import { MacState } from './state.js';

const state = new MacState();
const host = process.platform;
const shippedFolder = new URL('../../../dist/', import.meta.url);
/** An ES module is named by its URL, and a CommonJS one by its path. */
const shippedCode = [shippedFolder.href, fileURLToPath(shippedFolder)];

/** Libraries with Linux binaries, and Node itself, must still see Linux. So the answer depends on who asks. */
function platformOfCaller() {
  const { prepareStackTrace } = Error;
  const trace = {};
  Error.prepareStackTrace = (_, frames) => frames[0]?.getFileName() ?? '';
  Error.captureStackTrace(trace, platformOfCaller);
  const caller = trace.stack;
  Error.prepareStackTrace = prepareStackTrace;
  const isOnMac = shippedCode.some((folder) => caller.startsWith(folder)) || caller.includes('/run-applescript/');
  return isOnMac ? 'darwin' : host;
}

Object.defineProperty(process, 'platform', { get: platformOfCaller });

const tools = new Map([
  ['osascript', ['osascript.js']],
  ['/usr/bin/osascript', ['osascript.js']],
  ['/usr/bin/open', ['open.js']],
  ['/usr/sbin/screencapture', ['screencapture.js']],
]);

const { spawn } = ChildProcess.prototype;
ChildProcess.prototype.spawn = function (options) {
  state.log(`spawn ${basename(options.file)}`);
  const [tool, ...words] = tools.get(options.file) ?? [];
  if (!tool) return spawn.call(this, options);
  const script = fileURLToPath(new URL(tool, import.meta.url));
  const envPairs = options.envPairs.filter((pair) => !pair.startsWith('NODE_OPTIONS='));
  const args = [process.execPath, script, ...words, ...options.args.slice(1)];
  return spawn.call(this, { ...options, file: process.execPath, args, envPairs });
};

// macOS 27 keeps a browser's data folder from other applications.
const isWithheld = (path) => String(path).includes('/Application Support/Google/') && state.faults.dataFolderWithheld;
const { existsSync, opendirSync } = fs;
fs.existsSync = (path) => !isWithheld(path) && existsSync(path);
fs.opendirSync = (path, ...rest) => {
  if (isWithheld(path)) throw Object.assign(new Error('EPERM: operation not permitted'), { code: 'EPERM' });
  return opendirSync(path, ...rest);
};
syncBuiltinESMExports();

const { require } = Module.prototype;
Module.prototype.require = function (name) {
  if (name === 'koffi') return createKoffi(state);
  return name === '@nut-tree-fork/libnut-darwin' ? createLibnut() : require.call(this, name);
};
