import { TsaaganError } from '../base/errors.js';
import { contains, mapPoint } from '../base/geometry.js';
import { pointAt } from '../engine/actions/pointing.js';
import type { Vision } from '../engine/targets/vision.js';
import { boundsOf } from './bitmap.js';
import { photograph, toImage } from './camera.js';

export const drag: Vision['drag'] = async (act, device, source, end) => {
  const photo = await photograph(act.tab, act.deadline);
  const goal = mapPoint(toImage(photo), end);
  if (!photo.toScreen || !device.dragToScreen) throw new Error('A page that takes no script needs OS input.');
  if (!contains(boundsOf(photo.bitmap), goal))
    throw new TsaaganError(
      'bad_usage',
      'The drag would end outside the page.',
      'Give a point of the latest `screenshot`.',
    );
  await pointAt(act, device, source, { press: true });
  await device.buttonDown();
  await device.dragToScreen(mapPoint(photo.toScreen, goal));
  await act.unlessOvertaken(device.buttonUp());
};
