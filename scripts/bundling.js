import { readFileSync } from 'node:fs';
import { build } from 'esbuild';

/** What users install: packages with native code or files of their own. All other packages are bundled. */
export const installed = Object.keys(
  JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8')).dependencies,
);

/** The folder of each package of which something has gone into dist/. */
export const shippedPackages = new Set();

/** Runs esbuild for a part of dist/. */
export async function bundle({ external = [], ...options }) {
  const result = await build({ ...options, bundle: true, metafile: true, external: [...installed, ...external] });
  for (const { inputs } of Object.values(result.metafile.outputs)) {
    for (const [path, { bytesInOutput }] of Object.entries(inputs)) {
      const folder = /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0];
      if (folder && bytesInOutput > 0) shippedPackages.add(folder);
    }
  }
  return result;
}

/** zod's messages in fifty other languages are half of its size, and are never shown. */
const zodInEnglish = {
  name: 'zod-in-english',
  setup(build) {
    build.onLoad({ filter: /zod.v4.locales.index\.js$/ }, () => ({
      contents: "export { default as en } from './en.js'",
    }));
  },
};

/** Of nut-js we use the mouse and keyboard of macOS, and not its pictures, its clipboard or its other addons. */
const nutInputOnly = {
  name: 'nut-input-only',
  setup(build) {
    build.onResolve({ filter: /^(jimp|clipboardy|@nut-tree-fork\/libnut-(linux|win32))$/ }, ({ path }) => ({
      path,
      namespace: 'unused',
    }));
    build.onLoad({ filter: /./, namespace: 'unused' }, () => ({ contents: '' }));
  },
};

/** How the daemon and the clients are bundled. Each `import()` of a driver or a library loads only when it is reached. */
export const inChunks = {
  outdir: 'dist',
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  plugins: [zodInEnglish, nutInputOnly],
  // Names are kept, for the daemon's log.
  minifyWhitespace: true,
  minifySyntax: true,
  mainFields: ['module', 'main'],
  // For the CommonJS libraries among them.
  define: { __dirname: 'import.meta.dirname' },
  banner: {
    js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
  },
};
