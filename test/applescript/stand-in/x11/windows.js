// The window server. A browser's windows belong to its bundle, and any other window is an application by itself.
import { randomInt } from 'node:crypto';
import { on } from 'node:events';
import { promisify } from 'node:util';
import { askBrowser } from '../browser/client.js';
import { MacState } from '../state.js';
import { connection } from './connection.js';

const state = new MacState();
const BAD_WINDOW = 3;
const BAD_DRAWABLE = 9;
const VIEWABLE = 2;
const FROM_PAGER = 2;
const SUBSTRUCTURE_NOTIFY = 1 << 19;
const PROPERTY_CHANGE = 1 << 22;
const PING_MS = 30_000;
const finder = { pid: 1, bundleId: 'com.apple.finder', name: 'Finder', path: '/Finder.app' };

async function property(window, name) {
  const { ask, atom } = await connection();
  return (await ask('GetProperty', 0, window, await atom(name), 0, 0, 4096)).data;
}

async function numbers(window, name) {
  const data = await property(window, name);
  return Array.from({ length: data.length / 4 }, (_, index) => data.readUInt32LE(index * 4));
}

/** Undefined for a window that is hidden or has just closed. */
async function describe(id) {
  const { ask, root } = await connection();
  try {
    const [attributes, size, corner, [pid], title, windowClass, [parent]] = await Promise.all([
      ask('GetWindowAttributes', id),
      ask('GetGeometry', id),
      ask('TranslateCoordinates', id, root, 0, 0),
      numbers(id, '_NET_WM_PID'),
      property(id, '_NET_WM_NAME').then(String),
      property(id, 'WM_CLASS').then(String),
      numbers(id, 'WM_TRANSIENT_FOR'),
    ]);
    if (attributes.mapState !== VIEWABLE) return undefined;
    const browsers = state.browsers();
    const browser = browsers.find((candidate) => candidate.pid === pid);
    const points = (pixels) => Math.round(pixels / (browsers.at(-1)?.scale ?? 1));
    return {
      id,
      title,
      isSheet: Boolean(parent),
      app: browser
        ? { pid, bundleId: browser.bundleId, name: browser.bundleId, path: browser.path }
        : {
            pid: id,
            bundleId: `x11.window.${id}`,
            path: `/x11/${id}.app`,
            name: windowClass.split('\0')[1] || 'Another application',
          },
      bounds: {
        x: points(corner.destX),
        y: points(corner.destY),
        width: points(size.width),
        height: points(size.height),
      },
    };
  } catch (error) {
    if (error.error === BAD_WINDOW || error.error === BAD_DRAWABLE) return undefined;
    throw error;
  }
}

/** Front to back. */
export async function windowsOnScreen() {
  const { root } = await connection();
  const ids = await numbers(root, '_NET_CLIENT_LIST_STACKING');
  return (await Promise.all(ids.reverse().map(describe))).filter(Boolean);
}

export async function keyWindow() {
  const { root } = await connection();
  const [id] = await numbers(root, '_NET_ACTIVE_WINDOW');
  return id ? describe(id) : undefined;
}

export async function frontApp() {
  return (await keyWindow())?.app ?? finder;
}

/** Browsers come oldest first, whether or not they have a window. */
export async function applications() {
  const others = process.env.DISPLAY ? (await windowsOnScreen()).map(({ app }) => app) : [];
  return [finder, ...state.browsers(), ...others.filter(({ bundleId }) => bundleId.startsWith('x11.'))];
}

export async function processesOf(bundleId) {
  const apps = bundleId.startsWith('x11.') ? await applications() : [finder, ...state.browsers()];
  return apps.filter((app) => app.bundleId === bundleId).map(({ pid }) => pid);
}

/** Of a browser's windows, the one that it has put first. */
async function firstWindow(pid, windows) {
  if (windows.length < 2 || windows[0].isSheet) return windows[0];
  const [{ left, top, tabs }] = await askBrowser(pid, { name: 'windows' });
  const { title } = tabs.find(({ active }) => active);
  const likeness = (window) =>
    Number(window.bounds.x === left && window.bounds.y === top) + Number(window.title.startsWith(title));
  return windows.toSorted((a, b) => likeness(b) - likeness(a))[0];
}

export async function activateProcess(pid) {
  const window = await firstWindow(
    pid,
    (await windowsOnScreen()).filter(({ app }) => app.pid === pid),
  );
  if (window) await activateWindow(window.id);
}

export async function activateWindow(id) {
  const { client, root, atom, flush } = await connection();
  client.SendClientMessage(root, id, await atom('_NET_ACTIVE_WINDOW'), 32, [FROM_PAGER, 0, 0]);
  await flush();
}

/** Resolves once the program that has the keyboard has read all its events, if it is one that answers a ping. */
export async function keyWindowCaughtUp() {
  const { client, root, atom } = await connection();
  const [window] = await numbers(root, '_NET_ACTIVE_WINDOW');
  const [protocols, ping] = [await atom('WM_PROTOCOLS'), await atom('_NET_WM_PING')];
  if (!window || !(await numbers(window, 'WM_PROTOCOLS')).includes(ping)) return;
  client.ChangeWindowAttributes(root, { eventMask: SUBSTRUCTURE_NOTIFY });
  const stamp = randomInt(2 ** 31);
  const events = on(client, 'event', { signal: AbortSignal.timeout(PING_MS) });
  client.SendClientMessage(window, window, protocols, 32, [ping, stamp, window], 0);
  for await (const [event] of events) if (event.name === 'ClientMessage' && event.data[1] === stamp) return;
}

/** The window manager holds each click until it has read all earlier events, and a new keymap keeps it busy. */
export async function windowManagerCaughtUp() {
  const { client, root, atom } = await connection();
  const probe = client.AllocID();
  client.CreateWindow(probe, root, 0, 0, 1, 1, 0, 0, 0, 0, { eventMask: PROPERTY_CHANGE });
  const request = await atom('_NET_REQUEST_FRAME_EXTENTS');
  const events = on(client, 'event', { signal: AbortSignal.timeout(PING_MS) });
  client.SendClientMessage(root, probe, request, 32, []);
  for await (const [event] of events) if (event.name === 'PropertyNotify' && event.wid === probe) break;
  client.DestroyWindow(probe);
}

export async function idleSeconds() {
  const { extension, root } = await connection();
  const { idle } = await promisify((await extension('screen-saver')).QueryInfo)(root);
  return idle / 1000;
}

/** While this connection lasts, a covered window keeps its own pixels, as on a Mac. */
export async function keepWindowContents() {
  const { extension, root, flush } = await connection();
  const composite = await extension('composite');
  composite.RedirectSubwindows(root, composite.Redirect.Automatic);
  await flush();
}
