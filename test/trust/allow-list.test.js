import { beforeAll, describe, expect, test } from 'vitest';
import { useSite, useTsaagan } from '../support/index.js';

const site = useSite();
const refused = { code: 'not_allowed' };

describe.each(process.env.FULL ? ['fresh', 'live', 'extension', 'native'] : ['fresh'])('in %s mode', (channel) => {
  const tsaagan = useTsaagan({ channel, start: false });
  beforeAll(() => tsaagan.start({ allow: site.origins.main }));
  const hasDebugger = channel !== 'native';
  const outsidePage = () => site.page('<h1>Outside words</h1>', { origin: 'foreign', title: 'Outside words' });
  const redirectTo = ({ url }) =>
    site.route(`/to${new URL(url).pathname}`, (_, response) => response.writeHead(302, { location: url }).end());

  test('an address or a link off the list is refused before any input', async () => {
    const outside = outsidePage();
    const inside = await tsaagan.open(site.page(`<a href="${outside}"><b>Open</b></a>`));
    expect(await tsaagan.call('goto', { url: outside.url })).toMatchObject(refused);
    expect(await tsaagan.call('click', { selector: 'b' })).toMatchObject({
      ...refused,
      verify: { actionTaken: false },
    });
    expect([outside.loads, await inside.clicks()]).toEqual([0, []]);
  });

  test('a redirect off the list is not followed, or without a debugger is cleared', async () => {
    const outside = outsidePage();
    const inside = await tsaagan.open(site.page('Inside'));
    const result = await tsaagan.call('goto', { url: redirectTo(outside) });
    expect([result.code, outside.loads, result.verify.urlAfter]).toEqual(
      hasDebugger ? ['not_allowed', 0, inside.url] : ['not_allowed', 1, 'about:blank'],
    );
    expect(JSON.stringify(result)).not.toContain('Outside words');
  });

  test('a tab that a script opens off the list is closed', async () => {
    const outside = outsidePage();
    await tsaagan.open(site.page(`<button onclick="window.open('${outside}')">Open</button>`));
    const before = (await tsaagan.ok('tabs')).tabs.length;
    expect(await tsaagan.call('click', { text: 'Open' })).toMatchObject(refused);
    expect((await tsaagan.ok('tabs')).tabs).toHaveLength(before);
    if (channel === 'fresh') expect(outside.loads).toBe(0);
  });

  test('a form is not sent off the list, while frames still load', async () => {
    const [outside, framed] = [outsidePage(), outsidePage()];
    await tsaagan.open(
      site.page(`<form action="${outside}" method=post><button>Go</button></form><iframe src="${framed}"></iframe>`),
    );
    await framed.opened();
    expect(await tsaagan.call('click', { text: 'Go' })).toMatchObject(refused);
    expect(outside.loads).toBe(hasDebugger ? 0 : 1);
  });

  test('a page that leaves by itself is not read', async () => {
    const outside = outsidePage();
    const inside = await tsaagan.open(site.page('Inside'));
    const redirect = redirectTo(outside);
    await inside.eval((url) => void setTimeout(() => location.assign(url)), redirect);
    await expect
      .poll(() => site.requests.some(({ path }) => redirect.endsWith(path) && path.startsWith('/to')))
      .toBe(true);
    if (!hasDebugger) await outside.opened();
    expect(await tsaagan.call('snapshot')).toMatchObject(hasDebugger ? { url: inside.url } : refused);
  });
});
