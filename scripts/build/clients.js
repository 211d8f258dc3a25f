import { bundle, inChunks } from '../bundling.js';

await Promise.all([
  // What a verb call needs and no more, in one CommonJS file, because every call pays for loading it.
  bundle({
    platform: 'node',
    target: 'node20',
    entryPoints: ['src/clients/cli/main.ts'],
    outfile: 'dist/cli.cjs',
    format: 'cjs',
    define: { 'import.meta.dirname': '__dirname' },
    external: ['./program.js'],
  }),
  bundle({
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
