import { describe, expect, test } from 'vitest';
import { until, useSite, useTsaagan } from '../support/index.js';

const site = useSite();

/** Starts a handoff, and gives the function that ends it once the person has been asked. */
async function handOff(tsaagan) {
  const { child, done } = tsaagan.spawn(['handoff']);
  let said = '';
  child.stderr.on('data', (text) => {
    said += text;
  });
  await until('the handoff to begin', () => said.includes('needs you') || child.exitCode !== null, 50_000);
  return async () => {
    await tsaagan.call('resume');
    return (await done).result;
  };
}

describe('from a headless session', () => {
  const tsaagan = useTsaagan({ channel: 'fresh', display: true });

  test('the forms of every tab and frame are filled as they were, and what cannot be is given back', async () => {
    const draft = await tsaagan.open(site.page('<textarea id=note aria-label=Note></textarea>'));
    await tsaagan.ok('type', { label: 'Note', text: 'First\nSecond' });

    const card = site.page('<input id=holder aria-label=Holder>', { origin: 'foreign' });
    const page = site.page(`<form id=form>
      <input name=name aria-label=Name> <input name=city aria-label=City value=Graz>
      <input name=pin type=password aria-label=PIN> <input type=file name=scan aria-label=Scan>
      <label><input type=checkbox name=news checked> News</label>
      <label><input type=radio name=size value=s checked> Small</label><label><input type=radio name=size value=l> Large</label>
      <select name=kind aria-label=Kind onchange="setTimeout(() => more.innerHTML = '<input name=firm aria-label=Firm>', 100)">
        <option>Private<option>Business</select><p id=more></p>
      <button type=button onclick="this.outerHTML = '<input aria-label=Voucher>'">Add voucher</button></form>
      <div id=story contenteditable aria-label=Story></div><iframe src="${card}"></iframe>`);
    await tsaagan.ok('new_tab', { url: page.url });
    await tsaagan.ok('record_start');
    await tsaagan.ok('select', { label: 'Kind', value: 'Business' });
    await tsaagan.ok('wait_for', { selector: '[name=firm]' });
    await tsaagan.ok('click', { text: 'Add voucher' });
    const typed = {
      Name: 'Ada "L" <b>',
      City: '',
      PIN: 'open sesame 9',
      Firm: 'Acme',
      Voucher: 'SPRING',
      Story: 'Once',
      Holder: 'A. L.',
    };
    for (const [label, text] of Object.entries(typed)) await tsaagan.ok('type', { label, text });
    await tsaagan.ok('check', { text: 'News', checked: false });
    await tsaagan.ok('check', { text: 'Large' });
    await tsaagan.ok('upload_file', { selector: '[name=scan]', path: tsaagan.file('scan.txt', 'Scanned') });
    const { steps } = await tsaagan.ok('record_status');

    const resume = await handOff(tsaagan);
    expect([page.loads, draft.loads]).toEqual([2, 2]);
    expect(
      await page.eval(async () => {
        const { scan, ...fields } = Object.fromEntries(new FormData(document.forms[0]));
        return { ...fields, scan: [scan.name, await scan.text()], story: story.textContent };
      }),
    ).toEqual({
      name: typed.Name,
      city: '',
      pin: typed.PIN,
      size: 'l',
      kind: 'Business',
      firm: 'Acme',
      scan: ['scan.txt', 'Scanned'],
      story: 'Once',
    });
    expect([await card.value('holder'), await draft.value('note')]).toEqual(['A. L.', 'First\nSecond']);
    expect(await resume()).toMatchObject({
      reopened: true,
      url: page.url,
      leftOut: [{ label: 'Voucher', value: 'SPRING' }],
    });
    // What the person did is a manual step.
    expect(await tsaagan.ok('record_status')).toMatchObject({ recording: true, steps: steps + 1 });
  });
});

describe.each(['native', ...(process.env.FULL ? ['applescript', 'live'] : [])])('in %s mode', (channel) => {
  const tsaagan = useTsaagan({ channel });

  test("a call's timeout covers its wait behind a handoff, and it is not run later", async () => {
    const page = await tsaagan.open(site.page('<button id=late>Late</button><button id=next>Next</button>'));
    const resume = await handOff(tsaagan);
    expect(await tsaagan.call('click', { text: 'Late', timeout: 300 })).toMatchObject({
      code: 'timeout',
      verify: { actionTaken: false },
    });
    const next = tsaagan.call('click', { text: 'Next', timeout: 30_000 });
    expect(await resume()).toMatchObject({ endedBy: 'resume' });
    expect(await next).toMatchObject({ ok: true });
    expect(await page.clicks()).toEqual(['next']);
  });
});
