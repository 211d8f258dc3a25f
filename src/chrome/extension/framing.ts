// Native messaging's framing, which the host's socket uses too: a 32-bit length, then that many bytes of UTF-8.
// The length is in the machine's byte order, and Chrome runs only on little-endian ones.
const HEADER_BYTES = 4;

export function toFrame(text: string): Buffer {
  const length = Buffer.byteLength(text);
  const frame = Buffer.allocUnsafe(HEADER_BYTES + length);
  frame.writeUInt32LE(length);
  frame.write(text, HEADER_BYTES);
  return frame;
}

/** A listener for a stream's `data`, which calls `onText` once for each whole frame. */
export function frameReader(onText: (text: string) => void): (chunk: Buffer) => void {
  let chunks: Buffer[] = [];
  let buffered = 0;
  let needed = HEADER_BYTES;
  return (chunk) => {
    chunks.push(chunk);
    buffered += chunk.length;
    if (buffered < needed) return;
    let bytes = Buffer.concat(chunks);
    for (;;) {
      needed = HEADER_BYTES + (bytes.length < HEADER_BYTES ? 0 : bytes.readUInt32LE());
      if (bytes.length < needed) break;
      onText(bytes.toString('utf8', HEADER_BYTES, needed));
      bytes = bytes.subarray(needed);
    }
    chunks = [bytes];
    buffered = bytes.length;
  };
}
