import { hasCode, TsaaganError, tolerate } from '../../base/errors.js';
import { type CssPoint, type Mapping, mapPoint } from '../../base/geometry.js';
import type { PointerSample, Receipt, Viewport } from '../../page/protocol/core.js';
import type { ClickOptions, InputDevice, PointerObserver } from '../ports.js';
import type { Frame } from '../session/frame.js';
import { type Actionable, type AimOptions, awaitActionable, requireInView } from '../targets/actionability.js';
import { mention } from '../targets/lines.js';
import { findByQuery } from '../targets/perception.js';
import { isOpaque, type Target, targetOf } from '../targets/targets.js';
import type { Act } from './act.js';
import type { StepResult } from './step.js';

const CHASE_MS = 3000;
/** How long input may take to reach the page. */
export const DELIVERY_MS = 2500;

const PLAIN_CLICK: ClickOptions = { button: 'left', count: 1, modifiers: [] };

/** Watches the pointer from the target's frame, and from the top one for when it lands outside that. */
class PageObserver implements PointerObserver {
  onTarget = false;
  private latest: PointerSample | null = null;
  private readonly counts = new Map<Frame, number>();

  constructor(
    private readonly act: Act,
    private readonly frame: Frame,
    readonly viewport: Viewport,
    private readonly mapping?: Mapping<'css', 'css'>,
  ) {}

  async sample(): Promise<PointerSample | null> {
    const frames = this.frame.host ? [this.act.tab.top, this.frame] : [this.frame];
    for (const frame of frames) {
      const { sample, onTarget } = await this.act.ask({ frame }, 'pointer', undefined);
      if (frame === this.frame) this.onTarget = onTarget;
      if (!sample || sample.count === this.counts.get(frame)) continue;
      this.counts.set(frame, sample.count);
      const point = frame.host && this.mapping ? mapPoint(this.mapping, sample) : sample;
      this.latest = { ...sample, ...point, count: [...this.counts.values()].reduce((sum, count) => sum + count) };
    }
    return this.latest;
  }

  clearPoints(): Promise<CssPoint[]> {
    return this.act.ask({ frame: this.act.tab.top }, 'clearPoints', undefined);
  }
}

export function pageObserver(act: Act, viewport: Viewport): PointerObserver {
  return new PageObserver(act, act.tab.top, viewport);
}

/** Places the pointer by a picture of the window, where no page will say where it is. */
export async function moveByPicture(act: Act, device: InputDevice, point: CssPoint): Promise<void> {
  const { toScreen, viewport } = await act.session.vision.measure(act);
  if (toScreen && device.moveToScreen) await device.moveToScreen(mapPoint(toScreen, point));
  else await device.moveTo(point, pageObserver(act, viewport));
}

/** A control that is out of sight may show once the pointer is on its row. */
async function reveal(act: Act, device: InputDevice, target: Target, error: unknown): Promise<void> {
  const row =
    hasCode(error, 'not_visible') && target.source === 'dom' && (await act.ask(target, 'rowAround', target.found.node));
  if (!row || row.node === target.found.node) throw error;
  act.deadline.note('pointing at its row, which may show it');
  await pointAt(act, device, targetOf(target.frame, row), { press: false }).catch(() => Promise.reject(error));
}

/** Brings the pointer onto the target. With real input, or anything that may have moved, the page must confirm it. */
export async function pointAt(act: Act, device: InputDevice, target: Target, options: AimOptions): Promise<Actionable> {
  const since = performance.now();
  let first: Actionable | undefined = await awaitActionable(act, target, options, since).catch(
    async (error: unknown) => {
      if (!options.press) throw error;
      await reveal(act, device, target, error);
      return awaitActionable(act, target, options, performance.now());
    },
  );
  const chase = act.deadline.within(CHASE_MS);
  const unseen = target.blind;
  const reached = await chase.poll(async () => {
    const seen = first ?? (await awaitActionable(act, target, options, since));
    first = undefined;
    const observer = new PageObserver(act, target.frame, seen.viewport, seen.mapping);
    // What was found in a picture of the window is aimed at by that picture. A drag needs the page's own measure.
    if (seen.onScreen && device.moveToScreen && !options.dragging) await device.moveToScreen(seen.onScreen);
    else if (target.source === 'dom' && (act.tab.scriptless || target.frame.surface === 'pdf'))
      await moveByPicture(act, device, seen.point);
    else await device.moveTo(seen.point, observer, { glideMs: act.pacing.glideMs, unseen });
    const unsure = act.session.driver.input.can.realPointer || seen.moving || target.frame.host || !options.press;
    if (unseen || !unsure) return seen;
    if (!observer.onTarget)
      await act.deadline.within(40).poll(async () => (await observer.sample()) && observer.onTarget);
    return observer.onTarget ? seen : undefined;
  });
  if (reached && options.press) await target.confirm(act);
  if (reached) return reached;
  throw new TsaaganError(
    'not_visible',
    `The pointer could not be brought onto the ${mention(target.found)}.`,
    'It may move or hide when hovered. Take a new `snapshot`.',
  );
}

function strayError(found: Target['found'] | undefined, strayedTo: string): TsaaganError {
  const meant = found ? `the ${mention(found)}` : 'the target';
  return new TsaaganError(
    'missed',
    `Input meant for ${meant} arrived at ${strayedTo}, and was held back from it.`,
    'The page changed at that moment. Take a new `snapshot`.',
  );
}

/** Waits until the page says who got the input. Gives nothing if the input itself ended the page or blocked it. */
export async function awaitReceipt(
  act: Act,
  place: { frame: Frame; document?: string; found?: Target['found'] },
  arrived: (receipt: Receipt) => boolean,
  { last = false } = {},
): Promise<Receipt | undefined> {
  const { host } = place.frame;
  const waiting = act.deadline.within(DELIVERY_MS).poll(async () => {
    const receipt = await act.ask(place, 'receipt', undefined, {
      prefetch: last ? act.prefetchEffects(place) : undefined,
    });
    const strayedTo =
      receipt.strayedTo ??
      (host && !arrived(receipt) ? (await act.ask(host, 'receipt', undefined)).strayedTo : undefined);
    if (strayedTo) throw strayError(place.found ?? act.input.target?.found, strayedTo);
    return arrived(receipt) && receipt;
  });
  const outcome = await act.unlessOvertaken(waiting.then((receipt) => ({ receipt })));
  if (!outcome) act.input.unconfirmed = async (later) => arrived(await later.ask(place, 'receipt', undefined));
  if (!outcome || outcome.receipt) return outcome?.receipt;
  throw new TsaaganError(
    'missed',
    'The input was sent, but the page never got it.',
    'Something outside the page, such as a browser menu or prompt, may be in the way. Look before repeating it.',
  );
}

async function clickOnce(
  act: Act,
  device: InputDevice,
  target: Target,
  options: ClickOptions & { last?: boolean },
): Promise<void> {
  const { point } = await pointAt(act, device, target, { press: true });
  act.tab.lastPress = isOpaque(target) ? { document: act.tab.top.document, point, name: target.found.name } : undefined;
  await act.unlessOvertaken(device.click(options));
  if (target.blind) return;
  const receipt = await awaitReceipt(act, target, ({ presses }) => presses >= options.count, options);
  if (
    receipt?.slipped === 'shifted' ||
    (receipt?.slipped &&
      (await act.unlessOvertaken(act.ask(target, 'observe', undefined)))?.effect.match(/none|subtle/))
  ) {
    throw new TsaaganError(
      'missed',
      `The ${mention(target.found)} moved away between the press and the release, so it got no click.`,
      'Click it again.',
    );
  }
}

/** The debugger's press follows its move unchecked. If the move shifted the page, the page got none of that click. */
async function wasHeldBack(act: Act, target: Target, error: unknown): Promise<boolean> {
  if (!hasCode(error, 'missed') || act.session.driver.input.can.realPointer) return false;
  const receipt = await act.unlessOvertaken(act.ask(target, 'receipt', undefined));
  return receipt?.heldBack === true && !receipt.pressed;
}

/** Scrolling to a row of a virtual list may draw it in another element, which the same search then finds. */
async function findAgain(act: Act, { asked, source, found }: Target): Promise<Target | undefined> {
  if (!asked || source !== 'dom') return undefined;
  const again = await findByQuery(act, { query: asked, want: 'any' }, { hurried: true });
  const isSame = (['role', 'name', 'row', 'context'] as const).every((key) => again.found[key] === found[key]);
  return isSame ? again : undefined;
}

/** Aims a second time if the page has had nothing of the first click, and the target is still to be had. */
export async function clickWith(
  act: Act,
  device: InputDevice,
  target: Target,
  options: ClickOptions & { last?: boolean } = PLAIN_CLICK,
): Promise<void> {
  await clickOnce(act, device, target, options).catch(async (error: unknown) => {
    if (!hasCode(error, 'stale_ref') && !(await wasHeldBack(act, target, error))) throw error;
    const ifReady = async (each?: Target): Promise<Target | undefined> =>
      each?.source === 'dom' && !('obstacle' in (await each.locate(act, { press: true }))) ? each : undefined;
    const gone = tolerate('stale_ref', 'not_found', 'ambiguous_target');
    const again = (await ifReady(target).catch(gone)) ?? (await findAgain(act, target).then(ifReady).catch(gone));
    if (!again) throw error;
    act.deadline.note('the target moved before the page had the press, so aiming again');
    // Another element may lead elsewhere, though it reads the same.
    if (again !== target) await act.input.permit({ input: 'click', target: again });
    await clickOnce(act, device, again, options);
  });
}

/** Puts the left button down on the target, and leaves it there. */
export async function pressOn(act: Act, device: InputDevice, target: Target): Promise<Actionable> {
  const aim = await pointAt(act, device, target, { press: true, dragging: !act.tab.scriptless });
  await device.buttonDown();
  if (!target.blind) await awaitReceipt(act, target, ({ pressed }) => pressed === true);
  return aim;
}

/** What a long press opens may well come up under the pointer, so its release is not guarded. */
export async function longPress(act: Act, target: Target, holdMs: number): Promise<StepResult> {
  const permit = await act.input.permit({ input: 'click', target });
  act.allowMore(holdMs);
  await permit.withDevice(async (device) => {
    await pressOn(act, device, target);
    await act.deadline.pause(Math.min(holdMs, act.deadline.remainingMs));
    act.deadline.check('the long press to end');
    await act.unlessOvertaken(device.buttonUp());
  });
  return { target };
}

export async function click(act: Act, target: Target, options: ClickOptions = PLAIN_CLICK): Promise<StepResult> {
  const permit = await act.input.permit({ input: 'click', target });
  await permit.withDevice((device) => clickWith(act, device, target, { ...options, last: true }));
  return { target };
}

export async function hover(act: Act, target: Target): Promise<StepResult> {
  const permit = await act.input.permit({ input: 'hover', target });
  await permit.withDevice(async (device) => {
    await requireInView(act, target);
    await act.ask(target, 'startObserving', { leaving: false, hovering: true });
    await pointAt(act, device, target, { press: false });
  });
  return { target };
}
