import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'jsonc-parser';
import { describe, expect, test } from 'vitest';
import { button, expectFailure } from '../contract/judge.js';
import { useSite, useTsaagan } from '../support/index.js';

const site = useSite();
let embeddingsDown = false;
const tsaagan = useTsaagan();
const withEmbeddings = useTsaagan({ start: false });

function writeMemory(host, content) {
  mkdirSync(join(tsaagan.home, 'memory'), { recursive: true });
  const path = join(tsaagan.home, 'memory', `${host}.json`);
  writeFileSync(path, content);
  return path;
}

describe('site memory', () => {
  test('a key is learnt from a click that worked, and finds its target after a redesign', async () => {
    await tsaagan.open(site.page(`${button('old', 'Export')}<button id="dead">Dead</button>`));
    await tsaagan.ok('click', { selector: '#old', key: 'export' });
    await tsaagan.ok('click', { selector: '#dead', key: 'dead' });
    const page = await tsaagan.open(site.page(button('decoy', 'Export all') + button('new', 'Export')));
    expect(await tsaagan.ok('click', { key: 'export' })).toMatchObject({ cacheHit: true });
    expectFailure(await tsaagan.call('click', { key: 'dead' }), 'not_found');
    expect(await page.clicks()).toEqual(['new']);
    expect((await tsaagan.ok('recall')).selectors).toEqual({
      export: expect.objectContaining({ name: 'Export', hits: 2 }),
    });

    const without = await tsaagan.open(site.page(button('old', 'Export all')));
    expectFailure(await tsaagan.call('click', { key: 'export', timeout: 500 }), 'not_found');
    expect(await without.clicks()).toEqual([]);
  });

  test('a snapshot shows it whenever it is new to the session', async () => {
    await tsaagan.open(site.page('Here', { origin: 'foreign' }));
    const memory = async () => (await tsaagan.ok('snapshot')).memory;
    expect(await memory()).toBeUndefined();
    await tsaagan.ok('remember', { note: 'Exports are slow' });
    expect([await memory(), await memory()]).toEqual([{ notes: ['Exports are slow'] }, undefined]);
    await tsaagan.ok('forget', { note: 'Exports are slow' });
    expect((await tsaagan.ok('recall', { domain: 'LOCALHOST:80/x' })).notes).toEqual([]);
  });

  test('a file as a person saves it is read, and keeps their own fields and comments', async () => {
    const path = writeMemory(
      'edited.test',
      '\ufeff{\r\n  // Ask Bo first\r\n  "owner": "me",\r\n  "notes": ["Use the old form",],\r\n}\r\n',
    );
    await tsaagan.ok('remember', { domain: 'https://Edited.test/a', key: 'save', name: 'Save' });
    expect(readFileSync(path, 'utf8')).toContain('// Ask Bo first');
    expect(parse(readFileSync(path, 'utf8'))).toMatchObject({
      version: 1,
      owner: 'me',
      notes: [{ note: 'Use the old form' }],
    });
  });

  test('a file in another encoding is refused rather than garbled', async () => {
    const content = Buffer.from('{"notes": ["Größe"]}', 'latin1');
    const path = writeMemory('latin.test', content);
    expect((await tsaagan.call('remember', { domain: 'latin.test', note: 'x' })).error).toContain('UTF-8');
    expect(readFileSync(path)).toEqual(content);
  });

  test.for([
    ['{\n "notes": [\n "a" "b"]}', /line 3/],
    ['{"selectors": {"save": {"name": 4}}}', /selectors\.save\.name/],
    ['{"version": 2}', /newer/],
  ])('%j is named with its place, and never overwritten', async ([content, place]) => {
    const path = writeMemory('wrong.test', content);
    for (const [verb, args] of [
      ['remember', { note: 'x' }],
      ['forget', {}],
    ]) {
      const result = await tsaagan.call(verb, { domain: 'wrong.test', ...args });
      expect(result).toMatchObject({ code: 'file_error', error: expect.stringMatching(place) });
    }
    expect(readFileSync(path, 'utf8')).toBe(content);
  });
});

describe('the brain', () => {
  const learn = (query, domain = 'shop.test') => tsaagan.ok('brain', { op: 'learn', domain, query });
  const recalled = async (query) =>
    (await tsaagan.ok('brain', { op: 'recall', query })).learnings.map(({ note }) => note);

  test('ranks by relevance, then by how often a lesson was learnt', async () => {
    for (const lesson of [
      'Invoices export as CSV',
      'Invoices are slow',
      'Invoices are slow',
      'Invoices are blue',
      'Cats purr',
    ])
      await learn(lesson);
    expect(await recalled('exporting the invoice')).toEqual([
      'Invoices export as CSV',
      'Invoices are slow',
      'Invoices are blue',
    ]);
    expect(await recalled('"cats" OR NEAR( * kind:rule')).toEqual(['Cats purr']);
  });

  test('makes rules of repeated lessons, for their own site alone', async () => {
    for (const lesson of ['Sign in first', 'sign in first.', 'Rare']) await learn(lesson, 'rules.test');
    expect((await tsaagan.ok('brain', { op: 'synthesize', domain: 'rules.test', min: 2 })).rules).toEqual([
      'Sign in first',
    ]);
    expect((await tsaagan.ok('advise', { domain: 'rules.test' })).rules).toEqual(['Sign in first']);
    expectFailure(await tsaagan.call('brain', { op: 'synthesize', domain: 'other.test' }), 'not_found');
    await tsaagan.ok('forget', { domain: 'rules.test' });
    expect(await recalled('sign')).toEqual([]);
  });

  test('finds by meaning with an embedding endpoint, and by words when that is down', async () => {
    const url = site.route('/embeddings', (_, response) => {
      const { input } = JSON.parse(site.requests.at(-1).body);
      const data = input.map((text) => ({ embedding: /bill|invoice/i.test(text) ? [3, 0.1] : [0, 2] }));
      response.writeHead(embeddingsDown ? 503 : 200).end(JSON.stringify({ data }));
    });
    const brain = async (...words) =>
      (await withEmbeddings.cli(['brain', ...words], { env: { TSG_EMBED_URL: url } })).result;
    await brain('learn', 'Invoices are under Account', 'domain=a.test');
    await brain('learn', 'Cats purr', 'domain=a.test');
    expect(await brain('recall', 'bills')).toMatchObject({
      embedMode: 'embeddings',
      learnings: [{ note: 'Invoices are under Account' }],
    });
    embeddingsDown = true;
    expect(await brain('recall', 'cats')).toMatchObject({
      embedMode: 'text',
      warning: expect.stringContaining('503'),
      learnings: [{ note: 'Cats purr' }],
    });
  });
});
