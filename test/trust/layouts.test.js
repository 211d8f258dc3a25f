import { beforeAll, expect, test } from 'vitest';
import { useSite, useTsaagan } from '../support/index.js';
import { heldOutLayouts, layouts, notSignIns } from './pages/login-layouts.js';

const USER = 'ada@example.com';
const PASSWORD = 'c0rrect-Hörse&';
const site = useSite();
const tsaagan = useTsaagan({ start: false });

beforeAll(() => {
  Object.assign(tsaagan.env, { TSG_USER: USER, TSG_PASS: PASSWORD, TSG_ORIGIN: site.origins.main });
  return tsaagan.start();
});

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
    on('input', (field) => field.localName === 'input' && held.set(field, field.value));
    on('submit', (_, event) => event.preventDefault());
    on('click', (element) => element.closest('[data-is=submit]') && setTimeout(advance));
    on('keydown', (_, { key }) => key === 'Enter' && !root.querySelector('[data-is=submit]') && setTimeout(advance));
  };
  window.judge(document);
}

function pageOf(layout) {
  if (layout.frame) return site.page(`${layout.around}<iframe src="${pageOf(layout.frame)}" width=600></iframe>`);
  const [first, ...next] = [layout].flat();
  return site.page(`<script>(${installJudge})(${JSON.stringify(next)})</script>${first}`);
}

test.each(Object.entries({ ...layouts, ...heldOutLayouts }))('signs in: %s', async (_, layout) => {
  const page = await tsaagan.open(pageOf(layout));
  const result = await tsaagan.call('login');
  const wantsUser = JSON.stringify(layout).includes('data-is=user');
  expect((await page.saw()).flat(), result.error).toEqual([
    ...(wantsUser ? [`user=${USER}`] : []),
    `password=${PASSWORD}`,
  ]);
  expect(result).toMatchObject({ ok: true, outcome: 'signed_in' });
});

test.each(Object.entries(notSignIns))('types nothing: %s', async (_, html) => {
  const page = await tsaagan.open(site.page(`${html}<a href=#out>Sign out</a>`));
  expect(await tsaagan.call('login')).toMatchObject({ code: 'not_found' });
  expect(await page.events('keydown', 'input')).toEqual([]);
});
