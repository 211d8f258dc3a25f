// Checks that imports point one way, as they are at run time: types are erased first.
import { readdirSync, readFileSync } from 'node:fs';
import { build } from 'esbuild';

/** From the bottom up. A folder may import from those before it. */
const layers = [
  'base',
  'engine',
  'vision',
  'som',
  'safety',
  'workflows',
  'chrome',
  'native',
  'modes',
  'verbs',
  'daemon',
  'clients',
];
const openToClients = ['base', 'daemon'];
const closedToVerbs = /^src\/(native\/(?!doctor)|chrome\/(cdp|extension))/;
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
const layerOf = (file) => file.split('/')[1];
const edges = entryPoints.flatMap((from) =>
  importsOf(from)
    .filter(({ external }) => !external)
    .map(({ path }) => [from, path]),
);

function isAllowed(from, to) {
  const [upper, lower] = [layerOf(from), layerOf(to)];
  if (lower === 'base' || upper === lower) return true;
  if (upper === 'page' || lower === 'page') return false;
  if (upper === 'clients') return openToClients.includes(lower);
  if (upper === 'verbs' && closedToVerbs.test(to)) return false;
  return layers.includes(lower) && layers.indexOf(lower) < layers.indexOf(upper);
}

const problems = edges.filter(([from, to]) => !isAllowed(from, to)).map(([from, to]) => `${from} may not import ${to}`);

/** Gives all that can be reached from `node`, and reports each cycle on the way. */
function walk(node, next, trail = [], seen = new Set()) {
  if (trail.includes(node)) problems.push(`A cycle: ${[...trail.slice(trail.indexOf(node)), node].join(' > ')}`);
  if (seen.has(node)) return seen;
  seen.add(node);
  for (const other of next(node)) walk(other, next, [...trail, node], seen);
  return seen;
}

// An import leaves one child of the two files' nearest common folder, and enters another.
const siblings = new Map();
for (const files of edges) {
  const [from, to] = files.map((file) => file.split('/'));
  const depth = from.findIndex((part, index) => part !== to[index]) + 1;
  const [left, entered] = [from, to].map((parts) => parts.slice(0, depth).join('/'));
  siblings.set(left, (siblings.get(left) ?? new Set()).add(entered));
}
const visited = new Set();
for (const node of siblings.keys()) walk(node, (each) => siblings.get(each) ?? [], [], visited);

const loadedAtOnce = (file) =>
  importsOf(file)
    .filter(({ kind }) => kind === 'import-statement')
    .map(({ path }) => path);
for (const start of ['src/clients/cli/main.ts', 'src/clients/sdk/index.ts', 'src/daemon/main.ts']) {
  for (const path of walk(start, loadedAtOnce)) if (heavy.test(path)) problems.push(`${start} loads ${path} at once`);
}

// A package is either installed or bundled, never both. Only code that Node runs can load an installed one.
const { dependencies, devDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
const outsideNode = /^src\/(page|chrome\/extension\/browser|native\/macos\/bridge)\//;
for (const file of entryPoints) {
  for (const { path } of importsOf(file).filter(({ external, path }) => external && !/^(node:|\.|<)/.test(path))) {
    const name = /^(@[^/]+\/)?[^/]+/.exec(path)[0];
    const [isInstalled, isBundled] = [name in dependencies, name in devDependencies];
    if (isInstalled === isBundled) problems.push(`${name} must be in one of dependencies and devDependencies`);
    else if (isInstalled && outsideNode.test(file)) problems.push(`${file} bundles ${name}: make it a devDependency`);
  }
}

for (const problem of new Set(problems)) console.error(problem);
if (problems.length > 0) process.exitCode = 1;
else console.log(`The imports of ${entryPoints.length} files point one way.`);
