import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { cpSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { distPath } from '../../base/assets.js';
import { homeFolder, homePath } from '../../base/home.js';
import { currentPlatform } from '../../base/platform.js';
import { replaceFile } from '../../base/replace-file.js';
import { type BrowserKind, nativeMessagingDirs } from '../browser/catalogue.js';
import { HOST_NAME } from './protocol.js';

interface Manifest {
  key: string;
  version_name: string;
}

const readManifest = (folder: string): Manifest => JSON.parse(readFileSync(join(folder, 'manifest.json'), 'utf8'));

/** The digest of the extension that this Tsaagan ships. */
export function shippedBuild(): string {
  return readManifest(distPath('extension')).version_name;
}

/** Chrome's rule: the first half of the key's SHA-256, with the letters a to p for hex digits. */
export function extensionId(): string {
  const key = Buffer.from(readManifest(distPath('extension')).key, 'base64');
  const digest = createHash('sha256').update(key).digest('hex').slice(0, 32);
  return digest.replace(/./g, (digit) => String.fromCharCode(97 + Number.parseInt(digit, 16)));
}

/** Copies the extension into the state folder, whose path outlives upgrades and package caches, and returns it. */
export function installExtension(): string {
  const folder = join(homeFolder(), 'extension');
  const manifest = join(folder, 'manifest.json');
  if (existsSync(manifest) && readManifest(folder).version_name === shippedBuild()) return folder;
  rmSync(folder, { recursive: true, force: true });
  // The manifest goes last, as the mark of a whole copy.
  cpSync(distPath('extension'), folder, { recursive: true, filter: (file) => !file.endsWith('manifest.json') });
  replaceFile(manifest, readFileSync(distPath('extension', 'manifest.json')));
  return folder;
}

const shellWord = (text: string): string => `'${text.replaceAll("'", `'\\''`)}'`;
const batchText = (text: string): string => text.replaceAll('%', '%%');

/** A browser has neither the shell's PATH nor TSAAGAN_HOME, so the launcher spells both out. */
function writeLauncher(): string {
  const script = join(homeFolder('host'), 'host.mjs');
  replaceFile(script, readFileSync(distPath('extension-host.js')));
  const paths = [homePath(), process.execPath, script];
  if (currentPlatform() === 'windows') {
    const [home, node, host] = paths.map(batchText);
    const launcher = homePath('host', 'host.cmd');
    replaceFile(launcher, `@echo off\r\nchcp 65001 >nul\r\nset "TSAAGAN_HOME=${home}"\r\n"${node}" "${host}"\r\n`);
    return launcher;
  }
  const [home, node, host] = paths.map(shellWord);
  const launcher = homePath('host', 'host.sh');
  replaceFile(launcher, `#!/bin/sh\nexport TSAAGAN_HOME=${home}\nexec ${node} ${host}\n`, { mode: 0o700 });
  return launcher;
}

/** Lets our extension, and no other, start the host when `kind` runs on `dataDir`. Returns the manifests written. */
export function registerNativeHost(kind: BrowserKind, dataDir: string): string[] {
  const manifest = {
    name: HOST_NAME,
    description: 'Connects the Tsaagan extension to the Tsaagan daemon.',
    type: 'stdio',
    path: writeLauncher(),
    allowed_origins: [`chrome-extension://${extensionId()}/`],
  };
  const onWindows = currentPlatform() === 'windows';
  const folders = onWindows ? [homePath('host')] : nativeMessagingDirs(kind, dataDir);
  return folders.map((folder) => {
    const file = join(folder, `${HOST_NAME}.json`);
    replaceFile(file, `${JSON.stringify(manifest, null, 2)}\n`);
    const key = `HKCU\\${kind.registryKey}\\NativeMessagingHosts\\${HOST_NAME}`;
    if (onWindows) execFileSync('reg', ['add', key, '/ve', '/t', 'REG_SZ', '/d', file, '/f']);
    return file;
  });
}
