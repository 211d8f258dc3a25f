import { chmodSync, existsSync, mkdirSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';

/**
 * Writes a file whole or not at all, and through a link if it is one. Without `mode`, a file keeps the one it has.
 * Not by `atomically`, which takes the short write of a full disk for success and puts the cut file in place.
 */
export function replaceFile(path: string, content: string | Buffer, { mode }: { mode?: number } = {}): void {
  const exists = existsSync(path);
  const target = exists ? realpathSync(path) : path;
  const finalMode = mode ?? (exists ? statSync(target).mode : undefined);
  const draft = `${target}.${process.pid}.new`;
  mkdirSync(dirname(target), { recursive: true });
  try {
    writeFileSync(draft, content, { mode: finalMode, flush: true });
    if (finalMode !== undefined) chmodSync(draft, finalMode);
    renameSync(draft, target);
  } finally {
    rmSync(draft, { force: true });
  }
}
