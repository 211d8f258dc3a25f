// Tesseract's worker, engines and English data. Their packages hold four times as much, for browsers and older models.
import { cpSync } from 'node:fs';
import { basename } from 'node:path';
import { bundle, shippedPackages } from '../bundling.js';

const { metafile } = await bundle({
  entryPoints: ['node_modules/tesseract.js/src/worker-script/node/index.js'],
  outfile: 'dist/ocr/worker.cjs',
  platform: 'node',
  target: 'node20',
  minifyWhitespace: true,
  // There is an engine for each kind of processor, and a cut-down one beside it, which the whole one can stand in for.
  alias: Object.fromEntries(
    ['', '-simd', '-relaxedsimd']
      .map((kind) => `tesseract.js-core/tesseract-core${kind}`)
      .map((engine) => [`${engine}-lstm`, engine]),
  ),
});
for (const script of Object.keys(metafile.inputs).filter((path) => /tesseract-core[\w-]*\.js$/.test(path))) {
  const engine = script.replace(/js$/, 'wasm');
  cpSync(engine, `dist/ocr/${basename(engine)}`);
}

const english = 'node_modules/@tesseract.js-data/eng';
cpSync(`${english}/4.0.0_best_int`, 'dist/ocr', { recursive: true });
shippedPackages.add(english);
