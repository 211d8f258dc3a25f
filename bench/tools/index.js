import { agentBrowserCli, agentBrowserMcp, chromeDevtools, playwright } from './peers.js';
import { tsaaganBy } from './tsaagan.js';

/**
 * Each opens a tool with the same five calls, which give the text that an agent would read: `open(url)`, `snapshot()`,
 * `click(ref)` with what changed, `fill(ref, text)` with the value, and `fillForm([{ref, text}], submitRef)`.
 */
export const tools = {
  'Tsaagan MCP': { open: tsaaganBy('MCP', { started: false }) },
  'Tsaagan SDK': { open: tsaaganBy('JavaScript SDK', { started: true }) },
  'Tsaagan CLI': { open: tsaaganBy('CLI', { started: true }) },
  'Tsaagan MCP, native': { channel: 'native', open: tsaaganBy('MCP', { started: true }) },
  'agent-browser CLI': { open: agentBrowserCli },
  'agent-browser MCP': { open: agentBrowserMcp },
  'Playwright MCP': { open: playwright },
  'Playwright MCP, no settling': { open: (lab, place) => playwright(lab, place, ['--timeout-settle', '0']) },
  'chrome-devtools-mcp': { open: chromeDevtools },
};

/** The topic's one instance of a tool, with a browser and folders of its own. */
export function sharedTool(lab, name) {
  return lab.once(name, async () => tools[name].open(lab, await lab.installation(tools[name].channel)));
}

/** The ref of the last control in `text` with this role and name, in any tool's notation. Icons in names are ignored. */
export function findRef(text, role, name) {
  const control = new RegExp(`\\b${role} "\\W*${name}\\W*?"`);
  const line = text.split('\n').findLast((candidate) => control.test(candidate));
  return line?.match(/\b(?:ref|uid)=(\w+)/)?.[1];
}
