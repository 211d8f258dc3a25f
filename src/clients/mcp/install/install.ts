import { existsSync, readdirSync, readFileSync, rmdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { distPath } from '../../../base/assets.js';
import { messageOf, TsaaganError } from '../../../base/errors.js';
import { currentPlatform } from '../../../base/platform.js';
import { replaceFile } from '../../../base/replace-file.js';
import { type Args, isRecord, type Reply } from '../../../daemon/wire.js';
import { jsonWithComments, tomlFormat } from './formats.js';
import { type Host, type HostName, hosts } from './hosts.js';

const ENTRY = 'tsaagan';
const SKILL_FILES = ['skills/tsaagan/SKILL.md', 'agents/tsaagan.md'];

export function install(name: HostName, mcpWords: string[]): Reply {
  const host: Host = hosts[name];
  // Absolute paths, since a host opened from the desktop has not got the shell's PATH.
  const ours = host.entry({ command: process.execPath, args: [distPath('../bin/tsaagan.js'), 'mcp', ...mcpWords] });
  const changed = editEntry(host, (current) => {
    const env = isRecord(current?.env) && isRecord(ours.env) && { env: { ...current.env, ...ours.env } };
    return { ...current, ...ours, ...env };
  });
  const skills = skillCopies(host);
  for (const { target, text } of skills) if (!existsSync(target)) replaceFile(target, text);
  const kept = skills.filter(({ target, text }) => readFileSync(target, 'utf8') !== text).map(({ target }) => target);
  const note = `Restart ${name} to load the tools.${kept.length ? ` Left as it was, since it differs from ours: ${kept.join(', ')}.` : ''}`;
  const permissions = currentPlatform() === 'macos' ? host.macosAdvice?.() : undefined;
  return {
    ok: true,
    host: name,
    path: host.file(),
    changed,
    skills: skills.map(({ target }) => target),
    note,
    permissions,
  };
}

export function uninstall(name: HostName): Reply {
  const host: Host = hosts[name];
  const changed = editEntry(host, () => undefined);
  for (const { target, text } of skillCopies(host)) {
    if (!existsSync(target) || readFileSync(target, 'utf8') !== text) continue;
    rmSync(target);
    if (readdirSync(dirname(target)).length === 0) rmdirSync(dirname(target));
  }
  return { ok: true, host: name, path: host.file(), changed };
}

function skillCopies({ skillsFolder }: Host): { target: string; text: string }[] {
  if (!skillsFolder) return [];
  return SKILL_FILES.map((file) => ({
    target: join(skillsFolder(), file),
    text: readFileSync(distPath('..', file), 'utf8'),
  }));
}

/** Rewrites our entry, or removes it if `update` gives nothing. Says whether the file changed. */
function editEntry({ file, section }: Host, update: (current: Args | undefined) => Args | undefined): boolean {
  const path = file();
  const format = path.endsWith('.toml') ? tomlFormat : jsonWithComments;
  const split = (text: string): { entry: unknown; others: Args } => {
    const settings = structuredClone(format.parse(text));
    const servers = isRecord(settings) && (settings[section] ?? {});
    if (!isRecord(settings) || !isRecord(servers)) throw new Error(`it has no object for "${section}"`);
    const { [ENTRY]: entry, ...otherServers } = servers;
    return { entry, others: { ...settings, [section]: otherServers } };
  };

  try {
    const saved = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(
      existsSync(path) ? readFileSync(path) : undefined,
    );
    const text = saved.replace(/^\uFEFF/, '');
    const before = split(text);
    const entry = update(isRecord(before.entry) ? before.entry : undefined);
    if (isDeepStrictEqual(entry, before.entry)) return false;

    const edited = entry ? format.set(text, section, ENTRY, entry) : format.remove(text, section, ENTRY);
    if (!isDeepStrictEqual(split(edited), { ...before, entry }))
      throw new Error('the edit would change other settings');
    replaceFile(path, saved.slice(0, saved.length - text.length) + edited, existsSync(path) ? {} : { mode: 0o600 });
    return true;
  } catch (error) {
    const hint = 'The file was left untouched. Correct it, and run this again.';
    throw new TsaaganError('file_error', `${path} cannot be edited: ${messageOf(error)}.`, hint, { path });
  }
}
