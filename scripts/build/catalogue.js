// The verb table as JSON, for the faces, and the id by which a client knows a daemon of its own build.
import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';

const { version } = JSON.parse(readFileSync('package.json', 'utf8'));

const hash = createHash('sha256');
const sources = readdirSync('src', { recursive: true }).filter((name) => name.endsWith('.ts'));
for (const name of sources.sort()) hash.update(readFileSync(join('src', name)));
mkdirSync('dist', { recursive: true });
writeFileSync('dist/build-id.txt', `${version}+${hash.digest('hex').slice(0, 12)}`);

await build({
  entryPoints: ['scripts/codegen/describe.ts'],
  outdir: 'dist/describe',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  packages: 'external',
});
const { describeVerbs } = await import('../../dist/describe/describe.js');
const { catalogue, outlines } = describeVerbs(version);
writeFileSync('dist/catalogue.json', JSON.stringify(catalogue));
writeFileSync('dist/outlines.json', JSON.stringify(outlines));
rmSync('dist/describe', { recursive: true });
