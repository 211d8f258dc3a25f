import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { endChild } from './processes.js';

/** The first thing that `child` writes to `stream`. Fails if the child cannot start, or ends first. */
async function firstOutput(child, stream) {
  const ended = once(child, 'exit').then(([code]) => {
    throw new Error(`${child.spawnfile} ended with code ${code}.`);
  });
  const [data] = await Promise.race([once(stream, 'data'), ended]);
  return String(data).trim();
}

/** An X server with a window manager, on the display `wanted` or else on one that is free. */
export async function startDisplay({ screen = '1280x900', wanted } = {}) {
  const options = ['-displayfd', '3', '-screen', '0', `${screen}x24`, '-nolisten', 'tcp', '-noreset'];
  const server = spawn('Xvfb', wanted ? [wanted, ...options] : options, {
    stdio: ['ignore', 'ignore', 'ignore', 'pipe'],
  });
  const name = `:${await firstOutput(server, server.stdio[3])}`;
  const manager = spawn('openbox', ['--sm-disable', '--startup', 'echo ready'], {
    env: { ...process.env, DISPLAY: name },
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const close = async () => {
    await endChild(manager, 'SIGKILL');
    await endChild(server);
  };
  await firstOutput(manager, manager.stdout).catch(async (error) => {
    await endChild(server);
    throw error;
  });
  return { name, close };
}
