import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, expect, test, vi } from 'vitest';
import { htmlOf, labelAt, SCREEN, score, screensOf } from '../../bench/vision/corpus.js';
import { Deadline } from '../../src/base/deadline.js';
import { centreOf } from '../../src/base/geometry.js';
import { boundsOf, decode, encode, fill } from '../../src/vision/bitmap.js';
import { decodeWindow } from '../../src/vision/capture.js';
import { readerFor } from '../../src/vision/reader.js';
import { readScene } from '../../src/vision/scene.js';
import { contenders, search } from '../../src/vision/search.js';
import { useSite, useTsaagan } from '../support/index.js';

vi.mock('../../src/base/assets.js', () => ({
  distPath: (...parts) => join(import.meta.dirname, '../../dist', ...parts),
}));

const site = useSite();
const tsaagan = useTsaagan();
const reader = readerFor();
afterAll(() => reader.recogniser.release());

// A slice of the benchmark's corpus: dark buttons, and a light grid.
test.for(screensOf('tuning').slice(1, 3))(
  '$name is read with no wrong hit, and only once',
  { timeout: 150_000 },
  async (screen) => {
    await tsaagan.ok('resize', SCREEN);
    await tsaagan.open(site.page(htmlOf(screen)));
    const bitmap = await decode(await readFile((await tsaagan.ok('screenshot')).path));
    const read = (deadline) => readScene({ bitmap, scale: 1 }, [boundsOf(bitmap)], reader, deadline);
    const deadline = new Deadline(120_000);
    const { lines } = await read(deadline);
    const { labels, clicked, wrong } = await score(screen, async (text) => {
      const found = contenders(await search(lines, text, deadline));
      return found.length === 1 ? labelAt(screen, centreOf(found[0].box)) : undefined;
    });
    expect(wrong).toEqual([]);
    expect(clicked / labels).toBeGreaterThanOrEqual(0.95);

    const recognise = vi.spyOn(reader.recogniser, 'recognise');
    fill(bitmap, { ...screen.labels[0].box, x: screen.labels[0].box.x + 40, width: 3 }, [128, 128, 128]);
    await read(deadline);
    expect(recognise.mock.calls.length).toBeLessThanOrEqual(2);
    recognise.mockRestore();
  },
);

test('a blank capture is an error', async () => {
  const png = await encode({ data: Buffer.alloc(40 * 30 * 4, 255), width: 40, height: 30 });
  await expect(decodeWindow({ png, bounds: { x: 0, y: 0, width: 40, height: 30 } })).rejects.toThrow('blank');
});
