// Runs every step in scripts/build/. Each step writes its own part of dist/.
import { readdirSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { writeLicences } from './licences.js';

const steps = new URL('build/', import.meta.url);
process.chdir(dirname(import.meta.dirname));
rmSync('dist', { recursive: true, force: true });
await Promise.all(readdirSync(steps).map((step) => import(new URL(step, steps))));
writeLicences('dist/THIRD-PARTY-LICENSES.txt');
