import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { connectMcp } from '../clients/support.js';
import { expectFailure } from '../contract/judge.js';
import { useSite, useTsaagan } from '../support/index.js';

const site = useSite();
const tsaagan = useTsaagan();
const form = `<label>Month <input id=month></label> <input type=file aria-label=Scan onchange="saw(this.files[0].name)">
  <button onclick="saw(month.value); out.textContent = 'Report for ' + month.value">Show</button>
  <button onclick="saw('paid'); out.textContent = 'Paid'">Pay now</button><p id=out role=status></p>`;

test('a record is listed and run by name, wherever it was saved, and the latest of a name counts', async () => {
  const page = await tsaagan.open(site.page(form));
  for (const month of ['January', 'February']) {
    await tsaagan.ok('record_start', { name: 'Monthly report' });
    await tsaagan.ok('type', { label: 'Month', text: month });
    await tsaagan.ok('click', { text: 'Show' });
    await tsaagan.ok('upload_file', { label: 'Scan', path: tsaagan.file(`${month}.txt`, month) });
    await tsaagan.cli(['record_stop', `${month}.json`]);
  }
  const { records } = await tsaagan.ok('records', { query: 'monthly' });
  expect(records).toMatchObject([
    {
      name: 'Monthly report',
      steps: 4,
      variables: [{ name: 'month', for: 'textbox Month', default: 'February' }, { name: 'file' }],
    },
  ]);
  tsaagan.file('March.txt', 'March');
  await tsaagan.cli(['replay', 'name=monthly-report', 'var.month=March', 'var.file=March.txt']);
  await expect.poll(async () => (await page.saw()).slice(-2)).toEqual(['March', 'March.txt']);

  expect((await tsaagan.call('replay', { name: 'Montly report' })).hint).toContain('`Monthly report`');
  const kept = readFileSync(records[0].path, 'utf8');
  writeFileSync(`${tsaagan.folder}/February.json`, kept.slice(0, -9));
  expectFailure(await tsaagan.call('replay', { name: 'Monthly report' }), 'file_error');
  writeFileSync(`${tsaagan.folder}/February.json`, kept);

  const model = await connectMcp(tsaagan);
  const { text } = await model.call('replay', { name: 'Monthly report', var: { File: `${tsaagan.folder}/March.txt` } });
  expect(text).toContain('not_allowed');
  expect((await model.call('record_start', { name: 'monthly report' })).text).toContain('not_allowed');
});

test('a model records, lists and runs a job, and can neither name a path nor confirm', async () => {
  const page = site.page(form);
  const { call } = await connectMcp(tsaagan, {
    env: { TSG_CONFIRM_CONSEQUENTIAL: '1', TSAAGAN_MCP_HOST_CONFIRMS: '1' },
  });
  await call('record_start', { name: 'Pay a month' });
  await call('navigate', { url: page.url });
  await call('type', { label: 'Month', text: 'April' });
  await call('click', { text: 'Show' });
  await call('click', { text: 'Pay now' });
  await call('click', { text: 'Pay now', confirm: true });
  await call('record_stop');
  expect(await page.saw()).toEqual(['April', 'paid']);
  expect((await call('records', { query: 'pay' })).text).toMatch(/<page-data>.*Pay a month.*month.*April/s);

  const job = { name: 'Pay a month', var: { month: 'May' } };
  for (const more of [{ confirm: true }, { path: '/tmp/job.json' }])
    expect((await call('replay', { ...job, ...more })).text).toContain('has no argument');
  expect((await call('replay', job)).text).toMatch(/needs_confirmation.*from=5/s);
  expect(await page.saw()).toEqual(['April', 'paid', 'May']);
});

test('a report opens with what waits, what failed and what was done', async () => {
  const session = 'reported';
  await tsaagan.ok('start', { ...(await tsaagan.startArgs()), session, confirm: 'on' });
  await tsaagan.open(site.page(form), { session });
  await tsaagan.ok('type', { session, label: 'Month', text: 'June' });
  await tsaagan.ok('click', { session, text: 'Show' });
  await tsaagan.call('click', { session, text: 'Absent' });
  await tsaagan.call('click', { session, text: 'Pay now' });
  const opening = async () => {
    const { path, summary } = await tsaagan.ok('report', { session, format: 'html' });
    expect(summary.handoffs).toBe(0);
    return readFileSync(path, 'utf8').split('Each action')[0].replaceAll('&#34;', '"');
  };
  expect(await opening()).toMatch(
    /Waiting for you.*5\. .*Pay now.*Failed.*4\. .*Absent.*Done.*Set the textbox "Month" to "June".*said "Report for June"/s,
  );
  await tsaagan.ok('click', { session, text: 'Pay now', confirm: true });
  expect(await opening()).not.toContain('Waiting for you');
});
