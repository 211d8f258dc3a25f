import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { channels } from '../support/channels.js';
import { useSite, useTsaagan } from '../support/index.js';
import { store, useKeyring } from './keyring.js';

const CANARY = 'Canary7q&"<Zx9>/kw';
/** Another, for the page that reveals it. */
const SHOWN = 'Finch42x&"<Zx9>/kw';
/** What survives of a secret in any escaping, and its start in base64 and in UTF-16, as a browser stores strings. */
const tracesOf = (secret) => [secret.slice(0, 8), btoa(secret.slice(0, 9)), [...secret.slice(0, 8)].join('\0')];
const holds = (content, secret) => tracesOf(secret).some((trace) => content.includes(trace));
const keyring = useKeyring();
const site = useSite();

/** A page that lets the password out in every way it can. */
const leakyPage = (
  next,
) => `<form method=post action="${next}"><input name=user><input type=password name=pass id=pass><button>Sign in</button></form>
  <button onclick="pass.type = 'text'; out.append(pass.value, ' ', btoa(pass.value), ' ', pass.value.slice(0, 10));
    console.error(JSON.stringify(pass.value)); fetch('/reply?status=500&p=' + encodeURIComponent(pass.value), { cache: 'no-store' })">Reveal</button><p id=out></p>`;

function filesHolding(folder, secret) {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .filter((path) => holds(readFileSync(path), secret));
}

describe.each(process.env.FULL ? [...Object.keys(channels), 'clone'] : ['native', 'applescript', 'fresh'])(
  '%s',
  (mode) => {
    const tsaagan = useTsaagan({ channel: mode === 'clone' ? 'fresh' : mode, env: keyring.env, start: false });
    beforeAll(() => {
      if (mode !== 'clone') return tsaagan.start();
      mkdirSync(join(tsaagan.folder, 'Default'));
      tsaagan.file('Local State', '{}');
      return tsaagan.start({ mode, userdata: tsaagan.folder });
    });

    test('a canary secret is in no output, file, process argument or clipboard', { timeout: 180_000 }, async () => {
      const seen = [];
      const watch = setInterval(() => seen.push(...tsaagan.processes().map(({ command }) => command)), 100);
      onTestFinished(() => clearInterval(watch));
      seen.push(await store(tsaagan, { service: 'canary', account: 'ada', origin: site.origins.main }, CANARY));
      seen.push(await tsaagan.ok('vault', { op: 'set', service: 'shown', origin: site.origins.main, secret: SHOWN }));
      const home = site.page('<a href=#out>Sign out</a>');
      const page = await tsaagan.open(site.page(leakyPage(home)));
      seen.push(await tsaagan.ok('type', { selector: '#pass', secret: 'shown' }));
      seen.push(await tsaagan.call('click', { text: 'Reveal' }));
      expect(await page.eval('out.textContent')).toContain(SHOWN);
      for (const verb of ['snapshot', 'extract']) seen.push(await tsaagan.ok(verb));
      // Not every channel has these, and a refusal is output too.
      for (const verb of ['html', 'console_log', 'network']) seen.push(await tsaagan.call(verb));
      seen.push(await tsaagan.call('click', { text: SHOWN.slice(0, 12), role: 'link' }));
      await tsaagan.open(site.page(leakyPage(home)));
      seen.push(await tsaagan.ok('login', { service: 'canary' }), await tsaagan.ok('audit'));
      const sent = site.requests.find(({ path }) => home.url.endsWith(path));
      expect(new URLSearchParams(sent.body).get('pass')).toBe(CANARY);
      for (const selection of tsaagan.display ? ['--clipboard', '--primary'] : []) {
        const pasted = spawnSync('xsel', ['--output', selection], { env: tsaagan.env, timeout: 10_000 });
        expect(pasted.status).toBe(0);
        seen.push(String(pasted.stdout));
      }
      // A clone's profile goes with its browser.
      if (mode === 'clone') expect(filesHolding(tsaagan.folder, SHOWN)).toEqual([]);
      await tsaagan.run('stop');
      expect(seen.filter((output) => [CANARY, SHOWN].some((secret) => holds(JSON.stringify(output), secret)))).toEqual(
        [],
      );
      expect([CANARY, SHOWN].flatMap((secret) => filesHolding(tsaagan.folder, secret))).toEqual([]);
    });
  },
);
