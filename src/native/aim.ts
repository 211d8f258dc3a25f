import { TsaaganError } from '../base/errors.js';
import {
  type CssPoint,
  centreOf,
  distance,
  invert,
  type Mapping,
  mapPoint,
  type ScreenPoint,
  type ScreenRect,
} from '../base/geometry.js';
import type { PointerObserver } from '../engine/ports.js';
import type { PointerSample } from '../page/protocol/core.js';
import type { InputLease } from './input-lease.js';

export type ViewportMapping = Mapping<'css', 'screen'>;

/** The mapping that the page last confirmed. It holds until the window or the viewport changes shape. */
export interface AimMemory {
  layout?: string;
  mapping?: ViewportMapping;
  /** Whether it was confirmed at two points far apart, so that its scale is known too. */
  spansViewport?: boolean;
}

const AIM_MS = 15_000;
const MOST_SLACK = 8;
/** How long a move may take to show in the page before we try again. */
const SIGHTING_MS = 250;
/** A sample that is not where we expect is believed once it has stood this long, as it may be of an earlier move. */
const STANDING_MS = 30;
/** In screen units: far enough to tell two probes apart, near enough to stay on a small target. */
const SIDESTEP = 3;
const SHORTEST_SCALE_BASELINE = 30;

/** Finds where the viewport lies on the screen from pointer moves that the page saw. */
export class Aim {
  private lastCount: number | undefined;
  /** Stretches the waits, since a busy machine shows each move late. */
  private slack = 1;
  private lastSighting: { screen: ScreenPoint; css: CssPoint } | undefined;

  private constructor(
    private readonly lease: InputLease,
    private readonly observer: PointerObserver,
    private readonly memory: AimMemory,
    public mapping: ViewportMapping,
  ) {}

  static async begin(lease: InputLease, observer: PointerObserver, memory: AimMemory): Promise<Aim> {
    const { width, height, screenX, screenY, pixelRatio } = observer.viewport;
    const layout = JSON.stringify([lease.bounds, width, height, screenX, screenY, pixelRatio]);
    if (memory.layout !== layout) Object.assign(memory, { layout, mapping: undefined, spansViewport: false });
    return new Aim(lease, observer, memory, memory.mapping ?? (await guessMapping(lease, observer)));
  }

  /** Ends with the page's own word that the pointer is at `point`. */
  async at(point: CssPoint): Promise<void> {
    if (this.memory.mapping) {
      await this.moveOnto(point);
      if (await this.seenAt(point, SIGHTING_MS)) return;
    }
    this.lastCount = (await this.observer.sample())?.count;
    const { deadline } = this.lease;
    const patience = deadline.within(Math.min(AIM_MS, deadline.remainingMs * 0.6));
    for (let attempt = 0; !patience.expired; attempt++) {
      this.slack = Math.min(2 ** Math.max(0, attempt - 1), MOST_SLACK);
      // One agreeing sample could be a late one, of an earlier move. Two in a row, at two points, cannot.
      const beside = await this.probe(this.beside(point));
      if (beside === 'as expected' && (await this.probe(point)) === 'as expected') {
        this.memory.mapping = this.mapping;
        return;
      }
      if (beside === 'unseen' && (await this.probe(point)) === 'unseen') await this.findViewport(point);
    }
    throw pointerUnseen();
  }

  /** For a point that the page cannot see: confirms the mapping as close to it as the page can. */
  async near(point: CssPoint): Promise<void> {
    await this.measure();
    const [nearest] = await this.clearPointsFrom(point);
    await this.at(nearest);
  }

  /** Confirms the mapping for the whole viewport. */
  async measure(): Promise<void> {
    if (this.memory.mapping && this.memory.spansViewport) return;
    const [central] = await this.clearPointsFrom(this.centre);
    await this.at(central);
    await this.at((await this.clearPointsFrom(central)).at(-1) ?? central);
    this.memory.spansViewport = true;
  }

  /** Whether the page has seen the pointer at `point`, waiting up to `waitMs` for it. */
  async seenAt(point: CssPoint, waitMs: number): Promise<boolean> {
    const seen = await this.lease.deadline.within(waitMs).poll(async () => {
      const sample = await this.observer.sample();
      return sample && this.agrees(sample, point);
    });
    return seen === true;
  }

  private get centre(): CssPoint {
    return centreOf({ ...this.observer.viewport, x: 0, y: 0 });
  }

  private beside({ x, y }: CssPoint): CssPoint {
    return { x: x + ((x < this.centre.x ? 1 : -1) * SIDESTEP) / Math.min(this.mapping.scale, 1), y };
  }

  /** The pointer moves by whole screen units, and a page may round what it reports to whole CSS pixels. */
  private agrees(sample: CssPoint, point: CssPoint): boolean {
    const tolerance = Math.max(1, 1 / this.mapping.scale) + 0.25;
    return Math.abs(sample.x - point.x) <= tolerance && Math.abs(sample.y - point.y) <= tolerance;
  }

  private async clearPointsFrom(point: CssPoint): Promise<[CssPoint, ...CssPoint[]]> {
    const points = await this.observer.clearPoints();
    const [nearest, ...others] = points.toSorted((a, b) => distance(a, point) - distance(b, point));
    if (!nearest) throw pointerUnseen();
    return [nearest, ...others];
  }

  /** The pointer is off the page, or something is over it. Looks near the target first, to keep hover menus open. */
  private async findViewport(point: CssPoint): Promise<void> {
    await this.lease.uncover();
    const [[nearest], [central]] = await Promise.all([this.clearPointsFrom(point), this.clearPointsFrom(this.centre)]);
    const { x, y, width, height } = windowOf(this.lease, this.observer);
    // A side panel or docked developer tools may have pushed the page to any side of its window.
    const sides = [0.85, 0.15].map((share) =>
      mapPoint(invert(this.mapping), { x: x + width * share, y: y + height / 3 }),
    );
    for (const place of [nearest, central, ...sides]) {
      if ((await this.probe(place)) !== 'unseen') return;
    }
  }

  private async moveOnto(point: CssPoint): Promise<void> {
    const goal = mapPoint(this.mapping, point);
    // A move to where the pointer already is makes no event.
    if (distance(await this.lease.pointer(), goal) < 1) await this.lease.move({ x: goal.x + 1, y: goal.y });
    await this.lease.move(goal);
  }

  /** Moves to where `point` should be, and corrects the mapping if the page saw the pointer elsewhere. */
  private async probe(point: CssPoint): Promise<'as expected' | 'corrected' | 'unseen'> {
    await this.moveOnto(point);
    const sample = await this.awaitSample(point);
    if (!sample) return 'unseen';
    const sighting = { screen: await this.lease.pointer(), css: sample };
    const expected = this.agrees(sample, point);
    if (!expected) this.correct(sighting.screen, sample);
    this.lastSighting = sighting;
    return expected ? 'as expected' : 'corrected';
  }

  private async awaitSample(point: CssPoint): Promise<PointerSample | undefined> {
    let latest: PointerSample | undefined;
    let latestAt = 0;
    await this.lease.deadline.within(SIGHTING_MS * this.slack).poll(async () => {
      const askedAt = performance.now();
      const sample = await this.observer.sample();
      if (sample && sample.count !== this.lastCount) {
        this.lastCount = sample.count;
        latest = sample;
        latestAt = performance.now();
      }
      return latest && (this.agrees(latest, point) || askedAt - latestAt > STANDING_MS * this.slack);
    });
    return latest;
  }

  private correct(screen: ScreenPoint, css: CssPoint): void {
    const scale = this.observedScale(screen, css) ?? this.mapping.scale;
    this.mapping = { scale, origin: { x: screen.x - css.x * scale, y: screen.y - css.y * scale } };
    Object.assign(this.memory, { mapping: undefined, spansViewport: false });
  }

  /** The true scale is the pixel ratio over the display's own, a whole number. Two sightings tell which. */
  private observedScale(screen: ScreenPoint, css: CssPoint): number | undefined {
    const earlier = this.lastSighting;
    if (!earlier || distance(earlier.screen, screen) < SHORTEST_SCALE_BASELINE) return undefined;
    const observed = distance(earlier.screen, screen) / distance(earlier.css, css);
    const scales = [1, 2, 3].map((displayScale) => this.observer.viewport.pixelRatio / displayScale);
    return scales.find((scale) => Math.abs(observed / scale - 1) < 0.1);
  }
}

function windowOf(lease: InputLease, { viewport }: PointerObserver): ScreenRect {
  const { screenX, screenY, outerWidth, outerHeight } = viewport;
  return lease.bounds ?? { x: screenX, y: screenY, width: outerWidth, height: outerHeight };
}

/** Only a place to start: the viewport at the bottom of its window, centred unless a side panel takes up room. */
async function guessMapping(lease: InputLease, observer: PointerObserver): Promise<ViewportMapping> {
  const { viewport } = observer;
  const scale = await lease.focusManager.desktop.guessScale(viewport.pixelRatio, lease.deadline);
  const frame = windowOf(lease, observer);
  const spareWidth = frame.width - viewport.width * scale;
  const border = spareWidth < 100 ? Math.max(0, spareWidth / 2) : 0;
  return { scale, origin: { x: frame.x + border, y: frame.y + frame.height - border - viewport.height * scale } };
}

function pointerUnseen(): TsaaganError {
  return new TsaaganError(
    'covered',
    'The page does not see the pointer over the target, so nothing was pressed.',
    'A menu or a prompt of the browser may be open, or the window may be partly off the screen. Try `press Escape`, or move the window.',
  );
}
