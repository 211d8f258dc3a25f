import { homedir } from 'node:os';
import { join } from 'node:path';
import type { FinishedCall } from '../../base/call-log.js';
import { homeFolder } from '../../base/home.js';
import { replaceFile } from '../../base/replace-file.js';
import { redactor } from '../../safety/secrets/redactor.js';

/** A call log names what a page showed in quotes. Addresses, hosts and paths are words with a slash, dot or @ inside. */
const withoutPageText = (line: string): string =>
  line.replace(/".*"|".*/s, '"…"').replace(/\S*(?:\/|\w[.@]\w)\S*/g, '…');

/** Writes `doctor`'s findings and the latest calls to a file that is fit to publish, and gives its path. */
export function writeBugReport(findings: object, latest: readonly FinishedCall[]): string {
  const calls = latest.map(({ log, ...call }) => ({
    ...call,
    log: log.lines.map((line) => withoutPageText(redactor.value(line))),
  }));
  const text = JSON.stringify({ version: 1, ...redactor.value(findings), calls }, null, 2);
  const path = join(homeFolder('reports'), `doctor-${new Date().toISOString().replace(/[:.]/g, '-')}.json`);
  replaceFile(path, `${text.replaceAll(JSON.stringify(homedir()).slice(1, -1), '~')}\n`, { mode: 0o600 });
  return path;
}
