import { chmodSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { connectMcp, peerFile, printedBy } from './connect.js';

// Each peer does each piece of work by the quickest way that it offers.

function agentBrowserBinary() {
  const binary = peerFile('agent-browser', 'bin', `agent-browser-${process.platform}-${process.arch}`);
  chmodSync(binary, 0o755);
  return binary;
}

export async function agentBrowserCli(_lab, place) {
  const binary = agentBrowserBinary();
  const run = (...words) => printedBy(place, [binary, ...words], { AGENT_BROWSER_EXECUTABLE_PATH: place.browser });
  const batch = (...commands) => run('batch', '--bail', ...commands);
  const fill = (ref, text) => `fill @${ref} "${text}"`;
  const changes = 'snapshot -i --delta';
  return {
    open: (url) => run('open', url),
    snapshot: () => run('snapshot', '-i'),
    click: (ref) => batch(`click @${ref}`, changes),
    fill: (ref, text) => batch(fill(ref, text), `get value @${ref}`),
    fillForm: (fields, submit) => batch(...fields.map(({ ref, text }) => fill(ref, text)), `click @${submit}`, changes),
  };
}

export async function agentBrowserMcp(lab, place) {
  const command = [agentBrowserBinary(), 'mcp', '--tools', 'all'];
  const call = await connectMcp(lab, place, command, { AGENT_BROWSER_EXECUTABLE_PATH: place.browser });
  const fill = (ref, text) => call('agent_browser_fill', { selector: `@${ref}`, text });
  const click = async (ref) =>
    (await call('agent_browser_click', { selector: `@${ref}` })) +
    (await call('agent_browser_snapshot', { delta: true }));
  return {
    open: (url) => call('agent_browser_open', { url }),
    snapshot: () => call('agent_browser_snapshot'),
    click,
    fill: async (ref, text) =>
      (await fill(ref, text)) + (await call('agent_browser_get_value', { selector: `@${ref}` })),
    async fillForm(fields, submit) {
      for (const { ref, text } of fields) await fill(ref, text);
      return click(submit);
    },
  };
}

export async function playwright(lab, place, flags = []) {
  const command = [process.execPath, peerFile('@playwright/mcp', 'cli.js'), '--headless', '--isolated', '--no-sandbox'];
  const call = await connectMcp(lab, place, [...command, '--executable-path', place.browser, ...flags]);
  // An answer may only link to its snapshot, which the agent then has to read.
  const withLinkedSnapshot = (text) =>
    text.replace(/\[Snapshot\]\((.+?)\)/, (_, path) => readFileSync(resolve(place.folder, path), 'utf8'));
  const click = async (target) => withLinkedSnapshot(await call('browser_click', { target }));
  return {
    open: (url) => call('browser_navigate', { url }),
    snapshot: () => call('browser_snapshot'),
    click,
    fill: async (target, text) =>
      (await call('browser_type', { target, text })) + (await call('browser_snapshot', { target })),
    async fillForm(fields, submit) {
      await call('browser_fill_form', {
        fields: fields.map(({ ref, text }) => ({ target: ref, name: ref, type: 'textbox', value: text })),
      });
      return click(submit);
    },
  };
}

export async function chromeDevtools(lab, place) {
  const command = [process.execPath, peerFile('.bin', 'chrome-devtools-mcp'), '--headless', '--isolated'];
  const flags = ['--executablePath', place.browser, '--no-usage-statistics', '--no-performance-crux'];
  const callTool = await connectMcp(lab, place, [...command, ...flags], { CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS: '1' });
  const call = (name, args) => callTool(name, { pageId: 1, ...args });
  const click = (uid) => call('click', { uid, includeSnapshot: true });
  return {
    open: (url) => call('navigate_page', { url }),
    snapshot: () => call('take_snapshot'),
    click,
    fill: (uid, value) => call('fill', { uid, value, includeSnapshot: true }),
    async fillForm(fields, submit) {
      await call('fill_form', { elements: fields.map(({ ref, text }) => ({ uid: ref, value: text })) });
      return click(submit);
    },
  };
}
