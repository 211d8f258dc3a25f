import fc from 'fast-check';
import { expect, test } from 'vitest';
import { frameReader, toFrame } from '../../src/chrome/extension/framing.js';
import { pieceJoiner, toPieces } from '../../src/chrome/extension/pieces.js';

const settings = { seed: 20270102, numRuns: 300 };
const messages = fc.array(fc.string({ unit: 'binary' }));

test('frames come out whole and in order, wherever the stream is cut', () => {
  fc.assert(
    fc.property(messages, fc.infiniteStream(fc.integer({ min: 1, max: 40 })), (texts, sizes) => {
      const read = [];
      const feed = frameReader((text) => read.push(text));
      let bytes = Buffer.concat(texts.map(toFrame));
      while (bytes.length > 0) {
        const size = sizes.next().value;
        feed(bytes.subarray(0, size));
        bytes = bytes.subarray(size);
      }
      expect(read).toEqual(texts);
    }),
    settings,
  );
});

test('pieces join into their messages, and none splits a character', () => {
  fc.assert(
    fc.property(messages, fc.integer({ min: 1, max: 9 }), (texts, length) => {
      const pieces = texts.flatMap((text) => toPieces(1, text, length));
      expect(pieces.map(pieceJoiner()).filter((text) => text !== undefined)).toEqual(texts);
      expect(pieces.filter(({ text }) => !text.isWellFormed())).toEqual([]);
    }),
    settings,
  );
});

test("no piece passes Chrome's limit, even of the characters that grow most in JSON", () => {
  const sizes = toPieces(1, '\u0001'.repeat(1_000_000)).map((piece) => Buffer.byteLength(JSON.stringify(piece)));
  expect(Math.max(...sizes)).toBeLessThan(1024 * 1024);
});
