// The page runtime: one classic script that every channel installs once per document.
import { bundle } from '../bundling.js';

await bundle({
  entryPoints: ['src/page/main.ts'],
  outfile: 'dist/page.js',
  minify: true,
  format: 'iife',
  target: 'chrome120',
  // A second copy would add a second set of listeners. An element with this id is a global too, but no own one.
  banner: { js: 'if (!Object.hasOwn(globalThis, "__tsaagan")) {' },
  footer: { js: '}' },
});

// The one script that both the extension and the debugger put in a page's own world.
await bundle({
  entryPoints: ['src/page/asking/hook.ts'],
  outfile: 'dist/asking.js',
  minify: true,
  format: 'iife',
  target: 'chrome120',
});
