// Checks that imports point one way, as they are at run time: types are erased first.
import { readdirSync, readFileSync } from 'node:fs';
import { build } from 'esbuild';

/** From the bottom up. A folder may import from its own layer and from those below. */
const layers = [
  ['base'],
  ['engine'],
  ['browser'],
  ['native', 'cdp', 'extension', 'vision', 'som', 'secrets', 'policy', 'api', 'inspect', 'memory'],
  ['modes', 'doctor'],
  ['verbs'],
  ['daemon'],
  ['cli', 'mcp', 'sdk', 'agent', 'render', 'hosts', 'protocol'],
];
const faces = ['cli', 'mcp', 'sdk', 'agent', 'render', 'hosts'];
const openToFaces = ['base', 'daemon', 'protocol', ...faces];
const heavy = /^(@nut-tree-fork|sharp|tesseract\.js|node-sqlite3-wasm)/;

const entryPoints = readdirSync('src', { recursive: true })
  .filter((file) => /(?<!\.d)\.ts$/.test(file))
  .map((file) => `src/${file}`);
const { metafile } = await build({
  entryPoints,
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  packages: 'external',
  outdir: 'dist',
  write: false,
  metafile: true,
});

const importsOf = (file) => metafile.inputs[file]?.imports ?? [];
const folderOf = (file) => file.split('/')[1];
const layerOf = (file) => layers.findIndex((layer) => layer.includes(folderOf(file)));

function isAllowed(from, to) {
  if (folderOf(to) === 'base' || folderOf(from) === folderOf(to)) return true;
  if (folderOf(from) === 'page' || folderOf(to) === 'page') return false;
  if (faces.includes(folderOf(from))) return openToFaces.includes(folderOf(to));
  if (folderOf(from) === 'verbs' && ['native', 'cdp', 'extension'].includes(folderOf(to))) return false;
  return layerOf(to) >= 0 && layerOf(to) <= layerOf(from);
}

const problems = entryPoints.flatMap((from) =>
  importsOf(from)
    .filter(({ path, external }) => !external && !isAllowed(from, path))
    .map(({ path }) => `${from} may not import ${path}`),
);

/** Walks what loading `file` loads at once. */
function walk(file, trail, seen) {
  if (trail.includes(file)) problems.push(`A cycle: ${[...trail.slice(trail.indexOf(file)), file].join(' > ')}`);
  if (seen.has(file)) return seen;
  seen.add(file);
  for (const { path, kind } of importsOf(file)) if (kind === 'import-statement') walk(path, [...trail, file], seen);
  return seen;
}

const everything = new Set();
for (const file of entryPoints) walk(file, [], everything);
for (const start of ['src/cli/main.ts', 'src/sdk/index.ts', 'src/daemon/main.ts']) {
  for (const path of walk(start, [], new Set())) if (heavy.test(path)) problems.push(`${start} loads ${path} at once`);
}

// Code for pages and for osascript is bundled whole. All else finds its packages at run time.
const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
for (const file of entryPoints.filter((each) => folderOf(each) !== 'page')) {
  for (const { path } of importsOf(file).filter(({ external, path }) => external && !/^(node:|\.|<)/.test(path))) {
    const name = /^(@[^/]+\/)?[^/]+/.exec(path)[0];
    if (!(name in dependencies)) problems.push(`${file} imports ${name}, which is not among the dependencies`);
  }
}

for (const problem of new Set(problems)) console.error(problem);
if (problems.length > 0) process.exitCode = 1;
else console.log(`The imports of ${entryPoints.length} files point one way.`);
