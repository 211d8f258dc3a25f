// The scripts that only the debugger runs in pages.
import { build } from 'esbuild';

await build({
  entryPoints: ['src/page/cdp/closed-roots.ts'],
  outdir: 'dist',
  bundle: true,
  minify: true,
  format: 'iife',
  target: 'chrome120',
});
