import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as pause } from 'node:timers/promises';
import { repeat } from '../../test/support/html.js';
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

/** On Linux. The warm-ups let V8 finish shrinking its heap, which it does once the calls have stopped. */
async function idleCpu(lab) {
  const tsaagan = await lab.tsaagan();
  const { pid } = (await tsaagan.cli(['daemon', 'status'])).result;
  await tsaagan.open(counterPage(lab.site));
  const spentBy = (thread) => Number.parseInt(readFileSync(`/proc/${pid}/task/${thread}/schedstat`, 'utf8'), 10) / 1e6;
  const spent = () => readdirSync(`/proc/${pid}/task`).reduce((sum, thread) => sum + spentBy(thread), 0);
  return async () => {
    const before = spent();
    await pause(10_000);
    return spent() - before;
  };
}

/** A page times its own rewriting of 1,000 rows, in a tab that Tsaagan has looked at or in one that it has not. */
async function pageWork(lab, name) {
  const tsaagan = await lab.tsaagan('fresh', { contender: name });
  const page = lab.site.page(`<div id="rows">${repeat(1000, () => '<p>0</p>')}</div>`);
  if (name === 'Tsaagan') await tsaagan.open(page);
  else {
    await tsaagan.open(lab.site.page(`<a href="${page.url}" target="_blank" rel="noopener">Open</a>`));
    await tsaagan.ok('click', { text: 'Open' });
    await page.opened();
  }
  return () =>
    page.eval(async () => {
      const startedAt = performance.now();
      for (let round = 0; round < 10; round++) {
        for (const row of document.getElementById('rows').children) row.textContent = Math.random();
        await new Promise((done) => setTimeout(done));
        document.body.getBoundingClientRect();
      }
      return (performance.now() - startedAt) / 10;
    });
}

const memory = { unit: 'MB', once: true };

export default {
  title: 'Footprint',
  contenders: ['Tsaagan'],
  rows: [
    { name: 'One CLI call', goal: '0.67x', contenders: ['Tsaagan', 'node -e 0'], prepare: cliCall },
    { name: 'Daemon CPU in 10 idle seconds', samples: 1, warmUps: 3, optional: true, prepare: idleCpu },
    { name: 'A page rewrites 1,000 rows', contenders: ['Tsaagan', 'unwatched'], prepare: pageWork },
    { name: 'Daemon memory, idle', goal: 'under 150', ...memory, prepare: memoryAfter(0) },
    { name: 'Daemon memory after 1,000 clicks', goal: 'flat', ...memory, prepare: memoryAfter(1000) },
    { name: 'Daemon memory after 10,000 more', goal: 'flat', ...memory, optional: true, prepare: memoryAfter(10_000) },
  ],
};
