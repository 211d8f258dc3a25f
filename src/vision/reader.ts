import { hash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { Deadline } from '../base/deadline.js';
import { TsaaganError } from '../base/errors.js';
import type { ImageRect } from '../base/geometry.js';
import type { Bitmap } from './bitmap.js';
import { findLanguages } from './languages.js';
import { normalise, type Presentation, type Strip } from './normalise.js';
import { type RecognisedWord, Recogniser } from './recogniser.js';

export interface Word {
  text: string;
  box: ImageRect;
  confidence: number;
}

export interface TextLine {
  box: ImageRect;
  words: Word[];
  /** Reads the same pixels afresh. `attempt` is 1 or 2. */
  reread(attempt: 1 | 2, deadline: Deadline): Promise<Word[]>;
}

/** The first is the quickest. The others are for second opinions. */
const PRESENTATIONS = [
  { inkHeight: 20, stretch: 0.8 },
  { inkHeight: 28, stretch: 1 },
  { inkHeight: 24, stretch: 1.25 },
] as const satisfies Presentation[];

const MOST_LINES = 2000;
/** In its own heights. Anything longer is a pattern, and would hold up a worker. */
const LONGEST_LINE = 300;

/** Reads lines of text, and remembers each by its pixels, so that one which only moved is not read again. */
export class Reader {
  private readonly known = new LRUCache<string, RecognisedWord[]>({ max: 10_000 });

  constructor(readonly recogniser: Recogniser) {}

  async read(bitmap: Bitmap, boxes: ImageRect[], deadline: Deadline): Promise<TextLine[]> {
    if (boxes.length > MOST_LINES) {
      throw new TsaaganError(
        'too_large',
        `The screen has ${boxes.length} regions that may be text, over the limit of ${MOST_LINES}.`,
        'Zoom in, or take a `screenshot` and use `click_xy`.',
      );
    }
    // Twins on one screen, such as the "Edit" of each row, are read once.
    const underWay = new Map<string, Promise<RecognisedWord[]>>();
    const lines = boxes.flatMap((box) => {
      const strip = box.width <= box.height * LONGEST_LINE && normalise(bitmap, box);
      if (!strip) return [];
      const key = `${strip.width} ${hash('sha1', strip.data)}`;
      const placed = (words: RecognisedWord[]): Word[] =>
        words.map(({ text, left, width, confidence }) => ({
          text,
          confidence,
          box: { ...box, x: box.x + left, width },
        }));
      const reread: TextLine['reread'] = (attempt, until) => this.recognise(strip, key, attempt, until).then(placed);
      const first = underWay.get(key) ?? this.recognise(strip, key, 0, deadline);
      underWay.set(key, first);
      return first.then((words): TextLine => ({ box, words: placed(words), reread }));
    });
    return deadline.race(Promise.all(lines), 'text to be read from the screen');
  }

  private async recognise(
    strip: Strip,
    key: string,
    attempt: 0 | 1 | 2,
    deadline: Deadline,
  ): Promise<RecognisedWord[]> {
    const words =
      this.known.get(`${attempt} ${key}`) ?? (await this.recogniser.recognise(strip, PRESENTATIONS[attempt], deadline));
    this.known.set(`${attempt} ${key}`, words);
    return words;
  }
}

const readers = new Map<string, Reader>();

/** The reader that all sessions share for `lang`. */
export function readerFor(lang = 'eng'): Reader {
  const languages = findLanguages(lang);
  const key = JSON.stringify(languages);
  const reader = readers.get(key) ?? new Reader(new Recogniser(languages));
  readers.set(key, reader);
  return reader;
}
