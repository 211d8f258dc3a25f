import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { compileSvelte, librariesFolder } from '../apps/libraries.js';
import { useSite, useTsaagan } from '../support/index.js';

const site = useSite();
const tsaagan = useTsaagan();

async function openApp(name, contents, environment = 'development') {
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: librariesFolder, loader: 'jsx' },
    bundle: true,
    write: false,
    jsx: 'automatic',
    jsxDev: environment === 'development',
    conditions: [environment],
    define: { 'process.env.NODE_ENV': JSON.stringify(environment) },
  });
  const [{ text }] = outputFiles;
  const script = site.route(`/${name}.js`, (_, response) =>
    response.writeHead(200, { 'content-type': 'text/javascript' }).end(text),
  );
  const page = await tsaagan.open(site.page(`<div id="app"></div><script src="${script}"></script>`));
  await tsaagan.ok('wait_for', { text: 'Buy' });
  return { page, script, lines: text.split('\n') };
}

const reactApp = `import { createRoot } from 'react-dom/client';
  function BuyButton() { return <button>Buy</button>; }
  function Cart() { return <main><BuyButton /></main>; }
  createRoot(document.getElementById('app')).render(<Cart />);`;

test('React: the component, its parents, and the line that made the element; nothing stays in the page', async () => {
  const { page, script, lines } = await openApp('react', reactApp);
  const globals = await page.eval('Object.keys(window)');
  const source = await tsaagan.ok('source', { text: 'Buy' });
  expect(source).toMatchObject({
    framework: 'react',
    component: 'BuyButton',
    parents: ['Cart'],
    file: script,
    compiled: true,
  });
  expect(lines[source.line - 1]).toContain('"button", { children: "Buy" }');
  expect(await page.eval('Object.keys(window)')).toEqual(globals);
});

test('Vue', async () => {
  await openApp(
    'vue',
    `import { createApp, h } from 'vue';
    const Buy = { __file: 'src/BuyButton.vue', render: () => h('button', 'Buy') };
    createApp({ name: 'Cart', render: () => h('main', h(Buy)) }).mount('#app');`,
  );
  expect(await tsaagan.ok('source', { text: 'Buy' })).toMatchObject({
    framework: 'vue',
    component: 'BuyButton',
    parents: ['Cart'],
    file: 'src/BuyButton.vue',
  });
});

test('Svelte', async () => {
  const { js } = compileSvelte('<h1>Cart</h1>\n\n<button>Buy</button>', { filename: 'src/Cart.svelte', dev: true });
  await openApp(
    'svelte',
    `${js.code}\nimport { mount } from 'svelte'; mount(Cart, { target: document.getElementById('app') });`,
  );
  expect(await tsaagan.ok('source', { text: 'Buy' })).toMatchObject({
    framework: 'svelte',
    component: 'Cart',
    file: 'src/Cart.svelte',
    line: 3,
  });
});

test('a production build has no source, and says so', async () => {
  await openApp('production', reactApp, 'production');
  expect(await tsaagan.call('source', { text: 'Buy' })).toMatchObject({
    code: 'not_found',
    hint: expect.stringContaining('development'),
  });
});

test('scripts are refused until they are switched on', async () => {
  const page = await tsaagan.open(site.page('Quiet'));
  for (const verb of ['eval', 'wait_for']) {
    expect(await tsaagan.call(verb, { js: 'saw(1)' })).toMatchObject({
      code: 'not_allowed',
      hint: expect.stringContaining('TSG_ENABLE_EVAL'),
    });
  }
  expect(await page.saw()).toEqual([]);
});
