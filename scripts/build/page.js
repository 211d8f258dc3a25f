// The page runtime: one classic script that every channel installs once per document.
import { build } from 'esbuild';

await build({
  entryPoints: ['src/page/main.ts'],
  outfile: 'dist/page.js',
  bundle: true,
  minify: true,
  format: 'iife',
  target: 'chrome120',
  // A second copy would add a second set of listeners. An element with this id is a global too, but no own one.
  banner: { js: 'if (!Object.hasOwn(globalThis, "__tsaagan")) {' },
  footer: { js: '}' },
});
