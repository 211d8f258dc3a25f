import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import type { Element } from '@crowecawcaw/xa11y';

const ANSWER_MS = 2000;

async function send(bus: string, destination: string, path: string, method: string): Promise<string> {
  const words = [bus, '--print-reply=literal', `--dest=${destination}`, path, method];
  return (await promisify(execFile)('dbus-send', words, { timeout: ANSWER_MS })).stdout.trim();
}

/**
 * Chrome builds no tree until a client asks what only a screen reader would: on Linux, an element's attributes. On
 * macOS it is an element's role, which the library reads by itself.
 */
export async function requestTree({ raw }: Element): Promise<void> {
  if (typeof raw.bus_name !== 'string') return;
  const address = await send('--session', 'org.a11y.Bus', '/org/a11y/bus', 'org.a11y.Bus.GetAddress');
  await send(`--bus=${address}`, raw.bus_name, String(raw.object_path), 'org.a11y.atspi.Accessible.GetAttributes');
}
