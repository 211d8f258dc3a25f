import { existsSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { writeFile } from 'atomically';
import { z } from 'zod';
import { TsaaganError } from '../base/errors.js';
import { homeFolder } from '../base/home.js';
import { writeNewFile } from '../base/output-file.js';
import { didYouMean } from '../base/suggest.js';

const entries = z.array(z.tuple([z.string(), z.string()]));

const stateSchema = z.object({
  version: z.literal(1),
  url: z.url({ protocol: /^https?$/ }),
  cookies: z.array(
    z.object({
      name: z.string(),
      value: z.string(),
      domain: z.string(),
      path: z.string(),
      expires: z.number().optional(),
      httpOnly: z.boolean(),
      secure: z.boolean(),
      sameSite: z.enum(['Strict', 'Lax', 'None']).optional(),
      partitionKey: z.object({ topLevelSite: z.string(), hasCrossSiteAncestor: z.boolean() }).optional(),
    }),
  ),
  storage: z.object({ origin: z.url({ protocol: /^https?$/ }), local: entries, session: entries }),
});

export type SavedState = z.infer<typeof stateSchema>;

/** In lower case, since the file systems of macOS and Windows would take `Shop` for `shop` anyway. */
export const stateName = z
  .string()
  .trim()
  .toLowerCase()
  .regex(/^[\p{L}\p{N}][\p{L}\p{N} ._@-]{0,49}$/u, 'must be up to 50 letters, digits, spaces or ._@-');

const pathOf = (name: string): string => join(homeFolder('states'), `${name}.json`);

export async function saveState(name: string, state: SavedState, overwrite: boolean): Promise<string> {
  const path = pathOf(name);
  const text = JSON.stringify(state);
  await (overwrite
    ? writeFile(path, text, { mode: 0o600 })
    : writeNewFile(path, text, 'Give another name, or overwrite=true.'));
  return path;
}

export async function readState(name: string): Promise<SavedState> {
  const path = pathOf(name);
  if (!existsSync(path)) {
    const names = (await readdir(homeFolder('states'))).map((file) => file.replace(/\.json$/, ''));
    const hint =
      names.length > 0 ? `${didYouMean(name, names)}There are: ${names.join(', ')}.` : 'Save one with `state_save`.';
    throw new TsaaganError('not_found', `No state is saved as "${name}".`, hint);
  }
  try {
    return stateSchema.parse(JSON.parse((await readFile(path, 'utf8')).trim()));
  } catch {
    // The parser's own message would quote the values.
    throw new TsaaganError(
      'file_error',
      `${path} is not a state that this version saved.`,
      'Save it again with overwrite=true.',
    );
  }
}
