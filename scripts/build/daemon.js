import { bundle, inChunks } from '../bundling.js';

await bundle({ ...inChunks, entryPoints: { daemon: 'src/daemon/main.ts' } });
