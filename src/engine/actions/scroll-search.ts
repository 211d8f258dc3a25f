import type { Deadline } from '../../base/deadline.js';
import { centreOf } from '../../base/geometry.js';
import type { NodeId } from '../../page/protocol/core.js';
import type { Pane, PaneState } from '../../page/protocol/pointer.js';
import type { Frame } from '../session/frame.js';
import type { Act } from './act.js';
import type { Permit } from './gate.js';
import { pageObserver } from './pointing.js';
import { turnWheel } from './scrolling.js';

/** How long a pane may take to draw after a step, to begin fetching at its end, and to finish that. */
const DRAWING_MS = 300;
const ENDING_MS = 900;
const LOADING_MS = 8000;
/** Pages overlap, so that no line is passed over or cut in two on both. */
const WHEEL_SHARE = 0.7;
const MOST_PICTURED_PAGES = 60;
const PICTURED_PAGE_MS = 3000;

/** Looks at what is drawn now. The search ends with the first thing that it gives. */
type Look<T> = () => Promise<T | undefined>;

export interface SearchResult<T> {
  found?: T;
  /** The time ran out before the end. */
  unfinished?: boolean;
}

class PaneSearch<T> {
  /** It returns to its active row unless the person has turned the wheel. */
  private snapsBack = false;

  constructor(
    private readonly act: Act,
    private readonly permit: Permit,
    private readonly place: { frame: Frame },
    private readonly pane: Pane,
    private readonly look: Look<T>,
    private readonly time: Deadline,
  ) {}

  /** From where it stands to its end, and then what lies before that. A pane without a match is put back. */
  async run(): Promise<T | undefined> {
    if (this.pane.takesWheel) return this.bothWaysByWheel();
    const { y: start } = await this.state();
    const below = await this.downTo(Number.POSITIVE_INFINITY);
    if (below !== undefined || this.time.expired) return below;
    if (this.snapsBack) return this.bothWaysByWheel();
    const above = start === 0 ? undefined : await this.fromTopTo(start);
    if (above === undefined && !this.time.expired) await this.jumpTo(start);
    return above;
  }

  private state(): Promise<PaneState> {
    return this.act.ask(this.place, 'paneState', this.pane.node);
  }

  private async jumpTo(y: number): Promise<PaneState> {
    const before = await this.state();
    await this.permit.byScript(this.place, 'scrollPosition', { node: this.pane.node, by: { x: 0, y: y - before.y } });
    return before;
  }

  /** Whether it drew something new within `ms`, or within the time that it says it is loading. */
  private async redraws(before: PaneState, ms: number): Promise<boolean> {
    const usual = this.time.within(ms);
    const startedAt = performance.now();
    let changed = false;
    await this.time.within(LOADING_MS).poll(async () => {
      const { content, loading } = await this.state();
      const requests = this.act.input.baseline?.requests ?? [];
      const fetching = requests.some((request) => !request.endedAt && request.startedAt > startedAt - DRAWING_MS);
      changed = content !== before.content;
      return !(loading || fetching) && (changed || usual.expired);
    });
    return changed;
  }

  private async fromTopTo(limit: number): Promise<T | undefined> {
    await this.redraws(await this.jumpTo(0), DRAWING_MS);
    return (await this.look()) ?? this.downTo(limit);
  }

  private async downTo(limit: number): Promise<T | undefined> {
    let { y } = await this.state();
    while (y < limit && !this.time.expired) {
      const stepped = await this.permit.byScript(this.place, 'scrollPastDrawn', this.pane.node);
      if (!stepped) return undefined;
      this.snapsBack = stepped.y <= y && stepped.y < stepped.maxY - 1;
      if (this.snapsBack) return undefined;
      const atEnd = stepped.y >= stepped.maxY - 1;
      const changed = await this.redraws(stepped, atEnd ? ENDING_MS : DRAWING_MS);
      const found = await this.look();
      if (found !== undefined || (atEnd && !changed)) return found;
      // A clock changes the content too, but does not make it longer.
      if (stepped.y === y && (await this.state()).maxY <= stepped.maxY) return undefined;
      ({ y } = stepped);
    }
    return undefined;
  }

  private async bothWaysByWheel(): Promise<T | undefined> {
    return (await this.byWheel(1)) ?? (await this.byWheel(-1));
  }

  private async byWheel(sign: 1 | -1): Promise<T | undefined> {
    const { point, page, viewport } = await this.act.ask(this.place, 'scroller', {
      node: this.pane.node,
      horizontal: false,
    });
    if (!point || this.place.frame.host) return undefined;
    return this.permit.withDevice(async (device) => {
      await device.moveTo(point, pageObserver(this.act, viewport));
      while (!this.time.expired) {
        const before = await this.state();
        await device.wheel(0, sign * page * WHEEL_SHARE);
        if (!(await this.redraws(before, DRAWING_MS * 2)) && (await this.state()).y === before.y) return undefined;
        const found = await this.look();
        if (found !== undefined) return found;
      }
      return undefined;
    });
  }
}

/**
 * Scrolls through a virtual, endless or wheel-driven list, and calls `look` each time that it has drawn more. The
 * list is the one in or around `node`, or else each in the frame. The caller has looked at what is drawn at first.
 */
export async function searchByScrolling<T>(
  act: Act,
  { frame, node }: { frame: Frame; node?: NodeId },
  look: Look<T>,
): Promise<SearchResult<T>> {
  const time = act.deadline.within(act.deadline.remainingMs * 0.85);
  for (const pane of await act.ask({ frame }, 'searchablePanes', { node })) {
    const permit = await act.input.permit({ input: 'scroll' });
    act.deadline.note(`searching a pane by ${pane.takesWheel ? 'the wheel' : 'scrolling'}`);
    const found = await new PaneSearch(act, permit, { frame }, pane, look, time).run();
    if (found !== undefined) return { found };
    if (time.expired) return { unfinished: true };
  }
  return {};
}

/** As `searchByScrolling`, down through the largest PDF or unreachable frame in view. */
export async function searchOpaquePane<T>(act: Act, look: Look<T>): Promise<T | undefined> {
  const pane = await act.session.vision.largestPane(act);
  for (let page = 0; pane && page < MOST_PICTURED_PAGES; page++) {
    act.allowMore(PICTURED_PAGE_MS);
    const by = { x: 0, y: pane.area.height * WHEEL_SHARE };
    if (!(await pane.movesBy(() => turnWheel(act, centreOf(pane.area), by)))) break;
    const found = await look();
    if (found !== undefined) return found;
  }
  return undefined;
}
