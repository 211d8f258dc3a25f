import { build } from 'esbuild';
import { inChunks } from '../bundling.js';

await Promise.all([
  // What a verb call needs and no more, in one CommonJS file, because every call pays for loading it.
  build({
    bundle: true,
    platform: 'node',
    target: 'node20',
    entryPoints: ['src/clients/cli/main.ts'],
    outfile: 'dist/cli.cjs',
    format: 'cjs',
    define: { 'import.meta.dirname': '__dirname' },
    external: ['./program.js', 'jsonc-parser'],
  }),
  build({
    ...inChunks,
    entryPoints: {
      program: 'src/clients/cli/program.ts',
      sdk: 'src/clients/sdk/index.ts',
      'goal-server': 'src/clients/agent/goal-server-main.ts',
      generated: 'scripts/codegen/generated.ts',
    },
    chunkNames: 'client-[hash]',
  }),
]);
