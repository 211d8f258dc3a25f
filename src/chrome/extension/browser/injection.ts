// Puts the relay and the hook into pages. Only a registered script runs ahead of a page's own, as an alert on load
// needs, and Chrome registers by address, not by tab: so they go to the sites that watched tabs visit, for that long.
import { allow } from './faults.js';

const scripts = [
  { files: ['relay.js'], world: 'ISOLATED' },
  { files: ['hook.js', 'asking.js'], world: 'MAIN' },
] as const;

/** Also clears what an earlier run of the service worker left. */
let registration: Promise<void> = chrome.scripting.unregisterContentScripts();
let registered = '';

export function sitePattern(url: string): string | undefined {
  if (!/^https?:/.test(url) || !URL.canParse(url)) return undefined;
  const { protocol, hostname, port } = new URL(url);
  return `${protocol}//${hostname}:${port || (protocol === 'https:' ? 443 : 80)}/*`;
}

async function register(matches: string[]): Promise<void> {
  const before = registered;
  const after = matches.join(' ');
  if (after === before) return;
  const definitions = scripts.map(({ files, world }) => ({
    id: files[0],
    js: [...files],
    world,
    matches,
    runAt: 'document_start' as const,
    allFrames: true,
    matchOriginAsFallback: true,
    persistAcrossSessions: false,
  }));
  if (after === '') await chrome.scripting.unregisterContentScripts();
  else if (before === '') await chrome.scripting.registerContentScripts(definitions);
  else await chrome.scripting.updateContentScripts(definitions);
  registered = after;
}

/** From now on, new documents of exactly these sites start with the scripts in place. */
export function injectOnSites(patterns: string[]): Promise<void> {
  const next = (): Promise<void> => register([...new Set(patterns)].sort());
  registration = registration.then(next, next);
  return registration;
}

/** For a document that is there already. The scripts do nothing the second time. */
export async function injectNow(target: chrome.scripting.InjectionTarget): Promise<void> {
  const injections = scripts.map(({ files, world }) =>
    chrome.scripting.executeScript({ target, world, files: [...files], injectImmediately: true }),
  );
  await Promise.all(injections).catch(allow('restricted_page', 'document_gone', 'tab_gone'));
}
