import { describe, expect, test } from 'vitest';
import { button, expectFailure, useContract } from './judge.js';

const { site, tsaagan, open } = useContract();
const form = `<input id="name" aria-label="Name" value="kept" autofocus>${button('save', 'Save')}<button disabled>Off</button>`;

describe('bad input gets a cause and a next step, and sends nothing', () => {
  test('a selector that is no CSS', async () => {
    const page = await open(form);
    const result = await tsaagan.call('click', { selector: 'button[' });
    expect([await page.events(), await page.eval('location.href')]).toEqual([[], page.url]);
    expectFailure(result, 'bad_usage');
    expect(`${result.error} ${result.hint}`).toMatch(/selector/i);
  });

  test('script and file addresses are not opened', async () => {
    const page = await open(form);
    for (const url of ['javascript:saw(1)', ' JavaScript:saw(1)', `file://${tsaagan.file('local.txt', 'local')}`]) {
      expectFailure(await tsaagan.call('goto', { url }), 'bad_usage', 'not_allowed');
    }
    expect([await page.saw(), await page.eval('location.href')]).toEqual([[], page.url]);
  });

  test('text past the limit is refused', async () => {
    const page = await open(form);
    expectFailure(await tsaagan.call('type', { label: 'Name', text: 'x'.repeat(5_000_000) }), 'too_large', 'bad_usage');
    expect(await page.value('name')).toBe('kept');
  });
});

describe('the command line', () => {
  test('takes bare words, flags and loose spellings, and keeps text as text', async () => {
    const page = site.page(form);
    for (const words of [
      ['goto', page.url],
      ['type', '--label', 'Name', 'text=007=a b'],
      ['Click', 'Save', 'expect-text=clicked'],
    ]) {
      expect(await tsaagan.cli(words)).toMatchObject({ status: 0, stderr: '' });
    }
    expect([await page.value('name'), await page.saw()]).toEqual(['007=a b', ['save']]);
  });

  test.for([
    [1, ['click', 'text=Off'], 'disabled'],
    [1, ['assert', 'text=Absent'], 'expectation_failed'],
    [2, ['clik', 'Save'], 'bad_usage'],
    [2, ['click', 'txet=Save'], 'bad_usage'],
  ])('exits with %i for %j', async ([status, words, code]) => {
    const page = await open(form);
    const run = await tsaagan.cli(words);
    expect(run.status).toBe(status);
    expectFailure(run.result, code);
    expect(await page.events()).toEqual([]);
  });

  test('exits with 3 when a human is needed', async () => {
    const page = site.page(
      `<h1>Verify you are human</h1><div class="g-recaptcha" data-sitekey="test">
      <iframe title="reCAPTCHA" src="/recaptcha/api2/anchor" width="304" height="78"></iframe></div>${button('next', 'Next')}`,
      {
        origin: 'sibling',
      },
    );
    await tsaagan.call('goto', { url: page.url });
    const run = await tsaagan.cli(['click', 'Next']);
    expectFailure(run.result, 'needs_human');
    expect([run.status, await page.events()]).toEqual([3, []]);
  });

  test('prints plain text when asked', async () => {
    await open(form);
    expect((await tsaagan.cli(['snapshot', '--plain'])).stdout).toMatch(/^\s*- button "Save" \[ref=e\d+\]$/m);
  });

  test('reads a batch from standard input', async () => {
    const page = await open(form);
    const steps = [
      { action: 'type', args: { label: 'Name', text: 'Ada' } },
      { action: 'click', args: { text: 'Save' } },
    ];
    const run = await tsaagan.cli(['batch'], { input: JSON.stringify(steps) });
    expect(run.result).toMatchObject({ ok: true, completed: 2 });
    expect([await page.value('name'), await page.saw()]).toEqual(['Ada', ['save']]);
  });
});

describe('sessions', () => {
  test("work side by side, and see neither each other's tabs nor refs", async () => {
    const names = ['red', 'blue'];
    const pages = names.map(() => site.page(form));
    const found = await Promise.all(
      names.map(async (session, index) => {
        await tsaagan.open(pages[index], { session });
        await tsaagan.ok('type', { session, label: 'Name', text: `${session} was here` });
        await tsaagan.ok('click', { session, text: 'Save' });
        return (await tsaagan.ok('find', { session, role: 'button', name: 'Save' })).matches[0].ref;
      }),
    );
    for (const [index, session] of names.entries()) {
      expect([await pages[index].value('name'), await pages[index].saw()]).toEqual([`${session} was here`, ['save']]);
      const urls = (await tsaagan.ok('tabs', { session })).tabs.map(({ url }) => url);
      expect(urls).toContain(pages[index].url);
      expect(urls).not.toContain(pages[1 - index].url);
    }
    await tsaagan.call('click', { session: 'blue', ref: found[0] });
    expect(await pages[0].saw()).toEqual(['save']);

    const redTab = (await tsaagan.ok('tabs', { session: 'red' })).tabs.find(({ url }) => url === pages[0].url);
    expect(await tsaagan.call('close_tab', { session: 'blue', id: redTab.id })).toMatchObject({ ok: false });

    await tsaagan.ok('stop', { session: 'red' });
    await expect.poll(() => pages[0].isOpen).toBe(false);
    const blue = await tsaagan.cli(['status'], { env: { TSAAGAN_SESSION: 'blue' } });
    expect(blue.result).toMatchObject({ ready: true, session: 'blue', url: pages[1].url });
  });

  test('a wait in one does not hold up another', async () => {
    const waiting = await tsaagan.open(site.page('Waiting'), { session: 'patient' });
    const wait = tsaagan.call('wait_for', { session: 'patient', text: 'Released', timeout: 50_000 });
    const page = await open(form);
    await tsaagan.ok('click', { text: 'Save' });
    expect(await page.saw()).toEqual(['save']);
    await waiting.eval('document.body.append(" Released")');
    expect(await wait).toMatchObject({ ok: true });
  });

  test('calls made at once in one session do not mix their input', async () => {
    const page = await open('<input id="a"><input id="b"><input id="c">');
    await Promise.all([...'abc'].map((id) => tsaagan.ok('type', { selector: `#${id}`, text: id.repeat(12) })));
    expect(await page.eval('[a.value, b.value, c.value]')).toEqual([...'abc'].map((id) => id.repeat(12)));
  });
});
