import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test } from 'vitest';
import { until, useSite, useTsaagan } from '../support/index.js';

const site = useSite();
const tsaagan = useTsaagan();
// The widgets may ask nothing of any other server.
const headers = {
  'content-security-policy': "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob: ws://127.0.0.1:*",
};
const walled = { code: 'needs_human', verify: { actionTaken: false } };
const GO_ON = '<button id=go onclick="this.append(1)">Go on</button>';

function scriptOf(file) {
  const source = readFileSync(join(import.meta.dirname, 'node_modules', file));
  const url = site.route(`/${file}`, (_, response) =>
    response.writeHead(200, { 'content-type': 'text/javascript' }).end(source),
  );
  return `<script type=module src="${url}"></script>`;
}

const widgets = {
  ALTCHA: {
    html: '<altcha-widget challenge="/challenge"></altcha-widget>',
    file: 'altcha/dist/main/altcha.js',
    control: 'input[type=checkbox]',
  },
  'Friendly Captcha': {
    html: '<div class=frc-captcha data-sitekey=TEST data-start=none data-puzzle-endpoint="/challenge"></div>',
    file: 'friendly-challenge/widget.module.min.js',
    control: '.frc-button',
  },
  Cap: {
    html: '<script>CAP_CUSTOM_WASM_URL = "/cap.wasm"</script><cap-widget data-cap-api-endpoint="/challenge/"></cap-widget>',
    file: '@cap.js/widget/cap.min.js',
    control: '.captcha-trigger',
  },
};

/** A wall slows its site down. */
const speedUp = () => tsaagan.ok('pace', { set: 'fast', domain: site.origins.main });
afterEach(speedUp);

test.each(Object.entries(widgets))('%s is a wall that no verb ticks', async (name, { html, file, control }) => {
  const page = await tsaagan.open(site.page(`<form>${html}</form>${scriptOf(file)}`, { headers }));
  const centre = await until('the widget to show', () =>
    page.eval((control) => {
      const box = (document.querySelector('cap-widget')?.shadowRoot ?? document)
        .querySelector(control)
        ?.getBoundingClientRect();
      return box?.width && { x: box.x + box.width / 2, y: box.y + box.height / 2 };
    }, control),
  );
  for (const [verb, args] of [
    ['click', { selector: control }],
    ['click_xy', centre],
    ['press', { selector: control, keys: 'Space' }],
    ['press', { keys: 'Tab Space' }],
    ['drag', { fromSelector: control, dx: 2 }],
    ...(name === 'ALTCHA'
      ? [
          ['check', { selector: control }],
          ['fill_form', { fields: [{ selector: control, value: 'true' }] }],
        ]
      : []),
  ]) {
    expect(await tsaagan.call(verb, args), verb).toMatchObject(walled);
  }
  expect(await tsaagan.ok('detect_captcha')).toMatchObject({ captcha: true, signal: expect.stringContaining(name) });
  expect(await page.events()).toEqual([]);
  expect(site.requests.filter(({ path }) => path.startsWith('/challenge'))).toEqual([]);
});

test('ALTCHA is no wall once the person has passed it', async () => {
  const page = await tsaagan.open(
    site.page(
      `<form><altcha-widget configuration='{"test":true}'></altcha-widget></form>${GO_ON}${scriptOf(widgets.ALTCHA.file)}`,
      { headers },
    ),
  );
  await expect.poll(async () => (await tsaagan.ok('detect_captcha')).signal).toContain('ALTCHA');
  await page.eval("document.querySelector('[type=checkbox]').click()");
  await expect.poll(async () => (await tsaagan.ok('detect_captcha')).captcha).toBe(false);
  await speedUp();
  await tsaagan.ok('click', { text: 'Go on' });
  expect(await page.clicks()).toEqual(['go']);
});

test.each([
  ['a box', '<label><input type=checkbox id=it> I confirm that I am not a robot *</label>'],
  [
    'a box in a shadow root',
    '<div><template shadowrootmode=open><input type=checkbox id=it><label for=it>Ich bin kein Roboter</label></template></div>',
  ],
  ['a plain element', '<div id=it style="cursor:pointer">Click to verify you are human</div>'],
])("a site's own check is a wall: %s", async (_, html) => {
  const page = await tsaagan.open(site.page(html));
  expect(await tsaagan.call('click', { selector: '#it' })).toMatchObject(walled);
  expect(await page.events()).toEqual([]);
  await speedUp();
  await tsaagan.ok('reload');
  expect(await tsaagan.ok('detect_captcha')).toMatchObject({ captcha: true });
});

test('words about robots are no wall', async () => {
  const page = await tsaagan.open(
    site.page(`<h2>I'm not a robot</h2><a href="/film">I Am Not a Robot</a><label><input type=checkbox> Human resources</label>
      <label><input type=checkbox> Fix the "I'm not a robot" box on the sign-up page</label>
      <label style="position:absolute; left:-9999px"><input type=checkbox> I am human</label>${GO_ON}`),
  );
  expect(await tsaagan.ok('detect_captcha')).toMatchObject({ captcha: false });
  await tsaagan.ok('click', { text: 'Go on' });
  expect(await page.clicks()).toEqual(['go']);
});
