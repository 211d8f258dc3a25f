import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { timed } from '../measure.js';
import { counterPage } from '../pages.js';
import { printedBy } from '../tools/connect.js';

async function cliCall(lab, name) {
  const tsaagan = await lab.tsaagan();
  if (name !== 'Tsaagan') return async () => (await timed(() => printedBy(tsaagan, [process.execPath, '-e', '0']))).ms;
  const page = await tsaagan.open(counterPage(lab.site));
  return async () => {
    const { ms, result } = await timed(() => tsaagan.run('status'));
    assert.equal(result.url, page.url);
    return ms;
  };
}

const memoryAfter = (actions) => async (lab) => {
  const tsaagan = await lab.tsaagan();
  const { pid } = (await tsaagan.cli(['daemon', 'status'])).result;
  const page = await tsaagan.open(counterPage(lab.site));
  return async () => {
    for (let done = 0; done < actions; done++) await tsaagan.ok('click', { selector: '#save' });
    assert.equal((await page.clicks()).length, actions);
    return Number(execFileSync('ps', ['-o', 'rss=', '-p', String(pid)])) / 1024;
  };
};

const memory = { unit: 'MB', once: true };

export default {
  title: 'Footprint',
  contenders: ['Tsaagan'],
  rows: [
    { name: 'One CLI call', goal: '0.67x', contenders: ['Tsaagan', 'node -e 0'], prepare: cliCall },
    { name: 'Daemon memory, idle', goal: 'under 150', ...memory, prepare: memoryAfter(0) },
    { name: 'Daemon memory after 1,000 clicks', goal: 'flat', ...memory, prepare: memoryAfter(1000) },
    { name: 'Daemon memory after 10,000 more', goal: 'flat', ...memory, optional: true, prepare: memoryAfter(10_000) },
  ],
};
