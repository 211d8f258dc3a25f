import { distPath } from '../../base/assets.js';
import { TsaaganError } from '../../base/errors.js';
import { didYouMean, sameWord } from '../../base/suggest.js';
import { readCatalogue } from '../../daemon/catalogue.js';
import { controlDaemon, ensureDaemon } from '../../daemon/client.js';
import { type Args, daemonSocket, installedBuild, type Reply } from '../../daemon/wire.js';
import { hostNames } from '../mcp/install/hosts.js';
import { agentCommands } from './agent-commands.js';
import { completionScript, shells } from './completion.js';
import { printText } from './output.js';
import type { Grammar } from './words.js';

export interface LocalCommand extends Grammar {
  summary: string;
  usage: string;
  /** Gives no reply when it writes to stdout itself. */
  run(args: Args): Promise<Reply | undefined>;
}

function oneOf<Word extends string>(what: string, given: unknown, known: readonly Word[]): Word {
  const word = sameWord(String(given), known);
  if (word) return word;
  const problem = given === undefined ? `The ${what} is missing.` : `There is no ${what} \`${given}\`.`;
  throw new TsaaganError('bad_usage', problem, `${didYouMean(String(given), known)}Choose from ${known.join(', ')}.`);
}

const toolSet = (given: unknown = 'default'): 'default' | 'all' => oneOf('tool set', given, ['default', 'all']);

export const localCommands: LocalCommand[] = [
  {
    name: 'setup',
    summary: 'Get native mode working on this machine, step by step, and prove it with the self-test.',
    usage: '[browser=NAME] [launch=true] [wait=SECONDS]',
    args: { browser: 'value', launch: 'flag', wait: 'value' },
    positional: [],
    run: async (args) => (await import('./setup.js')).setUp(args),
  },
  ...agentCommands,
  {
    name: 'mcp',
    summary: 'Serve the tools over MCP, on stdin and stdout.',
    usage: '[tools=all] [mode=MODE]',
    args: { tools: 'value', mode: 'value' },
    positional: [],
    async run({ tools, mode }): Promise<Reply | undefined> {
      const settings = { tools: toolSet(tools), mode: startMode(mode) };
      await (await import('../mcp/server.js')).serveMcp(settings);
      return undefined;
    },
  },
  {
    name: 'install',
    summary: "Register the MCP server with an agent's host.",
    usage: `host=${hostNames.join('|')} [mode=MODE] [tools=all]`,
    args: { host: 'value', tools: 'value', mode: 'value' },
    positional: ['host'],
    async run({ host, tools, mode }): Promise<Reply | undefined> {
      const words = [...(mode ? [`mode=${startMode(mode)}`] : []), ...(tools ? [`tools=${toolSet(tools)}`] : [])];
      return (await import('../mcp/install/install.js')).install(oneOf('host', host, hostNames), words);
    },
  },
  {
    name: 'uninstall',
    summary: 'Remove what `install` added.',
    usage: `host=${hostNames.join('|')}`,
    args: { host: 'value' },
    positional: ['host'],
    run: async ({ host }) => (await import('../mcp/install/install.js')).uninstall(oneOf('host', host, hostNames)),
  },
  {
    name: 'protocol',
    summary: "Show where the protocol's JSON Schema and TypeScript declarations are.",
    usage: '',
    args: {},
    positional: [],
    run: async () => ({
      ok: true,
      schema: distPath('../protocol/actions.schema.json'),
      types: distPath('../protocol/tsaagan.d.ts'),
    }),
  },
  {
    name: 'completion',
    summary: 'Print a completion script for your shell.',
    usage: shells.join('|'),
    args: { shell: 'value' },
    positional: ['shell'],
    async run({ shell }): Promise<Reply | undefined> {
      printText(completionScript(oneOf('shell', shell, shells), completions()));
      return undefined;
    },
  },
  {
    name: 'daemon',
    summary: 'Show, start or stop the daemon itself. Only callers of the HTTP protocol need this.',
    usage: 'status|start|stop [port=N]',
    args: { op: 'value', port: 'value' },
    positional: ['op'],
    async run({ op = 'status', port }): Promise<Reply | undefined> {
      const control = oneOf('operation', op, ['status', 'start', 'stop']);
      if (control === 'start') return ensureDaemon(port);
      return (
        (await controlDaemon(control)) ?? { ok: true, running: false, socket: daemonSocket(), build: installedBuild() }
      );
    },
  },
];

function startMode(given: unknown): string | undefined {
  const modes = readCatalogue().verbs.find(({ name }) => name === 'start')?.input.properties?.mode?.enum;
  return given === undefined ? undefined : oneOf('mode', given, modes as string[]);
}

/** For each command, the words that can follow it. */
function completions(): Record<string, string[]> {
  const { verbs } = readCatalogue();
  const words = (args: Grammar['args'], choices: (key: string) => unknown[] | undefined): string[] =>
    Object.keys(args).flatMap((key) =>
      (choices(key) ?? [args[key] === 'flag' ? 'true' : '']).map((value) => `${key}=${value}`),
    );
  const local: Record<string, readonly string[]> = { host: hostNames, tools: ['all'], shell: shells };
  return Object.fromEntries([
    ...verbs.map(({ name, args, input }) => [name, words(args, (key) => input.properties?.[key]?.enum)]),
    ...localCommands.map(({ name, args }) => [name, words(args, (key) => local[key]?.slice())]),
    ['help', [...verbs, ...localCommands].map(({ name }) => name)],
  ]);
}
