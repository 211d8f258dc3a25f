import { mkdtempSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { readRecord } from '../../src/workflows/records/record-file.ts';
import { RecordWriter } from '../../src/workflows/records/record-writer.ts';
import { expectOf, fitsAddress } from '../../src/workflows/records/step-effects.ts';

test('a step is appended in place, and the file is a whole record after each', () => {
  const folder = mkdtempSync(join(tmpdir(), 'tsg-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = join(folder, 'job.json');
  const record = { version: 3, name: 'job', variables: {}, steps: [] };
  const writer = new RecordWriter(path);
  writer.write(record);
  const { ino } = statSync(path);
  for (const [index, value] of ['Zoë ☃', '"]\n}', null].entries()) {
    const before = readFileSync(path, 'utf8').replace(/\s*\]\s*\}\s*$/, '');
    record.variables[`v${index}`] = value;
    record.steps.push({ action: 'type', args: { text: `{{v${index}}}` } });
    writer.append(record.steps.at(-1), record.variables);
    expect(readRecord(path)).toEqual(record);
    expect([statSync(path).ino, readFileSync(path, 'utf8').startsWith(before)]).toEqual([ino, true]);
  }
});

const menu = ['+ link "Dashboard" [ref=e1]', '+ button "Account" [ref=e2]', '+ text "Powered by Shop"'];
const arrival = { urlChanged: true, urlAfter: 'https://shop.example/orders' };

test.each([
  [[...menu, '+ heading "Orders"', '+ status "Order placed"'], ['Order placed']],
  [[...menu, '+ heading "Orders"', '+ row [ref=e3]: 7 | Desk lamp, oak | Open'], ['{{item}}']],
  [[...menu, '+ heading "Orders"'], ['Orders']],
  [menu, undefined],
])("a step is held to what it brought, and never to the site's menu", (changes, shows) => {
  expect(expectOf({ ...arrival, changes }, { item: 'Desk lamp' }).shows).toEqual(shows);
});

test('the part of an address that was made from a value may differ, and no other', () => {
  const { url } = expectOf(
    { urlChanged: true, urlAfter: 'https://a.example/wiki/Caf%C3%A9-menu' },
    { title: 'Café menu' },
  );
  const reached = ['wiki/Opening-hours', 'error/Opening-hours', 'wiki'];
  expect(reached.map((path) => fitsAddress(`https://a.example/${path}`, url))).toEqual([true, false, false]);
});
