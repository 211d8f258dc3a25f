import type { Piece } from './protocol.js';

/** Chrome drops a host that sends over 1 MB at once. As JSON, one UTF-16 unit takes at most six bytes. */
const PIECE_LENGTH = 160_000;

const isHighSurrogate = (unit: number): boolean => unit >= 0xd800 && unit <= 0xdbff;

export function toPieces(client: number, text: string, length: number = PIECE_LENGTH): Piece[] {
  const pieces: Piece[] = [];
  let start = 0;
  do {
    const end = start + length + (isHighSurrogate(text.charCodeAt(start + length - 1)) ? 1 : 0);
    pieces.push({ client, text: text.slice(start, end), last: end >= text.length });
    start = end;
  } while (start < text.length);
  return pieces;
}

/** Takes pieces in order, and gives the whole message with its last. One message's pieces are never mixed with another's. */
export function pieceJoiner(): (piece: Piece) => string | undefined {
  let parts: string[] = [];
  return ({ text, last }) => {
    parts.push(text);
    if (!last) return undefined;
    const whole = parts.join('');
    parts = [];
    return whole;
  };
}
