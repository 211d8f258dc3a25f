// The process that talks to the OS keychain, apart from the daemon so that a prompt cannot block it.
import { build } from 'esbuild';

await build({
  entryPoints: ['src/safety/secrets/keychain-process.ts'],
  outfile: 'dist/keychain.js',
  bundle: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  packages: 'external',
});
