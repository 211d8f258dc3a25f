import { expect, test } from 'vitest';
import { useSite, useTsaagan } from '../support/index.js';

const site = useSite();
const tsaagan = useTsaagan();

test("a page's workers run", async () => {
  const script = site.route('/worker.js', (_, response) =>
    response.writeHead(200, { 'content-type': 'text/javascript' }).end('postMessage("ran")'),
  );
  const page = await tsaagan.open(
    site.page(`<button onclick="new Worker('${script}').onmessage = ({ data }) => saw(data)">Count</button>`),
  );
  await tsaagan.ok('click', { text: 'Count' });
  await expect.poll(() => page.saw()).toEqual(['ran']);
});
