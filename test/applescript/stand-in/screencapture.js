// `screencapture -x -o -t png -l WINDOW FILE`: one window, whatever covers it, in device pixels.
import sharp from 'sharp';
import { MacState } from './state.js';
import { connection } from './x11/connection.js';

const Z_PIXMAP = 2;

const args = process.argv.slice(2);
if (args.length !== 7 || args.slice(0, 5).join(' ') !== '-x -o -t png -l') {
  throw new Error(`The stand-in has no screencapture ${args.join(' ')}`);
}
const window = Number(args[5]);

const { ask, root, display } = await connection();
const { width, height } = await ask('GetGeometry', window);
const { destX, destY } = await ask('TranslateCoordinates', window, root, 0, 0);

// X11 gives only the part that is on the screen.
const [left, top] = [Math.max(0, -destX), Math.max(0, -destY)];
const shown = {
  width: Math.min(width, display.screen[0].pixel_width - destX) - left,
  height: Math.min(height, display.screen[0].pixel_height - destY) - top,
};
const { data } = await ask('GetImage', Z_PIXMAP, window, left, top, shown.width, shown.height, 0xffffffff);
for (let offset = 0; offset < data.length; offset += 4) {
  const blue = data[offset];
  data[offset] = data[offset + 2];
  data[offset + 2] = blue;
  data[offset + 3] = 255;
}
// Without the grant it still succeeds, with the wallpaper.
if (new MacState().faults.screenRecording === false) data.fill(Buffer.from([40, 90, 160, 255]));

await sharp(data, { raw: { ...shown, channels: 4 } })
  .extend({ left, top, right: width - left - shown.width, bottom: height - top - shown.height })
  .png({ compressionLevel: 1 })
  .toFile(args[6]);
process.exit(0);
