import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { channels } from '../support/channels.js';
import { useSite, useTsaagan } from '../support/index.js';
import { store, useKeyring } from './keyring.js';

const CANARY = 'Canary7q&"<Zx9>/kw';
/** What survives of it in any escaping, and its start in base64 and in UTF-16, as a browser stores strings. */
const TRACES = ['Canary7q', btoa('Canary7q&'), [...'Canary7q'].join('\0')];
const keyring = useKeyring();
const site = useSite();

/** A page that lets the password out in every way it can. */
const leakyPage = (
  next,
) => `<form method=post action="${next}"><input name=user><input type=password name=pass id=pass><button>Sign in</button></form>
  <button onclick="pass.type = 'text'; out.append(pass.value, ' ', btoa(pass.value), ' ', pass.value.slice(0, 10));
    console.error(JSON.stringify(pass.value)); fetch('/reply?status=500&p=' + encodeURIComponent(pass.value), { cache: 'no-store' })">Reveal</button><p id=out></p>`;

function filesHolding(folder) {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .filter((path) => TRACES.some((trace) => readFileSync(path).includes(trace)));
}

describe.each(Object.keys(channels))('%s', (channel) => {
  const tsaagan = useTsaagan({ channel, env: keyring.env });

  test('a canary secret is in no output, file, process argument or clipboard', { timeout: 180_000 }, async () => {
    const seen = [];
    const watch = setInterval(() => seen.push(...tsaagan.processes().map(({ command }) => command)), 100);
    onTestFinished(() => clearInterval(watch));
    seen.push(await store(tsaagan, { service: 'canary', account: 'ada', origin: site.origins.main }, CANARY));
    const home = site.page('<a href=#out>Sign out</a>');
    const page = await tsaagan.open(site.page(leakyPage(home)));
    seen.push(await tsaagan.ok('type', { selector: '#pass', secret: 'canary' }));
    seen.push(await tsaagan.ok('click', { text: 'Reveal' }));
    expect(await page.eval('out.textContent')).toContain(CANARY);
    for (const verb of ['snapshot', 'extract']) seen.push(await tsaagan.ok(verb));
    // Not every channel has these, and a refusal is output too.
    for (const verb of ['html', 'console_log', 'network']) seen.push(await tsaagan.call(verb));
    seen.push(await tsaagan.call('click', { text: CANARY.slice(0, 12), role: 'link' }));
    await tsaagan.open(page);
    seen.push(await tsaagan.ok('login'), await tsaagan.ok('audit'));
    const sent = site.requests.find(({ path }) => home.url.endsWith(path));
    expect(new URLSearchParams(sent.body).get('pass')).toBe(CANARY);
    for (const selection of tsaagan.display ? ['--clipboard', '--primary'] : []) {
      const pasted = spawnSync('xsel', ['--output', selection], { env: tsaagan.env, timeout: 10_000 });
      expect(pasted.status).toBe(0);
      seen.push(String(pasted.stdout));
    }
    await tsaagan.run('stop');
    expect(seen.filter((output) => TRACES.some((trace) => JSON.stringify(output).includes(trace)))).toEqual([]);
    expect(filesHolding(tsaagan.folder)).toEqual([]);
  });
});
