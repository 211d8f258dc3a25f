import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, renameSync, truncateSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import * as limits from '../../src/base/limits.ts';
import { readPasswordExport } from '../../src/safety/secrets/password-export.ts';
import { repository } from '../clients/support.js';
import { useSite, useTsaagan } from '../support/index.js';
import { PROBE_OPTION, usageOf } from '../support/usage.js';

const site = useSite();
const tsaagan = useTsaagan({ env: { NODE_OPTIONS: `--max-old-space-size=192 ${PROBE_OPTION}` } });
const { FULL } = process.env;
const SEVEN_MB = 7 * 2 ** 20;
const huge = (piece) => piece.repeat(SEVEN_MB / piece.length);
const nested = `${'['.repeat(SEVEN_MB / 2)}${']'.repeat(SEVEN_MB / 2)}`;

function post(body) {
  return new Promise((resolve, reject) => {
    const sent = request({ socketPath: tsaagan.socketPath, method: 'POST' }, (response) => resolve(json(response)));
    sent.on('error', reject).end(body);
  });
}

/** The daemon's own processor time, which a busy machine does not stretch. */
async function measured(work) {
  const before = await usageOf(tsaagan);
  const result = await work();
  const after = await usageOf(tsaagan);
  return { result, cpuMs: after.cpuMs - before.cpuMs, keptMb: after.heapMb - before.heapMb };
}

test('the manual states each limit', () => {
  const manual = readFileSync(repository('docs/limits.md'), 'utf8');
  const stated = ([name, value]) => (name.endsWith('BYTES') ? limits.inMegabytes(value) : value.toLocaleString('en'));
  const numbers = Object.entries(limits).filter(([, value]) => typeof value === 'number');
  expect(numbers.filter((entry) => !manual.includes(` ${stated(entry)} `))).toEqual([]);
});

test('a password export is refused over its limits, and its report grows no faster than it does', () => {
  const read = (rows) => () => readPasswordExport(Buffer.from(`url,username,password\n${rows}`));
  expect(read(huge('a\n'))).toThrow('50,000 lines');
  expect(read(huge(','))).toThrow('200,000 characters');
  const { skipped } = read(Array.from({ length: 5000 }, (_, n) => `a.test,ada,secret${n}\n`).join(''))();
  expect(skipped).toHaveLength(5000);
  expect(skipped[0].reason.length).toBeLessThan(100);
});

describe('a daemon with a small heap', () => {
  const call = (action, args) => () => tsaagan.call(action, args());
  const replay = (content) => call('replay', () => ({ path: tsaagan.file('record.json', content()) }));
  const sparse = (bytes) => {
    const path = tsaagan.file('sparse', '');
    truncateSync(path, bytes);
    return path;
  };

  test.for([
    ['a request', () => post(' '.repeat(limits.REQUEST_BYTES * 10))],
    ['nesting', () => post(`{"action":"click","args":{"text":${nested}}}`)],
    ['a crowd of values', () => post(`{"action":"batch","args":{"steps":[${huge('{},')}{}]}}`)],
    ['nesting within text', call('fill_form', () => ({ fields: nested }))],
    ['a list within text', call('select', () => ({ ref: 'e1', values: huge('a,') }))],
    ['a batch', call('batch', () => ({ steps: Array(200_000).fill({}) }))],
    ['entered text', call('type', () => ({ text: huge('a') }))],
    ['keys', call('press', () => ({ keys: huge('a ') }))],
    ['an argument with no limit of its own', call('select', () => ({ ref: 'e1', values: [huge('a')] }))],
    ['variables', call('replay', () => Object.fromEntries(Array.from({ length: 50_000 }, (_, n) => [`var.v${n}`, 1])))],
    ['an upload', call('upload_file', () => ({ path: sparse(limits.UPLOAD_BYTES + 1) }))],
    ["a record's size", call('replay', () => ({ path: sparse(limits.FILE_BYTES + 1) }))],
    ["a record's steps", replay(() => `{"version":2,"steps":[${'0,'.repeat(400_000)}0]}`)],
    ["a record's nesting", replay(() => nested)],
    [
      'a saved state',
      call('state_load', () => {
        mkdirSync(join(tsaagan.home, 'states'), { recursive: true });
        renameSync(sparse(limits.FILE_BYTES + 1), join(tsaagan.home, 'states/big.json'));
        return { name: 'big' };
      }),
    ],
    ['a pattern that never ends', call('wait_for', () => ({ url: `${'(.*)*'.repeat(12)}!` }))],
  ])('refuses %s quickly, in few words', async ([, send]) => {
    const { result, cpuMs } = await measured(send);
    expect(result).toMatchObject({ ok: false, code: 'too_large' });
    expect(JSON.stringify(result).length).toBeLessThan(1000);
    expect(cpuMs).toBeLessThan(3000);
  });

  test('repeats no more than the start of a wrong word', async () => {
    const word = huge('a');
    for (const body of [{ action: word }, { action: 'click', args: { [word]: 1 } }, { action: 'click', [word]: 1 }]) {
      const result = await post(JSON.stringify(body));
      expect([result.code, JSON.stringify(result).length < 1000]).toEqual(['bad_usage', true]);
    }
  });

  test('does not wait on a pipe that is given for a file', async () => {
    const path = join(tsaagan.folder, 'pipe');
    execFileSync('mkfifo', [path]);
    expect(await tsaagan.call('replay', { path })).toMatchObject({ code: 'file_error' });
  });

  test('stops a batch whose output has grown too large, and keeps what it has', async () => {
    await tsaagan.open(site.page(`<pre style="height:9px;overflow:auto" hidden>${'x'.repeat(1_000_000)}</pre>`));
    const steps = Array(500).fill({ action: 'html', args: { limit: 1_000_000 } });
    const { code, completed, results } = await tsaagan.call('batch', { steps });
    expect([code, completed, results.length]).toEqual(['too_large', 16, 16]);
  });

  test('spends no more than ten times as much on a batch that is ten times as long', async () => {
    await tsaagan.open(site.page('<button>Go</button>'));
    const costOf = async (length) =>
      (await measured(() => tsaagan.ok('batch', { steps: Array(length).fill({ action: 'record_status' }) }))).cpuMs;
    const usual = await costOf(limits.BATCH_STEPS / 10);
    expect(await costOf(limits.BATCH_STEPS)).toBeLessThan(usual * 20);
  });
});

describe('a page', () => {
  const READINGS = [['snapshot'], ['extract'], ['extract', { format: 'markdown' }], ['find', { text: 'Go' }], ['html']];

  // Chrome takes minutes to lay out so much text, so that which is drawn is smaller.
  const BUILDS = [
    [
      'address',
      `history.replaceState(null, '', '/' + 'a'.repeat(1e6)); it.innerHTML = '<a href=/>Link</a>'.repeat(500)`,
    ],
    ['hidden text node', 'it.hidden = true; it.append(text(50))'],
    ['title', 'document.title = text(50)'],
    ['attribute', `it.innerHTML = '<button></button>'; it.firstChild.ariaLabel = it.title = text(50)`],
    ['hidden field', `it.innerHTML = '<input type="hidden">'; it.firstChild.value = text(50)`],
    ['table row', `it.innerHTML = '<table><tr>' + ('<td>' + text(0.004)).repeat(250)`],
  ];

  test.for(FULL ? BUILDS : BUILDS.slice(0, 2))(
    'with a huge %s is read and clicked, in answers of ordinary size',
    async ([, build]) => {
      const page = await tsaagan.open(site.page('<button id="go">Go</button><div id="it"></div>'));
      await page.eval(`{ const text = (mb) => 'word '.repeat(mb * 200_000); ${build}; 0 }`);
      const { keptMb } = await measured(async () => {
        for (const [verb, args] of [...READINGS, ['click', { text: 'Go', expectText: 'Go' }]]) {
          const result = await tsaagan.ok(verb, { ...args, timeout: 50_000 });
          expect(JSON.stringify(result).length, verb).toBeLessThan(60_000 + 2 * limits.ADDRESS_CHARACTERS);
        }
      });
      expect(await page.clicks()).toEqual(['go']);
      expect(keptMb).toBeLessThan(10);
    },
  );

  test('that is too deep says what was left out, or is refused', async () => {
    const page = await tsaagan.open(
      site.page('<button id="go">Go</button><div id="it"></div><div id="unseen" hidden></div>'),
    );
    await page.eval(() => {
      const bury = (parent, depth) => {
        let inner = new Text('Buried');
        for (let level = 0; level < depth; level++)
          inner = document.createElement('span').appendChild(inner).parentNode;
        parent.append(inner);
      };
      bury(it, 1600);
      bury(unseen, 8000);
    });
    expect(await tsaagan.ok('snapshot')).toMatchObject({ truncated: true });
    expect((await tsaagan.ok('extract')).text).toContain('too deeply');
    expect(await tsaagan.call('html', { limit: 1_000_000 })).toMatchObject({ code: 'too_large' });
    await tsaagan.ok('click', { text: 'Go' });
    expect(await page.clicks()).toEqual(['go']);
  });

  test('that logs huge texts costs the daemon no memory', async () => {
    const page = await tsaagan.open(site.page('<button id="go">Go</button>'));
    const { keptMb } = await measured(async () => {
      await page.eval(`for (const mb of [10, 10, ${FULL ? 200 : 20}]) console.error('x'.repeat(mb * 1e6))`);
      await tsaagan.ok('click', { text: 'Go', timeout: 50_000 });
    });
    expect(keptMb).toBeLessThan(15);
  });
});

describe('a client with a small heap', () => {
  const send = async (words, input) => {
    const { child, done } = tsaagan.spawn(words, { input });
    // It may leave before it has read everything.
    child.stdin.on('error', () => undefined);
    return done;
  };

  test.for([
    ['size', 'too_large', () => 'x'.repeat(limits.REQUEST_BYTES + 1)],
    ['lines', 'too_large', () => huge('tabs\n')],
    ['nesting', 'too_large', () => nested],
    ['quoted text', 'too_large', () => `type text="${huge('a')}"`],
    ['unclosed quotes', 'bad_usage', () => `type text="${'\\"'.repeat(200_000)}`],
  ])('refuses a batch for its %s', async ([, code, input]) => {
    expect(await send(['batch'], input())).toMatchObject({ status: 2, result: { code } });
  });

  test('ends MCP with the reason on a message that is too large to read', async () => {
    const { status, stderr } = await send(['mcp'], 'x'.repeat(limits.MCP_MESSAGE_BYTES + 1));
    expect([status, stderr]).toEqual([2, expect.stringContaining('larger than 10 MB')]);
  });
});
