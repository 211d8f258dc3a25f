import { existsSync, lstatSync, mkdirSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parse as parseToml } from '@decimalturn/toml-patch';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { parse as parseJsonc } from 'jsonc-parser';
import { beforeEach, expect, test } from 'vitest';
import { useTsaagan } from '../support/index.js';
import { launcher } from './support.js';

const tsaagan = useTsaagan({ start: false });
const home = (path = '') => join(tsaagan.folder, 'user', path);
const read = (path) => readFileSync(home(path), 'utf8');
const overrides = { CLAUDE_CONFIG_DIR: '', CODEX_HOME: '', CLINE_DIR: '' };
const run = async (...words) => (await tsaagan.cli(words, { env: { ...overrides, HOME: home() } })).result;
const launch = { command: process.execPath, args: [launcher, 'mcp'] };
const settings = process.platform === 'darwin' ? 'Library/Application Support' : '.config';
const vscode = `${settings}/Code`;

function write(path, text, options) {
  mkdirSync(dirname(home(path)), { recursive: true });
  writeFileSync(home(path), text, options);
}

beforeEach(() => rmSync(home(), { recursive: true, force: true }));

test.for([
  ['claude-code', '.claude.json', 'mcpServers', { type: 'stdio', ...launch }],
  [
    'codex',
    '.codex/config.toml',
    'mcp_servers',
    { ...launch, env_vars: expect.arrayContaining(['DISPLAY', 'TSG_ALLOWED_HOSTS']), tool_timeout_sec: 360 },
  ],
  [
    'claude-desktop',
    `${settings}/Claude/claude_desktop_config.json`,
    'mcpServers',
    { ...launch, env: { TSAAGAN_HOST: 'claude-desktop' } },
  ],
  ['cursor', '.cursor/mcp.json', 'mcpServers', launch],
  ['vscode', `${vscode}/User/mcp.json`, 'servers', { type: 'stdio', ...launch }],
  ['gemini', '.gemini/settings.json', 'mcpServers', launch],
  ['windsurf', '.config/devin/mcp_config.json', 'mcpServers', launch],
  ['cline', '.cline/data/settings/cline_mcp_settings.json', 'mcpServers', launch],
  ['zed', '.config/zed/settings.json', 'context_servers', launch],
  ['continue', '.continue/mcpServers/tsaagan.json', 'mcpServers', launch],
  ['opencode', '.config/opencode/opencode.json', 'mcp', { type: 'local', command: [launch.command, ...launch.args] }],
])('%s gets its entry', async ([host, path, section, entry]) => {
  expect(await run('install', `host=${host}`)).toMatchObject({ ok: true, path: home(path), changed: true });
  expect((host === 'codex' ? parseToml : JSON.parse)(read(path))).toEqual({ [section]: { tsaagan: entry } });
});

test('Windsurf from before its renaming gets its entry in the former place', async () => {
  mkdirSync(home('.codeium/windsurf'), { recursive: true });
  expect(await run('install', 'windsurf')).toMatchObject({ path: home('.codeium/windsurf/mcp_config.json') });
});

test('the installed command serves MCP with no PATH', async () => {
  await run('install', 'Cursor', 'tools=all');
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(
    new StdioClientTransport({ ...JSON.parse(read('.cursor/mcp.json')).mcpServers.tsaagan, env: { PATH: '' } }),
  );
  expect((await client.listTools()).tools.map(({ name }) => name)).toContain('tsaagan_reload');
  await client.close();
});

const jsonc =
  '// mine\n{\n\t"theme": "dark", // at night\n\t"context_servers": {\n\t\t// the database\n\t\t"db": {\n\t\t\t"command": "db"\n\t\t}, // keep\n\t},\n}\n';
const toml = '# mine\nmodel = "x" # at night\n\n# the database\n[mcp_servers.db]\ncommand = "db" # keep\n';

test.for([
  ['zed', '.config/zed/settings.json', jsonc],
  ['zed', '.config/zed/settings.json', `\uFEFF${jsonc.replaceAll('\n', '\r\n')}`],
  ['codex', '.codex/config.toml', toml],
  ['codex', '.codex/config.toml', `\uFEFF${toml.replaceAll('\n', '\r\n')}`],
])('%s keeps its other settings, and is safe to repeat and undo: %$', async ([host, path, original]) => {
  write(path, original, { mode: 0o640 });
  await run('install', host);
  const installed = read(path);
  expect(installed).toContain('tsaagan');
  for (const line of original.split('\n')) expect(installed).toContain(line);
  expect([(await run('install', host)).changed, read(path)]).toEqual([false, installed]);
  expect(await run('install', host, 'mode=native')).toMatchObject({ changed: true });
  expect(read(path).match(/mode=native/g)).toHaveLength(1);
  await run('uninstall', host);
  expect([read(path), statSync(home(path)).mode & 0o777]).toEqual([original, 0o640]);
  expect(await run('uninstall', host)).toMatchObject({ ok: true, changed: false });
});

test("a linked file stays a link, and the user's additions to our entry stay", async () => {
  write('dotfiles/mcp.json', '{"mcpServers": {"a": {}, /* a */ "tsaagan": {"command": "old", "env": {"X": "1"}}}}');
  mkdirSync(home('.cursor'));
  symlinkSync(home('dotfiles/mcp.json'), home('.cursor/mcp.json'));
  await run('install', 'cursor');
  expect(parseJsonc(read('dotfiles/mcp.json')).mcpServers.tsaagan).toEqual({ ...launch, env: { X: '1' } });
  await run('uninstall', 'cursor');
  expect(read('dotfiles/mcp.json')).toContain('/* a */');
  expect(parseJsonc(read('dotfiles/mcp.json'))).toEqual({ mcpServers: { a: {} } });
  expect(lstatSync(home('.cursor/mcp.json')).isSymbolicLink()).toBe(true);
});

test.for([
  ['gemini', '.gemini/settings.json', '{\n  "a": 1\n  "b": 2\n}', 'line 3'],
  ['gemini', '.gemini/settings.json', '{"mcpServers": []}', 'mcpServers'],
  ['codex', '.codex/config.toml', 'a = 1\nb = = 2\n', 'line 2'],
])('a broken file of %s is left untouched: %$', async ([host, path, text, mention]) => {
  write(path, text);
  expect(await run('install', host)).toMatchObject({ code: 'file_error', error: expect.stringContaining(mention) });
  expect(read(path)).toBe(text);
});

test('Claude Code gets the skill and the agent, and an edited one is not lost', async () => {
  await run('install', 'claude_code');
  expect(read('.claude/skills/tsaagan/SKILL.md')).toContain('name: tsaagan');
  write('.claude/agents/tsaagan.md', 'edited');
  await run('install', 'claude-code');
  await run('uninstall', 'claude-code');
  expect([existsSync(home('.claude/skills/tsaagan')), read('.claude/agents/tsaagan.md')]).toEqual([false, 'edited']);
});

test('an unknown host gets the nearest, and nothing is written', async () => {
  expect(await run('install', 'host=cursr')).toMatchObject({
    code: 'bad_usage',
    hint: expect.stringContaining('`cursor`'),
  });
  expect(await run('uninstall', 'cursor')).toMatchObject({ ok: true, changed: false });
  expect(existsSync(home())).toBe(false);
});
