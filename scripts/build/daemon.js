import { build } from 'esbuild';
import { inChunks } from '../bundling.js';

await build({ ...inChunks, entryPoints: { daemon: 'src/daemon/main.ts' } });
