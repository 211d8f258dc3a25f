// Where each host keeps its user-level list of MCP servers, and what an entry looks like.
import { existsSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { currentPlatform } from '../../../base/platform.js';

export interface Launch {
  command: string;
  args: string[];
}

export interface Host {
  file(): string;
  /** The top-level key that holds the servers by name. */
  section: string;
  entry(launch: Launch): Record<string, unknown>;
  /** Where the host looks for `skills/` and `agents/`, if we put them there. */
  skillsFolder?(): string;
  /** What the user must know about permissions on macOS, if they are not simply the host's. */
  macosAdvice?(): string;
}

const { env } = process;
const home = (...parts: string[]): string => join(homedir(), ...parts);
const xdgConfig = (...parts: string[]): string => join(env.XDG_CONFIG_HOME || home('.config'), ...parts);
const roaming = (...parts: string[]): string => join(env.APPDATA || home('AppData/Roaming'), ...parts);

/** The first of these files that exists, or else the last. */
const firstOf = (...files: [...string[], string]): string => files.find(existsSync) ?? (files.at(-1) as string);

function applicationSettings(...parts: string[]): string {
  const base = { macos: home('Library/Application Support'), linux: xdgConfig(), windows: roaming() };
  return join(base[currentPlatform()], ...parts);
}

const vscodeUser = (...parts: string[]): string => applicationSettings('Code/User', ...parts);

function zedSettings(): string {
  const folder = { macos: home('.config/zed'), linux: xdgConfig('zed'), windows: roaming('Zed') };
  return join(folder[currentPlatform()], 'settings.json');
}

/** Windsurf is now Devin Desktop, which keeps the file elsewhere. */
function windsurfServers(): string {
  const present = (currentPlatform() === 'windows' ? roaming : xdgConfig)('devin/mcp_config.json');
  const former = home('.codeium/windsurf/mcp_config.json');
  return existsSync(dirname(former)) && !existsSync(dirname(present)) ? former : present;
}

/** Codex hides all but a few variables from a server. These lead to the desktop and the keychain, or set a guard. */
const PASSED_VARIABLES = [
  ...['DISPLAY', 'XAUTHORITY', 'WAYLAND_DISPLAY', 'XDG_SESSION_TYPE', 'XDG_RUNTIME_DIR', 'XDG_CONFIG_HOME'],
  ...['DBUS_SESSION_BUS_ADDRESS', 'TSAAGAN_HOME', 'TSAAGAN_BROWSER', 'TSG_ALLOWED_HOSTS', 'TSG_CONFIRM_CONSEQUENTIAL'],
];
/** Longer than `handoff` waits for a person. Some versions of Codex allow a call one minute. */
const TOOL_SECONDS = 360;

const usual = (file: () => string): Host => ({ file, section: 'mcpServers', entry: (launch) => ({ ...launch }) });
const typed = (launch: Launch): Record<string, unknown> => ({ type: 'stdio', ...launch });

export const hosts = {
  'claude-code': {
    ...usual(() => join(env.CLAUDE_CONFIG_DIR || home(), '.claude.json')),
    entry: typed,
    skillsFolder: () => env.CLAUDE_CONFIG_DIR || home('.claude'),
  },
  'claude-desktop': {
    ...usual(() => applicationSettings('Claude/claude_desktop_config.json')),
    entry: (launch) => ({ ...launch, env: { TSAAGAN_HOST: 'claude-desktop' } }),
    macosAdvice: () =>
      `For native mode, macOS wants the permissions for node (${realpathSync(process.execPath)}), not for Claude or your terminal. Ask Claude to start Tsaagan, and run \`tsaagan setup\` while that session is open. Repeat this after an upgrade of Node. mode=extension needs no permission.`,
  },
  codex: {
    file: () => join(env.CODEX_HOME || home('.codex'), 'config.toml'),
    section: 'mcp_servers',
    entry: (launch) => ({ ...launch, env_vars: PASSED_VARIABLES, tool_timeout_sec: TOOL_SECONDS }),
  },
  cursor: usual(() => home('.cursor/mcp.json')),
  vscode: { file: () => vscodeUser('mcp.json'), section: 'servers', entry: typed },
  gemini: usual(() => home('.gemini/settings.json')),
  windsurf: usual(windsurfServers),
  cline: usual(() => {
    const shared = join(env.CLINE_DIR || home('.cline'), 'data/settings/cline_mcp_settings.json');
    return firstOf(shared, vscodeUser('globalStorage/saoudrizwan.claude-dev/settings/cline_mcp_settings.json'), shared);
  }),
  zed: { ...usual(zedSettings), section: 'context_servers' },
  continue: usual(() => home('.continue/mcpServers/tsaagan.json')),
  opencode: {
    file: () => firstOf(xdgConfig('opencode/opencode.jsonc'), xdgConfig('opencode/opencode.json')),
    section: 'mcp',
    entry: ({ command, args }) => ({ type: 'local', command: [command, ...args] }),
  },
} satisfies Record<string, Host>;

export type HostName = keyof typeof hosts;
export const hostNames = Object.keys(hosts) as HostName[];
