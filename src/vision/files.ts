import { readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { homeFolder } from '../base/home.js';
import { IMAGE_BYTES } from '../base/limits.js';
import { newOutputPath, writeNewFile } from '../base/output-file.js';
import { readUserBytes } from '../base/user-file.js';
import { type Bitmap, decode, edit, encode } from './bitmap.js';

/** An agent may take one at every step. */
const MOST_KEPT = 200;
const OUR_NAME = /^\d{13}-[0-9a-f]{6}\.\w+\.png$/;

export async function loadImage(path: string): Promise<Bitmap> {
  return decode(readUserBytes(path, IMAGE_BYTES), path);
}

/** Saves to `path`, or else under a new name in the state folder, where only the latest are kept. */
export async function saveImage(bitmap: Bitmap, kind: string, path?: string): Promise<string> {
  const image = /\.jpe?g$/i.test(path ?? '')
    ? await (await edit(bitmap)).jpeg({ quality: 90 }).toBuffer()
    : await encode(bitmap);
  const target = path ?? newOutputPath('shots', `${kind}.png`);
  await writeNewFile(target, image);
  if (path === undefined) await dropOldest(homeFolder('shots'));
  return target;
}

async function dropOldest(folder: string): Promise<void> {
  const names = (await readdir(folder)).filter((name) => OUR_NAME.test(name)).sort();
  await Promise.all(names.slice(0, -MOST_KEPT).map((name) => rm(join(folder, name), { force: true })));
}
