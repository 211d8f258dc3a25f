// The unpacked extension, with the page runtime in it, and its native-messaging host.
import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { bundle } from '../bundling.js';
import './page.js';

const source = 'src/chrome/extension/browser';
const PLACEHOLDER = '__BUILD__';

const { outputFiles } = await bundle({
  entryPoints: ['worker', 'relay', 'hook'].map((name) => `${source}/${name}.ts`),
  outdir: 'dist/extension',
  format: 'iife',
  target: 'chrome125',
  define: { BUILD: JSON.stringify(PLACEHOLDER) },
  write: false,
});
const [worker, relay, hook] = outputFiles.map((file) => file.text);
const page = readFileSync('dist/page.js', 'utf8');
const asking = readFileSync('dist/asking.js', 'utf8');
const manifest = readFileSync(`${source}/manifest.json`, 'utf8');
const digest = createHash('sha256')
  .update([worker, relay, hook, asking, page, manifest].join())
  .digest('hex')
  .slice(0, 12);

// Chrome keeps to the service worker that it registered until both the version and the file's name change.
const version = [0, 4, 8].map((start) => Number.parseInt(digest.slice(start, start + 4), 16)).join('.');
const workerFile = `worker-${digest}.js`;
const files = {
  [workerFile]: worker.replace(PLACEHOLDER, digest),
  'relay.js': relay,
  'hook.js': hook,
  'asking.js': asking,
  'page.js': page,
  'manifest.json': JSON.stringify(
    {
      ...JSON.parse(manifest),
      version: `2.${version}`,
      version_name: digest,
      background: { service_worker: workerFile },
    },
    null,
    2,
  ),
};
mkdirSync('dist/extension', { recursive: true });
for (const [name, text] of Object.entries(files)) writeFileSync(`dist/extension/${name}`, text);

await bundle({
  entryPoints: ['src/chrome/extension/native-host.ts'],
  outfile: 'dist/extension-host.js',
  format: 'esm',
  platform: 'node',
  target: 'node20',
});
