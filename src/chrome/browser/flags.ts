/** Chrome refuses to start as root with its sandbox on. Everyone else keeps it. */
function keepsSandbox(): boolean {
  return process.getuid?.() !== 0;
}

const unwantedServices = [
  'Translate',
  'MediaRouter',
  'OptimizationHints',
  'AutofillServerCommunication',
  'NetworkTimeServiceQuerying',
  // A copy of the whole application, which a killed browser leaves behind until the Mac restarts.
  'MacAppCodeSignClone',
];
/** Parts of the toolbar that Chrome would draw as web pages, in a renderer that each start has to wait behind. */
const webToolbar = [
  'WebUIOmniboxPopup',
  'WebUIOmniboxAimPopup',
  'InitialWebUI',
  'WebUIReloadButton',
  'PreloadTopChromeWebUI',
];

/** After input, Chrome would hold a page's timers back until it has drawn, and each action would wait for that. */
const timersAfterFrame = 'DeferRendererTasksAfterInput';

/** For any browser that Tsaagan opens on a profile of its own: no greetings, no calls home, no dozing tabs. */
export function ownBrowserFlags(): string[] {
  return [
    '--no-first-run',
    '--no-default-browser-check',
    '--hide-crash-restore-bubble',
    '--disable-search-engine-choice-screen',
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-updater-scheduler',
    '--disable-default-apps',
    '--disable-domain-reliability',
    '--disable-sync',
    '--disable-breakpad',
    '--no-pings',
    '--disable-background-timer-throttling',
    '--disable-backgrounding-occluded-windows',
    '--disable-renderer-backgrounding',
    `--disable-features=${[...unwantedServices, ...webToolbar, timersAfterFrame].join()}`,
    ...(keepsSandbox() ? [] : ['--no-sandbox']),
  ];
}
