// The process that talks to the OS keychain, apart from the daemon so that a prompt cannot block it.
import { bundle } from '../bundling.js';

await bundle({
  entryPoints: ['src/safety/secrets/keychain-process.ts'],
  outfile: 'dist/keychain.js',
  format: 'esm',
  platform: 'node',
  target: 'node20',
});
