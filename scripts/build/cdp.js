// The scripts that only the debugger runs in pages.
import { bundle } from '../bundling.js';

const common = { outdir: 'dist', minify: true, format: 'iife', target: 'chrome120' };

await Promise.all([
  bundle({ ...common, entryPoints: ['src/page/cdp/closed-roots.ts'] }),
  // `callInPage` wraps this one in a function, so that its name does not become one of the page's globals.
  bundle({ ...common, entryPoints: ['src/page/cdp/component-source.ts'], globalName: 'script' }),
]);
