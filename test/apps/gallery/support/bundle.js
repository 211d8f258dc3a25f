import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { tmpdir, userInfo } from 'node:os';
import { basename, join } from 'node:path';
import { writeFileSync } from 'atomically';
import { build } from 'esbuild';

const cacheFolder = join(tmpdir(), `tsaagan-gallery-${userInfo().uid}`);
const sharedInputs = [
  ...readdirSync(import.meta.dirname).map((name) => join(import.meta.dirname, name)),
  join(import.meta.dirname, '../../package-lock.json'),
];

async function compile(file) {
  const { outputFiles } = await build({
    stdin: {
      contents: `import { pages } from ${JSON.stringify(file)};
        const app = document.getElementById('app');
        pages[app.dataset.page](app).then(
          (model) => { window.model = model; },
          (error) => { window.model = () => { throw error; }; },
        );`,
      resolveDir: import.meta.dirname,
    },
    outdir: 'assets',
    bundle: true,
    write: false,
    jsx: 'automatic',
    minifyWhitespace: true,
    loader: { '.ttf': 'dataurl', '.png': 'dataurl', '.svg': 'dataurl', '.woff2': 'dataurl' },
    define: { 'process.env.NODE_ENV': '"production"' },
    logLevel: 'error',
  });
  const textOf = (ending) => outputFiles.find(({ path }) => path.endsWith(ending))?.text ?? '';
  return { script: textOf('.js'), style: textOf('.css') };
}

/** The `script` and `style` of a library's pages. Each version of the file and of the packages is bundled once. */
export async function bundle(file) {
  const hash = createHash('sha256');
  for (const input of [file, ...sharedInputs]) hash.update(readFileSync(input));
  const cached = join(cacheFolder, `${basename(file)}-${hash.digest('hex').slice(0, 16)}.json`);
  if (!existsSync(cached)) {
    mkdirSync(cacheFolder, { recursive: true });
    writeFileSync(cached, JSON.stringify(await compile(file)));
  }
  return JSON.parse(readFileSync(cached, 'utf8'));
}
