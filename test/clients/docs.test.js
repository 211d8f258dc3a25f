import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { errorCodes } from '../../src/base/errors.ts';
import { splitWords } from '../../src/clients/cli/batch.ts';
import { parseWords } from '../../src/clients/cli/words.ts';
import { everyday, rarer } from '../../src/clients/mcp/offers.ts';
import { useSite, useTsaagan } from '../support/index.js';
import { serveShop } from './shop.js';
import { execute, launcher, pythonEnvironment, repository } from './support.js';

const site = useSite();
const tsaagan = useTsaagan({ start: false, env: { CLAUDE_CONFIG_DIR: '' } });
const read = (path) => readFileSync(repository(path), 'utf8');
const examples = (path) => [...read(path).matchAll(/^```(sh|js|python)\n(.*?)^```/gms)];
const pages = ['', 'docs'].flatMap((folder) =>
  readdirSync(repository(folder))
    .filter((name) => name.endsWith('.md'))
    .map((name) => join(folder, name)),
);
const interpreters = {
  sh: ['bash', '-e', '-o', 'pipefail', '-c'],
  js: [process.execPath, '--input-type=module', '-e'],
  python: ['python3', '-c'],
};

beforeAll(() => {
  serveShop(site);
  for (const folder of ['node_modules', 'user']) mkdirSync(join(tsaagan.folder, folder));
  symlinkSync(repository(''), join(tsaagan.folder, 'node_modules/tsaagan'));
  symlinkSync(launcher, join(tsaagan.folder, 'bin/tsaagan'));
});

/** Runs a page's examples, and gives what the shop's server saw. */
async function runExamples(path, moreEnv) {
  const env = {
    ...pythonEnvironment(tsaagan),
    PATH: `${tsaagan.folder}/bin:${process.env.PATH}`,
    no_proxy: '*',
    ...moreEnv,
  };
  site.requests.length = 0;
  for (const [, language, source] of examples(path)) {
    const [command, ...flags] = interpreters[language];
    const code = source.replaceAll('shop.example.com', site.origins.main);
    await execute(command, [...flags, code], { env, cwd: tsaagan.folder }).catch(({ stdout, stderr }) => {
      throw new Error(`${source}\n${stdout}${stderr}`);
    });
  }
  return site.requests.map(({ path, query }) => query.what ?? query.q ?? path);
}

test.for([
  ['docs/cli.md', false, ['lamp', '/lamp', 'Ada Lovelace,Orders,false']],
  ['docs/sdk.md', false, ['lamp', '/']],
  ['skills/tsaagan/SKILL.md', true, ['lamp', '/lamp']],
  ['docs/recipes.md', true, ['Ada,Products,true', 'track-1002', 'receipt.txt', 'archive', '/lamp']],
])('the examples in %s do what they say', { timeout: 180_000 }, async ([path, needsStart, expected]) => {
  if (needsStart) await tsaagan.start();
  const seen = await runExamples(path);
  await tsaagan.run('stop');
  expect(seen).toEqual(expect.arrayContaining(expected));
});

test('the first-run page shows what its commands print', { timeout: 180_000 }, async () => {
  const blocks = [...read('docs/getting-started.md').matchAll(/^```(sh|text)\n(.*?)^```/gms)];
  expect(blocks.filter(([, kind]) => kind === 'text')).not.toEqual([]);
  let printed = '';
  for (const [, kind, source] of blocks) {
    if (kind === 'text') {
      expect(printed.split('\n')).toEqual(expect.arrayContaining(source.trimEnd().split('\n')));
      continue;
    }
    const code = source.replace(/^tsaagan /gm, '$&--plain ');
    // One of the commands is meant to fail.
    const { stdout } = await execute('bash', ['-e', '-c', code], { env: tsaagan.env, cwd: tsaagan.folder }).catch(
      (failure) => failure,
    );
    printed = stdout.replaceAll(tsaagan.folder, '/home/you');
  }
});

test('the examples in docs/mcp.md run, and it lists every tool', async () => {
  await runExamples('docs/mcp.md', { HOME: join(tsaagan.folder, 'user') });
  expect(readFileSync(join(tsaagan.folder, 'user/.claude.json'), 'utf8')).toContain(launcher);
  const [table] = read('docs/mcp.md').match(/^\| Session .*?\n\n/ms);
  const listed = [...table.matchAll(/`(\w+)`/g)].map(([, name]) => name);
  expect(listed.sort()).toEqual([...everyday, ...rarer].map(({ tool, verb }) => tool ?? verb).sort());
});

test("every page's commands name real verbs and arguments", async () => {
  const verbs = JSON.parse(read('dist/outlines.json'));
  const help = (await tsaagan.cli(['help'])).stdout;
  const commands = pages
    .flatMap(examples)
    .flatMap(([, , source]) => [...source.replaceAll('\\\n', '').matchAll(/^(?:bin\/)?tsaagan(?:\.js)? ([a-z].*)/gm)]);
  expect(commands.length).toBeGreaterThan(20);
  for (const [line, command] of commands) {
    const [name, ...words] = splitWords(command.replace(/ [|<>&].*| --(plain|json)/g, ''));
    expect(help, line).toMatch(new RegExp(`^  ${name} `, 'm'));
    const verb = verbs.find((candidate) => candidate.name === name);
    if (verb) expect(() => parseWords(verb, words), line).not.toThrow();
  }
});

test('every link leads to a file and a heading that exist', () => {
  const prose = (path) => read(path).replace(/^```.*?^```/gms, '');
  const anchorOf = ([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-');
  const anchorsIn = (path) => [...prose(path).matchAll(/^#+ (.*)/gm)].map(anchorOf);
  const broken = pages.flatMap((page) =>
    [...prose(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].flatMap(([link, file, anchor]) => {
      const path = file ? join(dirname(page), file) : page;
      return existsSync(repository(path)) && (!anchor || anchorsIn(path).includes(anchor)) ? [] : `${page}: ${link}`;
    }),
  );
  expect(broken).toEqual([]);
});

test('the troubleshooting page has one row for each error code', () => {
  const listed = [...read('docs/troubleshooting.md').matchAll(/^\| `(\w+)` +\|/gm)].map(([, code]) => code);
  expect(listed.sort()).toEqual([...errorCodes].sort());
});
