import { fileURLToPath } from 'node:url';

const inRepository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const launcher = inRepository('bin/tsaagan.js');

export const onMac = process.platform === 'darwin';

/** The ways to reach a browser that the shared suites run through. `via` is what results must report. */
export const channels = {
  native: {
    launcher,
    start: { mode: 'native', launch: true },
    via: { perception: 'extension', input: 'os' },
  },
  applescript: {
    launcher: onMac ? launcher : inRepository('test/applescript/tsaagan.js'),
    start: { mode: 'native', launch: true },
    via: { perception: 'applescript', input: 'os' },
    /** What Apple Events cannot see. Where one applies, a test asserts the outcome that is right there. */
    gaps: ['closedShadowRoots', 'crossOriginFrames', 'pageErrors', 'requestsInFlight', 'dialogs'],
  },
  fresh: {
    launcher,
    start: { mode: 'fresh', headless: true },
    via: { perception: 'cdp', input: 'cdp' },
    headless: true,
  },
  live: {
    launcher,
    start: { mode: 'live' },
    via: { perception: 'cdp', input: 'cdp' },
  },
  extension: {
    launcher,
    start: { mode: 'extension', launch: true },
    via: { perception: 'extension', input: 'cdp' },
  },
};
