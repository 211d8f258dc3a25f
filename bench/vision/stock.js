import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { createWorker } from 'tesseract.js';

/** tesseract.js as it comes, with the same language data. */
export function stockWorker() {
  const langPath = join(dirname(createRequire(import.meta.url).resolve('@tesseract.js-data/eng')), '4.0.0_best_int');
  return createWorker('eng', undefined, { langPath, cacheMethod: 'none' });
}

const plain = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

/** Reads a whole screenshot, and gives the function that says where to click for a text, if it is there just once. */
export async function readWithStock(worker, path) {
  const { blocks } = (await worker.recognize(path, {}, { blocks: true })).data;
  const lines = (blocks ?? [])
    .flatMap(({ paragraphs }) => paragraphs.flatMap(({ lines }) => lines))
    .map(({ words }) => words.filter(({ text }) => plain(text)));
  const isApart = (left, right) => !left || !right || right.bbox.x0 - left.bbox.x1 > right.bbox.y1 - right.bbox.y0;
  return (text) => {
    const wanted = text.split(' ').map(plain);
    const runs = lines.flatMap((words) =>
      words.flatMap((first, start) => {
        if (!wanted.every((word, at) => word === plain(words[start + at]?.text ?? ''))) return [];
        const end = start + wanted.length;
        const last = words[end - 1];
        const whole = isApart(words[start - 1], first) && isApart(last, words[end]);
        return { whole, x: (first.bbox.x0 + last.bbox.x1) / 2, y: (first.bbox.y0 + first.bbox.y1) / 2 };
      }),
    );
    const best = runs.some(({ whole }) => whole) ? runs.filter(({ whole }) => whole) : runs;
    return best.length === 1 ? best[0] : undefined;
  };
}
