// The scripts that only the debugger runs in pages.
import { build } from 'esbuild';

const common = { outdir: 'dist', bundle: true, minify: true, format: 'iife', target: 'chrome120' };

await Promise.all([
  build({ ...common, entryPoints: ['src/page/cdp/closed-roots.ts'] }),
  // `callInPage` wraps this one in a function, so that its name does not become one of the page's globals.
  build({ ...common, entryPoints: ['src/page/cdp/component-source.ts'], globalName: 'script' }),
]);
