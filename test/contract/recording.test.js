import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { useSite, useTsaagan } from '../support/index.js';

const site = useSite();
const tsaagan = useTsaagan();
const secrets = { 'API key': 'plainkey', Code: '481516', CVC: '737', Notes: 'zq_test_4eC39HqLyjWDarjtT1zdp7dc' };
const plain = { 'Token name': 'deploy', 'Postal code': '10115' };
const form = `<label>API key <input></label> <label>Code <input id=code autocomplete=one-time-code></label>
  <label>CVC <input></label> <label>Notes <input></label> <label>Token name <input></label> <label>Postal code <input></label>
  <button onclick="saw([...document.querySelectorAll('input')].map(({ value }) => value)); out.textContent = 'Took ' + code.value">Keep</button><p id=out></p>`;

test('keys, codes and CVCs stay out of a record, and its replay prints a line a step', async () => {
  const page = await tsaagan.open(site.page(form));
  await tsaagan.ok('record_start');
  await tsaagan.ok('type', { label: 'API key', text: secrets['API key'] });
  const fields = Object.entries({ ...secrets, ...plain })
    .slice(1)
    .map(([label, value]) => ({ label, value, exact: true }));
  await tsaagan.ok('fill_form', { fields });
  await tsaagan.ok('click', { text: 'Keep' });
  const { path } = await tsaagan.ok('record_stop');
  const { variables, steps } = JSON.parse(readFileSync(path, 'utf8'));
  expect(variables).toEqual({
    api_key: null,
    code: null,
    cvc: null,
    notes: null,
    token_name: 'deploy',
    postal_code: '10115',
  });
  expect(JSON.stringify(steps.slice(1))).not.toMatch(new RegExp(Object.values(secrets).join('|')));

  const given = ['var.api_key=otherkey', 'var.code=271828', 'var.cvc=314', 'var.notes=none'];
  const { stdout } = await tsaagan.cli(['replay', `path=${path}`, ...given, '--plain']);
  expect(stdout.split('\n').filter((line) => /^\d\. /.test(line))).toEqual([
    expect.stringMatching(/^1\. goto "http.*": ok/),
    expect.stringMatching(/^2\. type "API key": ok/),
    expect.stringMatching(/^3\. fill_form: ok/),
    expect.stringMatching(/^4\. click "Keep": ok; effect: changed/),
  ]);
  expect(stdout.length).toBeLessThan(700);
  await expect
    .poll(async () => (await page.saw()).at(-1))
    .toEqual(['otherkey', '271828', '314', 'none', 'deploy', '10115']);
});
