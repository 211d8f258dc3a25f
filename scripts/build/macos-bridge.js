// The macOS bridge: one classic script for `osascript -l JavaScript`, whose engine is the system's JavaScriptCore.
import { build } from 'esbuild';

await build({
  entryPoints: ['src/native/macos/bridge/main.ts'],
  outfile: 'dist/macos-bridge.js',
  bundle: true,
  format: 'iife',
  target: 'safari16',
});
