// The macOS bridge: one classic script for `osascript -l JavaScript`, whose engine is the system's JavaScriptCore.
import { bundle } from '../bundling.js';

await bundle({
  entryPoints: ['src/native/macos/bridge/main.ts'],
  outfile: 'dist/macos-bridge.js',
  format: 'iife',
  target: 'safari16',
});
