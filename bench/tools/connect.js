import { execFile, execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';

const peersFolder = join(import.meta.dirname, '..', 'peers');
let peersInstalled = false;

/** A file of an installed peer. The first call installs them all. */
export function peerFile(...parts) {
  if (!peersInstalled) {
    const flags = [
      '--ignore-scripts',
      '--no-package-lock',
      '--no-audit',
      '--no-fund',
      '--prefer-offline',
      '--loglevel=error',
    ];
    execFileSync('npm', ['install', '--prefix', peersFolder, ...flags], { stdio: ['ignore', 'ignore', 'inherit'] });
    peersInstalled = true;
  }
  return join(peersFolder, 'node_modules', ...parts);
}

/** Starts an MCP server. The function that it gives calls a tool, and gives the text that a model would read. */
export async function connectMcp(lab, { folder, env }, [command, ...args], moreEnv) {
  const client = new Client({ name: 'bench', version: '1' });
  lab.defer(() => client.close());
  await client.connect(
    new StdioClientTransport({ command, args, cwd: folder, env: { ...env, ...moreEnv }, stderr: 'ignore' }),
  );
  return async (name, toolArgs = {}) => {
    const { content, isError } = await client.callTool({ name, arguments: toolArgs });
    const text = content.map((part) => part.text).join('\n');
    if (isError) throw new Error(`${name}: ${text}`);
    return text;
  };
}

/** Runs a command, and gives what it printed. */
export async function printedBy({ folder, env }, [command, ...args], moreEnv) {
  const options = { cwd: folder, env: { ...env, ...moreEnv }, maxBuffer: 2 ** 26, timeout: 60_000 };
  return (await promisify(execFile)(command, args, options)).stdout;
}
