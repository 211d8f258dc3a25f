import { TsaaganError } from '../../base/errors.js';
import { type CssPoint, mapPoint } from '../../base/geometry.js';
import { requireAnswering } from '../session/unresponsive.js';
import { awaitActionable, requireInView } from '../targets/actionability.js';
import type { Target } from '../targets/targets.js';
import type { Act } from './act.js';
import { awaitReceipt, pointAt } from './pointing.js';
import type { StepResult } from './step.js';

export type DropPlace = { target: Target } | { point: CssPoint } | { by: CssPoint };

export async function drag(act: Act, source: Target, to: DropPlace): Promise<StepResult> {
  const permit = await act.input.permit({ input: 'drag', target: source });
  if ('target' in to) await act.input.permit({ input: 'drag', target: to.target });
  await permit.withDevice(async (device) => {
    if ('target' in to) await requireInView(act, to.target);
    const start = await awaitActionable(act, source, { press: true }, performance.now());
    const destination = async (scroll: boolean): Promise<CssPoint | undefined> => {
      if ('point' in to) return to.point;
      if ('by' in to) return { x: start.point.x + to.by.x, y: start.point.y + to.by.y };
      const seen = await to.target.locate(act, { press: false, scroll });
      return 'obstacle' in seen ? undefined : seen.point;
    };
    const planned = await destination(false);
    // A page that takes no script can tell neither its size nor where the pointer is.
    const pictured = act.tab.scriptless ? await act.session.vision.measure(act) : undefined;
    const { width, height } = pictured?.area ?? start.viewport;
    if (planned && (planned.x < 0 || planned.y < 0 || planned.x >= width || planned.y >= height)) {
      throw new TsaaganError(
        'bad_usage',
        `The drag would end outside the viewport, which is ${width} by ${height}.`,
        'Give a point inside it.',
      );
    }
    // A press and a release on one element are a click to the page.
    const { box } = source.found;
    const stays = (end: CssPoint): boolean =>
      Math.abs(end.x - start.point.x) <= box.width / 2 && Math.abs(end.y - start.point.y) <= box.height / 2;
    if (planned && stays(planned)) await act.input.permit({ input: 'click', target: source });
    const { point: from } = await pointAt(act, device, source, { press: true, dragging: !pictured });
    await device.buttonDown();
    if (!source.blind) await awaitReceipt(act, source, ({ pressed }) => pressed === true);
    // A place that does not fit on the screen with the source is scrolled to once the drag is under way.
    if (!planned) await device.dragTo({ x: from.x + 12, y: from.y + (from.y > 20 ? -12 : 12) });
    const end = planned ?? (await destination(true));
    if (!end) {
      await device.dragTo(from);
      throw new TsaaganError(
        'missed',
        'The place to drop on could not be reached during the drag.',
        'Scroll until both ends show, then try again.',
      );
    }
    if (pictured?.toScreen && device.dragToScreen) await device.dragToScreen(mapPoint(pictured.toScreen, end));
    else await device.dragTo(end);
    requireAnswering(act.tab);
    await act.unlessOvertaken(device.buttonUp());
    if (!source.blind)
      act.input.unconfirmed = async (later) => (await later.ask(source, 'receipt', undefined)).presses > 0;
  });
  return { target: source };
}
