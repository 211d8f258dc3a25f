import { basename, join } from 'node:path';
import { build } from 'esbuild';

/** Bundles one of `widgets/`, and serves it as a page whose `model()` gives the library's own state. */
export async function widgetPage(site, name) {
  const { outputFiles } = await build({
    entryPoints: [join(import.meta.dirname, 'widgets', `${name}.js`)],
    outdir: 'assets',
    bundle: true,
    write: false,
    define: { 'process.env.NODE_ENV': '"production"' },
  });
  const tags = outputFiles.map(({ path, text }) => {
    const isStyle = path.endsWith('.css');
    const headers = { 'content-type': isStyle ? 'text/css' : 'text/javascript' };
    const url = site.route(`/${basename(path)}`, (_, response) => response.writeHead(200, headers).end(text));
    return isStyle ? `<link rel="stylesheet" href="${url}">` : `<script defer src="${url}"></script>`;
  });
  return site.page(`<div id="app"></div>${tags.join('')}`);
}
