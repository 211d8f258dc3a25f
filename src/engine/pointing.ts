import { TsaaganError } from '../base/errors.js';
import { type CssPoint, compose, type Mapping, mapPoint } from '../base/geometry.js';
import type { Aim, PointerSample, Receipt, Viewport } from '../page/protocol.js';
import type { Act } from './act.js';
import type { Frame } from './frame.js';
import { mention } from './lines.js';
import type { ClickOptions, Hands, PointerWitness } from './ports.js';
import { listed } from './refs.js';
import type { Target } from './targets.js';

/** How long an obstacle is given to go away: one that is on its way out, and one that looks set to stay. */
const PASSING_MS = 600;
const STAYING_MS = 60;
/** After this long, a target that never comes to rest is hit on the move. */
const STILLNESS_MS = 1200;
const CHASE_MS = 3000;
/** How long input may take to reach the page. */
export const DELIVERY_MS = 2500;

export const PLAIN_CLICK: ClickOptions = { button: 'left', count: 1, modifiers: [] };

interface Sighting {
  /** In the top viewport. */
  point: CssPoint;
  viewport: Viewport;
  moving: boolean;
  /** From the target's frame to the top one. */
  mapping: Mapping<'css', 'css'>;
}

type Obstacle = Extract<Aim, { ready: false }> & { frame: Frame };

function refusal(target: Target, { obstacle, cover, frame }: Obstacle): TsaaganError {
  const subject = `The ${mention(target.found)}`;
  if (obstacle === 'disabled')
    return new TsaaganError(
      'disabled',
      `${subject} is disabled.`,
      'Do what enables it first, such as filling in the form.',
    );
  if (!cover)
    return new TsaaganError(
      'not_visible',
      `${subject} is hidden, or cannot be scrolled into view.`,
      'Open or hover over what holds it, then try again.',
    );
  return new TsaaganError(
    'covered',
    `${subject} is covered by ${mention(cover)}.`,
    'Close or answer what covers it, then try again.',
    {
      cover: listed(frame.tab.session.refs.mint(frame, cover), cover),
    },
  );
}

/** Scrolls the target in and hit-tests it, in its own frame and in each around it. */
async function sight(
  act: Act,
  target: Target,
  options: { press: boolean; scroll?: boolean },
): Promise<Sighting | Obstacle> {
  const aim = await act.ask(target, 'aim', {
    node: target.found.node,
    meaning: { role: target.found.role, name: target.found.name, row: target.found.row },
    point: target.point,
    offset: target.offset,
    ...options,
  });
  if (!aim.ready) return { ...aim, frame: target.frame };
  let { viewport } = aim;
  let mapping: Mapping<'css', 'css'> = { origin: { x: 0, y: 0 }, scale: 1 };
  for (let { host } = target.frame; host; { host } = host.frame) {
    const placed = await act.ask(host, 'placeFrame', {
      node: host.node,
      point: mapPoint(mapping, aim.point),
      reveal: options.scroll !== false,
    });
    if (placed.cover)
      return { ready: false, obstacle: 'covered', cover: placed.cover, passing: true, frame: host.frame };
    mapping = compose(mapping, placed.mapping);
    viewport = placed.viewport;
  }
  return { point: mapPoint(mapping, aim.point), viewport, moving: aim.moving, mapping };
}

async function sightClear(
  act: Act,
  target: Target,
  options: { press: boolean; scroll?: boolean },
  since: number,
): Promise<Sighting> {
  return act.deadline.until(`the ${mention(target.found)} to be ready`, async () => {
    const seen = await sight(act, target, options);
    const waitedMs = performance.now() - since;
    if (!('obstacle' in seen)) return seen.moving && waitedMs < STILLNESS_MS ? undefined : seen;
    const patience = seen.passing ? (seen.obstacle === 'not_visible' ? STILLNESS_MS : PASSING_MS) : STAYING_MS;
    if (waitedMs < patience) return undefined;
    throw refusal(target, seen);
  });
}

/** What is set by script must still be something that a person could reach. */
export async function requireReachable(act: Act, target: Target): Promise<void> {
  await sightClear(act, target, { press: true }, performance.now());
}

export async function requireInView(act: Act, target: Target): Promise<void> {
  await sightClear(act, target, { press: false }, performance.now());
}

/** Watches the pointer from the target's frame, and from the top one for when it lands outside that. */
class Witness implements PointerWitness {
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

export function pageWitness(act: Act, viewport: Viewport): PointerWitness {
  return new Witness(act, act.tab.top, viewport);
}

/** A frame that the channel cannot enter tells nobody about the pointer or the press. */
export function isBlind(target: Target): boolean {
  const { drawn, found, frame } = target;
  return drawn?.blind ?? (frame.surface === 'pdf' || (found.role === 'iframe' && !frame.tab.channel.observant));
}

/** Brings the pointer onto the target. With real input, or anything that may have moved, the page must confirm it. */
export async function pointAt(
  act: Act,
  hands: Hands,
  target: Target,
  options: { press: boolean; dragging?: boolean },
): Promise<Sighting> {
  const since = performance.now();
  const chase = act.deadline.within(CHASE_MS);
  const unseen = isBlind(target);
  const { drawn } = target;
  act.unobserved ||= unseen || drawn !== undefined || target.found.role === 'canvas';
  const sighting = await chase.poll(async () => {
    const seen = await sightClear(act, target, options, since);
    const witness = new Witness(act, target.frame, seen.viewport, seen.mapping);
    // What was found in a picture of the window is aimed at by that picture. A drag needs the page's own measure.
    if (drawn?.onScreen && hands.moveToScreen && !options.dragging) await hands.moveToScreen(drawn.onScreen);
    else if (!drawn && (act.tab.scriptless || target.frame.surface === 'pdf'))
      await act.session.sight.moveTo(act, hands, seen.point);
    else await hands.moveTo(seen.point, witness, { glideMs: act.pacing.glideMs, unseen });
    const unsure = act.session.driver.input.kind === 'os' || seen.moving || target.frame.host || !options.press;
    if (unseen || !unsure) return seen;
    if (!witness.onTarget) await act.deadline.within(40).poll(async () => (await witness.sample()) && witness.onTarget);
    return witness.onTarget ? seen : undefined;
  });
  if (sighting && options.press) await drawn?.confirm(act);
  if (sighting) return sighting;
  throw new TsaaganError(
    'not_visible',
    `The pointer could not be brought onto the ${mention(target.found)}.`,
    'It may move or hide when hovered. Take a new `snapshot`.',
  );
}

export function strayError(target: Target | undefined, strayedTo: string): TsaaganError {
  const meant = target ? `the ${mention(target.found)}` : 'the target';
  return new TsaaganError(
    'missed',
    `Input meant for ${meant} arrived at ${strayedTo}, and was held back from it.`,
    'The page changed at that moment. Take a new `snapshot`.',
  );
}

/** Waits until the page says who got the input. Gives nothing if the input itself ended the page or blocked it. */
export async function awaitReceipt(
  act: Act,
  place: { frame: Frame; document?: string },
  arrived: (receipt: Receipt) => boolean,
): Promise<Receipt | undefined> {
  const { host } = place.frame;
  const waiting = act.deadline.within(DELIVERY_MS).poll(async () => {
    const receipt = await act.ask(place, 'receipt', undefined);
    const strayedTo =
      receipt.strayedTo ??
      (host && !arrived(receipt) ? (await act.ask(host, 'receipt', undefined)).strayedTo : undefined);
    if (strayedTo) throw strayError(act.target, strayedTo);
    return arrived(receipt) && receipt;
  });
  const outcome = await act.unlessOvertaken(waiting.then((receipt) => ({ receipt })));
  if (!outcome || outcome.receipt) return outcome?.receipt;
  throw new TsaaganError(
    'missed',
    'The input was sent, but the page never got it.',
    'Something outside the page, such as a browser menu or prompt, may be in the way. Look before repeating it.',
  );
}

export async function clickWith(
  act: Act,
  hands: Hands,
  target: Target,
  options: ClickOptions = PLAIN_CLICK,
): Promise<void> {
  const { point } = await pointAt(act, hands, target, { press: true });
  await act.markStart();
  act.tab.lastPress = act.unobserved ? { document: act.tab.top.document, point, name: target.found.name } : undefined;
  await act.unlessOvertaken(hands.click(options));
  if (isBlind(target)) return;
  const receipt = await awaitReceipt(act, target, ({ presses }) => presses >= options.count);
  if (
    receipt?.slipped &&
    (await act.unlessOvertaken(act.ask(target, 'observe', undefined)))?.effect.match(/none|subtle/)
  ) {
    throw new TsaaganError(
      'missed',
      `The ${mention(target.found)} moved away between the press and the release.`,
      'Try again.',
    );
  }
}

export async function click(act: Act, target: Target, options: ClickOptions = PLAIN_CLICK): Promise<void> {
  await act.approve({ input: 'click', target });
  await act.withHands((hands) => clickWith(act, hands, target, options));
}

export async function hover(act: Act, target: Target): Promise<void> {
  act.target = target;
  await act.withHands(async (hands) => {
    await requireInView(act, target);
    act.unobserved ||= target.drawn !== undefined;
    await act.markStart();
    await act.ask(target, 'openWindow', { leaving: false, hovering: true });
    await pointAt(act, hands, target, { press: false });
    act.sent = true;
  });
}

export type DropPlace = { target: Target } | { point: CssPoint } | { by: CssPoint };

export async function drag(act: Act, source: Target, to: DropPlace): Promise<void> {
  await act.approve({ input: 'drag', target: source });
  if ('target' in to) await act.approve({ input: 'drag', target: to.target });
  await act.withHands(async (hands) => {
    if ('target' in to) await requireInView(act, to.target);
    const start = await sightClear(act, source, { press: true }, performance.now());
    const destination = async (scroll: boolean): Promise<CssPoint | undefined> => {
      if ('point' in to) return to.point;
      if ('by' in to) return { x: start.point.x + to.by.x, y: start.point.y + to.by.y };
      const seen = await sight(act, to.target, { press: false, scroll });
      return 'obstacle' in seen ? undefined : seen.point;
    };
    const planned = await destination(false);
    const { width, height } = start.viewport;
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
    if (planned && stays(planned)) await act.approve({ input: 'click', target: source });
    const { point: from } = await pointAt(act, hands, source, { press: true, dragging: true });
    await act.markStart();
    await hands.buttonDown();
    if (!isBlind(source)) await awaitReceipt(act, source, ({ pressed }) => pressed === true);
    // A place that does not fit on the screen with the source is scrolled to once the drag is under way.
    if (!planned) await hands.dragTo({ x: from.x + 12, y: from.y + (from.y > 20 ? -12 : 12) });
    const end = planned ?? (await destination(true));
    if (!end) {
      await hands.dragTo(from);
      throw new TsaaganError(
        'missed',
        'The place to drop on could not be reached during the drag.',
        'Scroll until both ends show, then try again.',
      );
    }
    await hands.dragTo(end);
    await act.unlessOvertaken(hands.buttonUp());
  });
}
