// Lives as long as its browser, and passes requests between the stand-in tools and the extension.
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { MacState } from '../state.js';
import { keepWindowContents } from '../x11/windows.js';

const [pid, dataDir] = process.argv.slice(2);
const state = new MacState();
const waiting = new Map();
let lastId = 0;

const preferences = join(dataDir, 'Default/Preferences');
const switchedOn =
  existsSync(preferences) && JSON.parse(readFileSync(preferences, 'utf8')).browser?.allow_javascript_apple_events;

function askExtension(request) {
  const body = Buffer.from(JSON.stringify({ id: ++lastId, ...request }));
  process.stdout.write(Buffer.concat([Buffer.from(Uint32Array.of(body.length).buffer), body]));
  return new Promise((resolve) => waiting.set(lastId, resolve));
}

/** An extension may run only its own files, so the script becomes one. Chrome's isolated world has no `chrome.dom`. */
async function execute({ script, ...request }) {
  if (state.faults.scriptingOff ?? !switchedOn) {
    return { error: { errorNumber: 12, message: 'JavaScript über AppleScript ist deaktiviert.' } };
  }
  const file = `script-${process.hrtime.bigint()}.js`;
  const path = join(dataDir, 'StandIn', file);
  // An extension's files may not hold noncharacters.
  const text = script.replace(/[\ufdd0-\ufdef\ufffe\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16)}`);
  writeFileSync(path, `void (globalThis.chrome = {});${text}`);
  const reply = await askExtension({ ...request, file });
  rmSync(path);
  return reply;
}

let input = Buffer.alloc(0);
process.stdin.on('end', () => process.exit());
process.stdin.on('data', (chunk) => {
  input = Buffer.concat([input, chunk]);
  while (input.length >= 4 && input.length >= 4 + input.readUInt32LE(0)) {
    const end = 4 + input.readUInt32LE(0);
    const { id, ...reply } = JSON.parse(input.subarray(4, end));
    input = input.subarray(end);
    waiting.get(id)(reply);
    waiting.delete(id);
  }
});

if (process.env.DISPLAY) await keepWindowContents();
rmSync(state.socketOf(pid), { force: true });
createServer((socket) => {
  // A sender that timed out is killed, and its event goes on without it.
  const lines = createInterface({ input: socket }).on('error', () => socket.destroy());
  lines.on('line', async (line) => {
    const request = JSON.parse(line);
    const reply = await (request.name === 'execute' ? execute(request) : askExtension(request));
    if (socket.writable) socket.write(`${JSON.stringify(reply)}\n`);
  });
}).listen(state.socketOf(pid));
