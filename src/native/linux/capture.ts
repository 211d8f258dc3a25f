import type { Deadline } from '../../base/deadline.js';
import { TsaaganError } from '../../base/errors.js';
import type { ScreenRect } from '../../base/geometry.js';
import type { XConnection } from './connection.js';

const Z_PIXMAP = 2;
const ALL_PLANES = 0xffffffff;

/** A PNG of `area`, which is relative to the window and must lie on the screen. */
export async function captureArea(
  x: XConnection,
  window: number,
  area: ScreenRect,
  deadline: Deadline,
): Promise<Buffer> {
  const { width, height } = area;
  const [{ default: sharp }, { data, depth }] = await Promise.all([
    import('sharp'),
    x.ask<{ depth: number; data: Buffer }>(deadline, (reply) =>
      x.client.GetImage(Z_PIXMAP, window, area.x, area.y, width, height, ALL_PLANES, reply),
    ),
  ]);
  if (depth !== 24 && depth !== 32) {
    throw new TsaaganError('unsupported', `Cannot capture a ${depth}-bit display.`, 'Run the X server at depth 24.');
  }
  const rgb = Buffer.allocUnsafe(width * height * 3);
  for (let from = 0, to = 0; to < rgb.length; from += 4, to += 3) {
    rgb[to] = data[from + 2] as number;
    rgb[to + 1] = data[from + 1] as number;
    rgb[to + 2] = data[from] as number;
  }
  return sharp(rgb, { raw: { width, height, channels: 3 } })
    .png({ compressionLevel: 1 })
    .toBuffer();
}
