import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { onTestFinished, vi } from 'vitest';

export const repository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const launcher = repository('bin/tsaagan.js');
export const execute = promisify(execFile);

/** The official client, connected to `tsaagan mcp` until the test ends. `call` gives `{ok, text, images}`. */
export async function connectMcp(tsaagan, { words = [], env, capabilities = {} } = {}) {
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [launcher, 'mcp', ...words],
    env: { ...tsaagan.env, ...env },
    cwd: tsaagan.folder,
  });
  const client = new Client({ name: 'test', version: '1' }, { capabilities });
  await client.connect(transport);
  onTestFinished(() => client.close());
  const call = async (tool, args, options) => {
    const request = { name: `tsaagan_${tool}`, arguments: args };
    const { content, isError } = await client.callTool(request, undefined, { timeout: 120_000, ...options });
    return { ok: !isError, text: content[0].text, images: content.slice(1) };
  };
  return { client, call, pid: transport.pid };
}

/** The built SDK, in this process, with the environment of `tsaagan` until the test ends. */
export function loadSdk(tsaagan) {
  for (const name of new Set([...Object.keys(process.env), ...Object.keys(tsaagan.env)])) {
    vi.stubEnv(name, tsaagan.env[name]);
  }
  onTestFinished(() => void vi.unstubAllEnvs());
  return import(repository('dist/sdk.js'));
}

export function pythonEnvironment(tsaagan) {
  return {
    ...tsaagan.env,
    TSAAGAN_JS: launcher,
    PYTHONPATH: repository('clients/python'),
    PYTHONDONTWRITEBYTECODE: '1',
  };
}
