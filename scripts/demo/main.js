// Drives a local page through the CLI in native mode, then shows what the page's server received.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { isDeepStrictEqual } from 'node:util';
import { startDisplay } from '../../test/support/display.js';

const NEEDS_HUMAN = 3;
const booking = { subject: 'Größe & 日本語 #1', room: 'Gobi', projector: 'on' };
const env = { ...process.env, TSAAGAN_HOME: mkdtempSync(join(tmpdir(), 'tsaagan-demo-')) };
let received;

const server = createServer(async (request, response) => {
  response.setHeader('content-type', 'text/html; charset=utf-8');
  if (request.method !== 'POST') return response.end(readFileSync(new URL('booking.html', import.meta.url)));
  received = Object.fromEntries(new URLSearchParams(await text(request)));
  response.end('<!doctype html><title>Reserved</title><h1>Your room is reserved</h1>');
});

async function tsaagan(words, expectedStatus = 0) {
  console.log(`\n$ tsaagan ${words.map((word) => word.replace(/=(.*[ &#].*)/, "='$1'")).join(' ')}`);
  const cli = spawn(process.execPath, ['bin/tsaagan.js', ...words, '--plain'], { env, stdio: 'inherit' });
  const [status] = await once(cli, 'exit');
  if (status === expectedStatus) return;
  throw new Error(`\`tsaagan ${words[0]}\` ended with status ${status}.`, { cause: status });
}

/** macOS has permissions to ask for. A step of the self-test that fails may be one that the demo does not need. */
async function setUpMac() {
  await tsaagan(['setup', 'launch=true']).catch((error) => {
    if (error.cause === NEEDS_HUMAN) throw error;
    console.error(`\n${error.message} The demo goes on, but will end with a failure too.`);
    process.exitCode = 1;
  });
}

async function bookRoom(url) {
  await tsaagan(['goto', url]);
  await tsaagan(['snapshot']);
  await tsaagan(['type', 'label=Subject', `text=${booking.subject}`]);
  await tsaagan(['select', 'role=combobox', 'name=Room', `label=${booking.room}`]);
  await tsaagan(['check', 'label=Projector']);
  console.log('\nThe next button is disabled, so Tsaagan refuses instead of claiming a click.');
  await tsaagan(['click', 'text=Repeat weekly'], 1);
  await tsaagan(['click', 'text=Reserve', 'expectText=Your room is reserved']);
  console.log(`\nThe server received: ${JSON.stringify(received)}`);
  if (!isDeepStrictEqual(received, booking)) throw new Error('That is not what was entered.');
}

async function useVirtualDisplay() {
  console.log('There is no X11 desktop here, so the demo runs on a virtual one (Xvfb).');
  const display = await startDisplay();
  Object.assign(env, { DISPLAY: display.name, WAYLAND_DISPLAY: undefined, XDG_SESSION_TYPE: 'x11' });
  return display;
}

const hasDesktop = process.platform !== 'linux' || (env.DISPLAY && env.XDG_SESSION_TYPE !== 'wayland');
if (hasDesktop) console.log('The demo opens a browser and uses your mouse and keyboard. Let go of both for a moment.');
const display = hasDesktop ? undefined : await useVirtualDisplay();
await once(server.listen(0, '127.0.0.1'), 'listening');
try {
  if (process.platform === 'darwin') await setUpMac();
  await tsaagan(['start', 'mode=native', 'launch=true']);
  await bookRoom(`http://127.0.0.1:${server.address().port}/`).finally(() => tsaagan(['stop']));
} catch (error) {
  console.error(`\n${error.message} \`bin/tsaagan.js doctor\` checks what native mode needs.`);
  process.exitCode = 1;
} finally {
  server.close().closeAllConnections();
  await display?.close();
  rmSync(env.TSAAGAN_HOME, { recursive: true, force: true, maxRetries: 5 });
}
