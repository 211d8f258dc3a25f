// Split into chunks, so that each `import()` of a driver or a heavy library loads only when it is reached.
import { build } from 'esbuild';

await build({
  entryPoints: { daemon: 'src/daemon/main.ts' },
  outdir: 'dist',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  packages: 'external',
});
