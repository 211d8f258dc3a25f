import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { shippedPackages } from './bundling.js';

function noticeOf(folder) {
  const read = (file) => readFileSync(join(folder, file), 'utf8').trim();
  const { name, version, license } = JSON.parse(read('package.json'));
  const texts = readdirSync(folder).filter((file) => /^(licen[sc]e|copying|notice)/i.test(file));
  if (texts.length > 0) return [`${name} ${version}`, ...texts.map(read)].join('\n\n');
  if (!license) throw new Error(`${name} states no licence, so it cannot be bundled.`);
  return `${name} ${version}\n\nIts package holds no licence text, and names https://spdx.org/licenses/${license}.html`;
}

/** Writes the licence of every package that the build put into dist/. */
export function writeLicences(path) {
  const notices = new Set([...shippedPackages].map(noticeOf).sort());
  writeFileSync(path, `${['Tsaagan includes these packages.', ...notices].join(`\n\n${'-'.repeat(80)}\n`)}\n`);
}
