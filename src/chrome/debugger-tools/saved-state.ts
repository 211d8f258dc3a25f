import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import type { Deadline } from '../../base/deadline.js';
import { hasCode, TsaaganError } from '../../base/errors.js';
import { refuseNewer } from '../../base/format-version.js';
import { homeFolder } from '../../base/home.js';
import { requireStorable } from '../../base/limits.js';
import { writeNewFile } from '../../base/output-file.js';
import { replaceFile } from '../../base/replace-file.js';
import { didYouMean } from '../../base/suggest.js';
import { readUserText } from '../../base/user-file.js';
import { seal, unseal } from '../../safety/secrets/sealing.js';

const SAVE_AGAIN = 'Save it again with overwrite=true.';

const entries = z.array(z.tuple([z.string(), z.string()]));

const stateSchema = z.object({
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

const fileSchema = z.union([
  z.object({ version: z.literal(1), sealed: z.base64() }),
  stateSchema.extend({ version: z.literal(1) }),
]);

export type SavedState = z.infer<typeof stateSchema>;

/** In lower case, since the file systems of macOS and Windows would take `Shop` for `shop` anyway. */
export const stateName = z
  .string()
  .trim()
  .toLowerCase()
  .regex(/^[\p{L}\p{N}][\p{L}\p{N} ._@-]{0,49}$/u, 'must be up to 50 letters, digits, spaces or ._@-');

const pathOf = (name: string): string => join(homeFolder('states'), `${name}.json`);

function sealState(state: SavedState, deadline: Deadline): Promise<string> {
  return seal(JSON.stringify(state), deadline).catch((error: unknown) => {
    if (!hasCode(error, 'unsupported')) throw error;
    const hint =
      'A state is encrypted with a key in the keychain. With plain=true it is saved in a file that signs in whoever has it.';
    throw new TsaaganError('unsupported', error.message, hint);
  });
}

export async function saveState(
  name: string,
  state: SavedState,
  { overwrite, plain }: { overwrite: boolean; plain: boolean },
  deadline: Deadline,
): Promise<string> {
  const path = pathOf(name);
  const text = JSON.stringify({ version: 1, ...(plain ? state : { sealed: await sealState(state, deadline) }) });
  requireStorable(text, 'The state');
  if (overwrite) replaceFile(path, text, { mode: 0o600 });
  else await writeNewFile(path, text, 'Give another name, or overwrite=true.');
  return path;
}

function parse<Shape extends z.ZodType>(path: string, text: string, shape: Shape): z.output<Shape> {
  try {
    return shape.parse(JSON.parse(text.trim()));
  } catch {
    // The parser's own message would quote the values.
    throw new TsaaganError('file_error', `${path} is not a state that this version saved.`, SAVE_AGAIN);
  }
}

export async function readState(name: string, deadline: Deadline): Promise<SavedState> {
  const path = pathOf(name);
  if (!existsSync(path)) {
    const names = (await readdir(homeFolder('states'))).map((file) => file.replace(/\.json$/, ''));
    const hint =
      names.length > 0 ? `${didYouMean(name, names)}There are: ${names.join(', ')}.` : 'Save one with `state_save`.';
    throw new TsaaganError('not_found', `No state is saved as "${name}".`, hint);
  }
  const stored = readUserText(path);
  refuseNewer(path, parse(path, stored, z.unknown()), 1);
  const file = parse(path, stored, fileSchema);
  if (!('sealed' in file)) return file;
  const text = await unseal(file.sealed, deadline);
  if (text !== undefined) return parse(path, text, stateSchema);
  throw new TsaaganError(
    'file_error',
    `${path} was encrypted with another keychain's key, or is damaged.`,
    `${SAVE_AGAIN} Only a state saved with plain=true can move to another machine.`,
  );
}
