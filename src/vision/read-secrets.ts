// The secrets that only OCR can find: in a canvas, a PDF or a frame that cannot be read.
import { REDACTED } from '../base/elision.js';
import { type CssRect, inflate, mapRect } from '../base/geometry.js';
import type { SecretFinder } from '../engine/secrets.js';
import type { VisionContext } from '../engine/targets/vision.js';
import { fill } from './bitmap.js';
import { BLANKED, toImage } from './capture.js';
import { readerFor, type TextLine, type Word } from './reader.js';
import { type Picture, readScene } from './scene.js';
import { inRows } from './search.js';

/** In CSS pixels, for the strokes that reach beyond a word's box. */
const RIM = 3;

function secretWordsIn(lines: TextLine[], secrets: SecretFinder): Set<Word> {
  const words = inRows(lines).flatMap((row) => row.flatMap((line) => line.words));
  const indexes = secrets.findInReading(words.map(({ text }) => text));
  return new Set(words.filter((_, index) => indexes.has(index)));
}

export function maskReadSecrets(lines: TextLine[], secrets: SecretFinder): TextLine[] {
  const secret = secretWordsIn(lines, secrets);
  return lines.map((line) => {
    if (!line.words.some((word) => secret.has(word))) return line;
    const words = line.words.map((word) => (secret.has(word) ? { ...word, text: REDACTED } : word));
    return { ...line, words, reread: async () => words };
  });
}

/** For a picture that is to be saved. Those that are only compared must stay as they were taken. */
export async function blankReadSecrets(
  { tab, lang, deadline }: VisionContext,
  picture: Picture,
  areas: CssRect[],
): Promise<void> {
  if (areas.length === 0 || !tab.session.secrets.knowsAny()) return;
  const inImage = areas.map((area) => mapRect(toImage(picture), area));
  const { lines } = await readScene(picture, inImage, readerFor(lang), deadline);
  for (const { box } of secretWordsIn(lines, tab.session.secrets))
    fill(picture.bitmap, inflate(box, RIM * picture.scale), BLANKED);
}
