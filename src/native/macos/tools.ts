import { execFile } from 'node:child_process';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { Deadline } from '../../base/deadline.js';
import { homeFolder } from '../../base/home.js';

/** Runs `start` with a signal that ends its process when the deadline does. */
export function withProcess<T>(
  waitingFor: string,
  deadline: Deadline,
  start: (signal: AbortSignal | undefined) => Promise<T>,
): Promise<T> {
  return deadline.scoped((scope) => scope.race(start(scope.signal), waitingFor));
}

async function runTool(path: string, args: string[], deadline: Deadline): Promise<string> {
  const options = { killSignal: 'SIGKILL', maxBuffer: 2 ** 26 } as const;
  return (await withProcess(path, deadline, (signal) => promisify(execFile)(path, args, { ...options, signal })))
    .stdout;
}

/** Asks Launch Services to open an application or an address. */
export async function open(args: string[], deadline: Deadline): Promise<void> {
  await runTool('/usr/bin/open', args, deadline);
}

/** By process id. */
export async function commandLines(deadline: Deadline): Promise<Map<number, string>> {
  const listing = await runTool('/bin/ps', ['axww', '-o', 'pid=,command='], deadline);
  return new Map([...listing.matchAll(/^ *(\d+) (.*)$/gm)].map(([, pid, command = '']) => [Number(pid), command]));
}

/** One window as a PNG, whatever covers it, and without its shadow, so that the image starts at the window's corner. */
export async function captureWindowNumber(windowNumber: number, deadline: Deadline): Promise<Buffer> {
  const folder = await mkdtemp(join(homeFolder('captures'), 'window-'));
  const path = join(folder, 'window.png');
  try {
    await runTool('/usr/sbin/screencapture', ['-x', '-o', '-t', 'png', '-l', String(windowNumber), path], deadline);
    return await readFile(path);
  } finally {
    await rm(folder, { recursive: true });
  }
}
