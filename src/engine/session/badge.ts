import { randomUUID } from 'node:crypto';
import { Deadline } from '../../base/deadline.js';
import { type CssPoint, type CssRect, contains, inflate, intersection } from '../../base/geometry.js';
import { BADGE_PUSH } from '../../base/push.js';
import type { BadgeEvent, BadgeReport, BadgeView } from '../../page/protocol/badge.js';
import type { PageReply, PageRequest } from '../../page/protocol/core.js';
import { TOP_FRAME } from '../ports.js';
import type { Frame } from './frame.js';
import type { Session } from './session.js';
import type { Tab } from './tab.js';

/** A view lasts this long in the page, and is sent again well before. */
const LEASE_MS = 5000;
const RENEW_MS = 2000;
/** A page that cannot push tells of a press only when it is asked. */
const ASKING_MS = 1000;
const TICK_MS = 50;
/** A page that cannot push is asked for this long after the person has touched the mouse. */
const ATTENTIVE_MS = 10_000;
const SYNC_MS = 3000;
const PAINT_MS = 250;

export interface Notice extends Pick<BadgeView, 'title' | 'detail' | 'button' | 'releases'> {
  tone?: BadgeView['tone'];
  onPress?(): void;
  /** As `performance.now()` counts. Without it, it shows until it is taken down. */
  until?: number;
}

interface Shown {
  id: string | undefined;
  sentAt: number;
  until: number;
  /** Where it was last seen, which is where it comes back after a picture. */
  box?: CssRect;
}

declare module './tab.js' {
  interface TabState {
    /** How many are being taken that the badge must stay out of. */
    pictures?: number;
  }
}

/**
 * What a session shows the person in its tab. The view rides on the calls that go to the page anyway, and has a call
 * of its own only when there are none.
 */
export class Badge {
  /** A verb that acts is running. */
  acting = false;
  /** Gets each Escape that a page of the session saw, Tsaagan's own too. */
  onEscape?: (at: number, doubtMs: number) => void;
  private notices: { id: string; notice: Notice }[] = [];
  /** A page that cannot push may tell of a press on Stop only after the badge has gone. */
  private lastActing?: { id: string; notice: Notice };
  private readonly shown = new Map<Tab, Shown>();
  /** How many calls are on their way. A page that has yet to answer one gets none of the badge's own. */
  private calls = 0;
  private attentiveUntil = 0;
  private timer?: ReturnType<typeof setInterval>;

  constructor(private readonly session: Session) {}

  /** The notice that the person sees: a stop before all others, and otherwise the latest. */
  private get top(): { id: string; notice: Notice } | undefined {
    const live = this.notices.filter(({ notice }) => (notice.until ?? Number.POSITIVE_INFINITY) > performance.now());
    return live.findLast(({ notice }) => notice.tone === 'stopped') ?? live.at(-1);
  }

  get showing(): Notice | undefined {
    return this.top?.notice;
  }

  /** Whether the person has been asked to work in the tab. */
  get invitesPerson(): boolean {
    return this.notices.some(({ notice }) => (notice.tone ?? 'notice') === 'notice');
  }

  private get hasWindow(): boolean {
    const { browser, driver } = this.session;
    return !(browser.options.headless ?? driver.describe().headless);
  }

  /** Shows the notice, as it is from moment to moment, until the returned function is called. */
  show(notice: Notice): () => void {
    if (!this.hasWindow) return () => undefined;
    const entry = notice === this.lastActing?.notice ? this.lastActing : { id: randomUUID(), notice };
    this.notices.push(entry);
    if (notice.tone === 'acting') this.lastActing = entry;
    this.timer ??= setInterval(() => this.tick(), TICK_MS).unref();
    return () => {
      this.notices = this.notices.filter((other) => other !== entry);
    };
  }

  /** The person has touched the mouse, and may be on their way to the button. */
  expectPress(): void {
    this.attentiveUntil = performance.now() + ATTENTIVE_MS;
  }

  /** Sends a request to a frame with the view added, and takes the person's answers out of the reply. */
  async carry(frame: Frame, send: (badge: BadgeView | null) => Promise<PageReply>): Promise<PageReply> {
    const { tab } = frame;
    const view = this.viewFor(tab);
    const sentAt = performance.now();
    const shown = { ...this.shown.get(tab), id: view?.id, sentAt, until: sentAt + (view?.forMs ?? 0) };
    if (!frame.host && (view || this.shown.has(tab))) this.shown.set(tab, shown);
    this.calls++;
    const reply = await send(view ?? null).finally(() => this.calls--);
    const { events = [], box }: BadgeReport = reply.badge ?? {};
    if (!frame.host) shown.box = box ?? shown.box;
    for (const event of events) this.hear(event, performance.now() - sentAt);
    return reply;
  }

  hearPushed(text: string): void {
    if (text.startsWith(BADGE_PUSH)) this.hear(JSON.parse(text.slice(BADGE_PUSH.length)), 0);
  }

  /** For a point that the page was not asked to aim at. */
  async keepOff(tab: Tab, point: CssPoint, deadline: Deadline): Promise<void> {
    const { box } = this.shown.get(tab) ?? {};
    if (!box || !contains(inflate(box, 4), point)) return;
    await tab.top.call('badge', { clearOf: point }, deadline);
    // The browser chooses the frame for a press by what it last drew.
    await awaitPaint(tab, deadline);
  }

  /** Takes a picture of the page as it is now, with no badge in it, or none in the `areas` that will be looked at. */
  async hiddenFor<T>(tab: Tab, deadline: Deadline, capture: () => Promise<T>, areas?: CssRect[]): Promise<T> {
    const { state } = tab;
    const { box } = this.shown.get(tab) ?? {};
    const hides = !box || (areas?.some((area) => intersection(area, box)) ?? true);
    state.pictures = (state.pictures ?? 0) + Number(hides);
    try {
      // The debugger has the page paint for its capture. A capture of the window takes what is there.
      if (this.session.driver.input.can.realPointer) await awaitPaint(tab, deadline);
      else if (hides && this.shown.has(tab)) await tab.top.call('badge', {}, deadline);
      return await capture();
    } finally {
      state.pictures -= Number(hides);
    }
  }

  /** Brings the tab up to date. It never fails, as the page may be in any state, and is asked again soon. */
  async sync(tab: Tab | undefined = this.session.current, deadline = new Deadline(SYNC_MS)): Promise<void> {
    if (!tab || tab.closed || tab.dialog || tab.unresponsive || tab.scriptless) return;
    if (!this.top && !this.shown.has(tab)) return;
    // Not by `Frame.call`, whose notes on the page belong to the running verb.
    const send = async (badge: BadgeView | null): Promise<PageReply> => {
      const request: PageRequest = { method: 'badge', argument: {}, badge };
      return JSON.parse(await tab.channel.run(tab.id, TOP_FRAME, JSON.stringify(request), deadline));
    };
    await Promise.allSettled([this.carry(tab.top, send)]);
  }

  /** Takes the badge down, and hears a last press. */
  async close(deadline: Deadline): Promise<void> {
    this.notices = [];
    await Promise.all([...this.shown.keys()].map((tab) => this.sync(tab, deadline)));
  }

  private viewFor(tab: Tab): BadgeView | undefined {
    const { top } = this;
    if (!top || tab !== this.session.current) return undefined;
    const { title, detail, button, releases, tone = 'notice', until } = top.notice;
    const forMs = until === undefined ? LEASE_MS : Math.ceil(until - performance.now());
    const hidden = Boolean(tab.state.pictures);
    return { id: top.id, tone, title, detail, button, releases, forMs, acting: this.acting, hidden };
  }

  private hear(event: BadgeEvent, doubtMs: number): void {
    if (event.kind === 'escape') this.onEscape?.(performance.now() - event.agoMs, doubtMs);
    else [...this.notices, this.lastActing].find((entry) => entry?.id === event.id)?.notice.onPress?.();
  }

  private tick(): void {
    const now = performance.now();
    const { current, signal } = this.session;
    for (const [tab, { until }] of this.shown) if (tab.closed || until < now) this.shown.delete(tab);
    if (signal.aborted || (!this.top && this.shown.size === 0)) {
      clearInterval(this.timer);
      this.timer = undefined;
      return;
    }
    if (this.calls > 0) return;
    for (const tab of new Set([...this.shown.keys(), ...(current ? [current] : [])])) {
      if (this.isDue(tab, now)) void this.sync(tab);
    }
  }

  private isDue(tab: Tab, now: number): boolean {
    const view = this.viewFor(tab);
    const { id, sentAt = 0, until = 0 } = this.shown.get(tab) ?? {};
    if (!view) return id !== undefined;
    if (now < this.attentiveUntil) return now - sentAt >= TICK_MS;
    // An action's own calls bring its view.
    if (view.tone !== 'acting') return view.id !== id || now - sentAt > ASKING_MS;
    return id !== undefined && until - now < Math.min(view.forMs, LEASE_MS) - RENEW_MS;
  }
}

/** What the screen shows lags behind the document. A covered window may never paint. */
async function awaitPaint({ top, scriptless }: Tab, deadline: Deadline): Promise<void> {
  if (scriptless || (await top.call('painted', true, deadline))) return;
  await deadline.within(PAINT_MS).poll(() => top.call('painted', false, deadline));
}
