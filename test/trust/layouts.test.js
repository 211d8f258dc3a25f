import { beforeAll, expect, test } from 'vitest';
import { useSite, useTsaagan } from '../support/index.js';
import { store, useKeyring } from './keyring.js';
import { heldOutLayouts, layouts, notSignIns } from './pages/login-layouts.js';
import {
  heldOutPortalLayouts,
  lackingLayouts,
  notPortalSignIns,
  portalLayouts,
  STORED_FIELDS,
} from './pages/portal-layouts.js';

const USER = 'ada@example.com';
const PASSWORD = 'c0rrect-Hörse&';
const site = useSite();
const keyring = useKeyring();
const tsaagan = useTsaagan({ env: keyring.env });
/** All with FULL set, and otherwise every third. */
const some = (pages) => Object.entries(pages).filter((_, index) => process.env.FULL || index % 3 === 0);

beforeAll(() =>
  store(tsaagan, { service: 'site', account: USER, origin: site.origins.main, fields: STORED_FIELDS }, PASSWORD),
);

/** Runs in the page. Reports what each field is left holding, and moves on only for the right button. */
function installJudge(nextSteps) {
  const held = new Map();
  const advance = () => {
    top.saw([...held].map(([field, value]) => `${field.dataset.is ?? 'other'}=${value}`));
    held.clear();
    document.body.innerHTML = nextSteps.shift() ?? '<a href=#out>Sign out</a>';
  };
  window.judge = (root) => {
    const on = (type, listener) => root.addEventListener(type, (event) => listener(event.target, event), true);
    on('input', (field) => field.matches('input, select') && held.set(field, field.value));
    on('submit', (_, event) => event.preventDefault());
    on('click', (element) => element.closest('[data-is=submit]:not([aria-disabled])') && setTimeout(advance));
    on('keydown', (_, { key }) => key === 'Enter' && !root.querySelector('[data-is=submit]') && setTimeout(advance));
  };
  window.judge(document);
}

function pageOf(layout) {
  if (layout.frame) return site.page(`${layout.around}<iframe src="${pageOf(layout.frame)}" width=600></iframe>`);
  const [first, ...next] = [layout].flat();
  return site.page(`<script>(${installJudge})(${JSON.stringify(next)})</script>${first}`);
}

test.each([
  ...Object.entries({ ...layouts, ...heldOutLayouts }),
  ...some({ ...portalLayouts, ...heldOutPortalLayouts }),
])('signs in: %s', async (_, layout) => {
  const page = await tsaagan.open(pageOf(layout));
  const result = await tsaagan.call('login');
  const values = {
    branch: STORED_FIELDS['Branch code'],
    company: STORED_FIELDS.company,
    password: PASSWORD,
    user: USER,
  };
  const wanted = Object.entries(values).filter(([part]) => JSON.stringify(layout).includes(`data-is=${part}`));
  expect((await page.saw()).flat().sort(), result.error).toEqual(wanted.map((entry) => entry.join('=')));
  expect(result).toMatchObject({ ok: true, outcome: 'signed_in' });
});

test.each(Object.entries(notSignIns))('types nothing: %s', async (_, html) => {
  const page = await tsaagan.open(site.page(`${html}<a href=#out>Sign out</a>`));
  expect(await tsaagan.call('login')).toMatchObject({ code: 'not_found', outcome: 'already_signed_in' });
  expect(await page.events('keydown', 'input')).toEqual([]);
});

test.each(some(notPortalSignIns))('types nothing, though nobody is signed in: %s', async (_, html) => {
  const page = await tsaagan.open(site.page(html));
  expect(await tsaagan.call('login')).toMatchObject({ code: 'not_found' });
  expect(await page.events('keydown', 'input')).toEqual([]);
});

test.each(Object.entries(lackingLayouts))('names the field that it lacks: %s', async (label, html) => {
  const page = await tsaagan.open(site.page(html));
  expect(await tsaagan.call('login')).toMatchObject({ code: 'not_found', lacks: [label] });
  expect(await page.events('keydown', 'input')).toEqual([]);
});
