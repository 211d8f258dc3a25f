/** zod's messages in fifty other languages are half of its size, and are never shown. */
const zodInEnglish = {
  name: 'zod-in-english',
  setup(build) {
    build.onLoad({ filter: /zod.v4.locales.index\.js$/ }, () => ({
      contents: "export { default as en } from './en.js'",
    }));
  },
};

/** How the daemon and the faces are bundled. Each `import()` of a driver or a library loads only when it is reached. */
export const inChunks = {
  outdir: 'dist',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  // Loading a library file by file takes several times as long as loading it from a bundle. These stay out because
  // they carry native code, workers or data, or are seldom needed.
  external: [
    '@decimalturn/toml-patch',
    '@nut-tree-fork/nut-js',
    'node-sqlite3-wasm',
    'openai',
    'sharp',
    'tesseract.js',
    'ws',
    'x11',
  ],
  plugins: [zodInEnglish],
  // Names are kept, for the daemon's log.
  minifyWhitespace: true,
  minifySyntax: true,
  mainFields: ['module', 'main'],
  // For the CommonJS libraries among them.
  banner: {
    js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
  },
};
