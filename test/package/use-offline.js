// Run by run.js, in a network namespace that has only loopback.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { networkInterfaces } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { Site } from '../support/site.js';
import { succeeded, Tsaagan } from '../support/tsaagan.js';

assert.deepEqual(Object.keys(networkInterfaces()), ['lo']);

const site = await new Site().start();
const place = await new Tsaagan('native').prepare();
const run = async (binary, ...words) => {
  const path = join(process.argv[2], 'node_modules/.bin', binary);
  const done = promisify(execFile)(path, [...words, 'timeout=80000'], { env: place.env });
  return succeeded(JSON.parse((await done.catch((error) => error)).stdout), words[0]);
};

try {
  const page = site.page(`<button id="save" onclick="this.after('Saved')">Save</button>
    <canvas id="panel" width="400" height="120"></canvas>
    <script>
      const pen = panel.getContext('2d');
      pen.font = '24px sans-serif';
      pen.fillText('Previous', 20, 60);
      pen.fillText('Continue', 240, 60);
      panel.onclick = ({ offsetX }) => { saw(offsetX > 240 ? 'Continue' : 'elsewhere'); panel.after('Done'); };
    </script>`);
  await run('tsaagan', 'start', 'mode=native', 'launch=true');
  await run('tsaagan', 'goto', page.url);
  assert.deepEqual((await run('tsg', 'click', 'Save')).via, { perception: 'extension', input: 'os' });
  assert.deepEqual((await run('tsg', 'click', 'Continue')).via, { perception: 'ocr', input: 'os' });
  assert.deepEqual([await page.clicks(), await page.saw()], [['save', 'panel'], ['Continue']]);
  await run('tsaagan', 'stop');
} finally {
  await place.close();
  await site.close();
}
