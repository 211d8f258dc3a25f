// `open -b BUNDLE_ID`, for an application that is running.
import { askBrowser } from './browser/client.js';
import { MacState } from './state.js';
import { activateWindow, processesOf, windowsOnScreen } from './x11/windows.js';

const state = new MacState();
const [option, bundleId, ...rest] = process.argv.slice(2);
if (option !== '-b' || rest.length > 0) throw new Error(`The stand-in has no open ${option}`);

const [pid] = await processesOf(bundleId);
if (!pid) {
  state.log(`launch ${bundleId}`);
  throw new Error(`On a Mac this would have launched ${bundleId}.`);
}

/** Of a browser's windows, the one that it has put first. */
async function firstWindow(windows) {
  if (windows.length < 2 || windows[0].isSheet) return windows[0];
  const [{ left, top, tabs }] = await askBrowser(pid, { name: 'windows' });
  const { title } = tabs.find(({ active }) => active);
  const likeness = (window) =>
    Number(window.bounds.x === left && window.bounds.y === top) + Number(window.title.startsWith(title));
  return windows.toSorted((a, b) => likeness(b) - likeness(a))[0];
}

const window = await firstWindow((await windowsOnScreen()).filter(({ app }) => app.pid === pid));
if (window) await activateWindow(window.id);
process.exit(0);
