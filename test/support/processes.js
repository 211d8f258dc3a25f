import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as pause } from 'node:timers/promises';

/** Asks `probe` until it gives a truthy value. */
export async function until(waitingFor, probe, timeoutMs = 30_000) {
  const endsAt = performance.now() + timeoutMs;
  for (;;) {
    const value = await probe();
    if (value) return value;
    if (performance.now() > endsAt) throw new Error(`Timed out waiting for ${waitingFor}.`);
    await pause(20);
  }
}

/** The live processes whose command line or environment names `folder`, and all their descendants. */
export function processesUsing(folder) {
  const list = (flags) => execFileSync('ps', [flags, '-o', 'pid=,ppid=,state=,command='], { maxBuffer: 2 ** 28 });
  const parse = (output) =>
    [...String(output).matchAll(/^ *(\d+) +(\d+) +[^Z\s]\S* +(.*)$/gm)].map(([, pid, parent, command]) => ({
      pid: Number(pid),
      parent: Number(parent),
      command,
    }));
  const all = parse(list('axww'));
  const marked = parse(list('axeww')).filter(({ pid, command }) => pid !== process.pid && command.includes(folder));
  const ours = new Set(marked.map(({ pid }) => pid));
  for (const pid of ours) for (const child of all) if (child.parent === pid) ours.add(child.pid);
  return all.filter(({ pid }) => ours.has(pid));
}

/** Signals a process that may have just ended by itself. */
export function signal(pid, name) {
  try {
    process.kill(pid, name);
  } catch (error) {
    if (error.code !== 'ESRCH') throw error;
  }
}

/** Ends every process that belongs to a temporary folder of ours. */
export async function killProcessesUsing(folder) {
  await until(`the processes of ${folder} to end`, () => {
    const left = processesUsing(folder);
    for (const { pid } of left) signal(pid, 'SIGKILL');
    return left.length === 0;
  });
}

export async function endChild(child, signalName = 'SIGTERM') {
  if (child.exitCode !== null || child.signalCode !== null) return;
  child.kill(signalName);
  await once(child, 'exit');
}
