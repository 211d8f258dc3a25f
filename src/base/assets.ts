import { join } from 'node:path';

/** A file that the build wrote. All bundles that call this sit at the top of `dist/`. */
export function distPath(...parts: string[]): string {
  return join(import.meta.dirname, ...parts);
}
