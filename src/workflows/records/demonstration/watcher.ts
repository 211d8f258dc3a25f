import { randomBytes } from 'node:crypto';
import { Deadline } from '../../../base/deadline.js';
import { hasCode } from '../../../base/errors.js';
import { GESTURE_PUSH } from '../../../base/push.js';
import { type TabEvent, type TabId, TOP_FRAME } from '../../../engine/ports.js';
import type { Frame } from '../../../engine/session/frame.js';
import { acrossFrames } from '../../../engine/session/frames.js';
import type { Session } from '../../../engine/session/session.js';
import type { Tab } from '../../../engine/session/tab.js';
import { unanswered } from '../../../engine/verify/changes.js';
import type { Gesture, Told, Watching } from '../../../page/protocol/demonstration.js';
import { refusalOf } from '../../../safety/policy/page-access.js';
import { Log, type Occurrence, unseal } from './log.js';

const BETWEEN_LOOKS_MS = 80;
const LOOK_MS = 5000;
/** A tab that opens later than this after a gesture is not taken for its effect. */
const OPENING_MS = 3000;
/** A page can say that it opens a dialog, but no person answers one this fast. */
const QUICKEST_ANSWER_MS = 150;
const MOST_ENTERED = 30;

type Happened = Occurrence extends infer Each ? (Each extends Occurrence ? Omit<Each, 'id' | 'at'> : never) : never;

/** Follows the person through one tab and those that it opens. */
export class Watcher {
  readonly log = new Log();
  private readonly since = Date.now();
  private readonly key = randomBytes(32).toString('hex');
  private readonly ending = new AbortController();
  private readonly tabs = new Map<TabId, { tab: Tab; unlisten(): void }>();
  private readonly heard = new WeakMap<Frame, Watching['heard']>();
  private readonly entered = new Map<string, string>();
  private readonly dialogs = new Map<TabId, Extract<Occurrence, { kind: 'dialog' }>>();
  private readonly loops: Promise<unknown>[] = [];
  private latest?: Gesture;
  private count = 0;

  constructor(private readonly session: Session) {}

  /** Resolves once the page listens. */
  async start(tab: Tab, deadline: Deadline): Promise<void> {
    this.add(tab);
    await this.look(tab, deadline);
    if (!tab.channel.sees.newTabs) {
      const known = new Set(await tab.channel.tabIds(deadline));
      this.repeat(() => this.lookForTabs(known));
    }
  }

  /** Takes the last of each page. */
  async stop(deadline: Deadline): Promise<void> {
    this.abandon(false);
    await Promise.all(this.loops);
    const tabs = [...this.tabs.values()];
    await Promise.all(tabs.map(({ tab }) => this.look(tab, deadline.within(LOOK_MS / 2), true)));
    this.abandon();
  }

  abandon(deaf = true): void {
    this.ending.abort();
    if (deaf) for (const { unlisten } of this.tabs.values()) unlisten();
  }

  private add(tab: Tab): void {
    this.tabs.set(tab.id, { tab, unlisten: tab.listen((event) => this.hear(tab, event)) });
    this.repeat(
      () => this.look(tab, new Deadline(LOOK_MS, this.ending.signal)),
      () => tab.closed,
    );
  }

  private repeat(work: () => Promise<void>, isOver = (): boolean => false): void {
    const { signal } = this.ending;
    const loop = async (): Promise<void> => {
      while (!signal.aborted && !isOver()) {
        // Whatever kept the page from answering, input that we missed meanwhile shows in the browser's own count.
        await Promise.allSettled([new Deadline(LOOK_MS, signal).pause(BETWEEN_LOOKS_MS).then(work)]);
      }
    };
    this.loops.push(loop());
  }

  private async look(tab: Tab, deadline: Deadline, last = false): Promise<void> {
    if (tab.closed) return;
    const { since, key } = this;
    const seesFrames = tab.channel.sees.crossOriginFrames;
    const ask = async (frame: Frame, within: Deadline): Promise<Told> => {
      const entered = [...this.entered.values()].slice(-MOST_ENTERED);
      const watching = { tab: tab.id, since, key, seesFrames, entered, heard: this.heard.get(frame), last };
      const told = await frame.call('watchPerson', watching, within);
      this.heard.set(frame, { source: told.source, revision: told.revision });
      for (const gesture of [...told.sealed.flatMap((sealed) => unseal(sealed, key)), ...told.gestures])
        this.take(gesture);
      return told;
    };
    await acrossFrames(tab.top, deadline, ask).catch((error: unknown) => {
      if (hasCode(error, 'dialog_open') && tab.dialog && !tab.channel.sees.dialogs && !this.dialogs.has(tab.id))
        this.hear(tab, { kind: 'dialog', dialog: tab.dialog });
      if (hasCode(error, 'scripting_off', 'unsupported')) this.takeBlindSpot(tab);
      unanswered(error);
    });
    if (!tab.dialog && !tab.channel.sees.dialogs) this.dialogs.delete(tab.id);
  }

  private takeBlindSpot(tab: Tab): void {
    const task = 'Do what was done on the page that takes no script';
    this.take({ kind: 'missed', task, id: `blind:${tab.id}`, revision: 1, tab: tab.id, at: Date.now() });
  }

  private take(told: Gesture): void {
    const { id, revision, tab, at } = told;
    const isForbidden = refusalOf(this.session, told.url ?? this.tabs.get(tab)?.tab.top.url ?? '') !== undefined;
    const task = 'Do what was done on a page that this session may not see';
    const gesture: Gesture = isForbidden ? { kind: 'missed', task, id, revision, tab, at } : told;
    this.log.add(gesture);
    if (gesture.kind === 'arrival' || gesture.kind === 'departure') return;
    if (at > (this.latest?.at ?? 0)) this.keepUpWith(tab);
    if (at >= (this.latest?.at ?? 0)) this.latest = gesture;
    const { secret, holdsSecret } = gesture.subject?.found ?? {};
    if (gesture.kind === 'text' && !secret && !holdsSecret) this.entered.set(id, gesture.value);
  }

  /** The badge, and whatever reads the page, are on the session's current tab. */
  private keepUpWith(id: TabId): void {
    if (this.session.current?.id === id || this.tabs.get(id)?.tab.closed !== false) return;
    this.loops.push(Promise.allSettled([this.session.pin(id, new Deadline(LOOK_MS))]));
  }

  private note(happened: Happened, id = `browser:${++this.count}`): Occurrence {
    const occurrence = { ...happened, id, at: Date.now() };
    this.log.add(occurrence);
    return occurrence;
  }

  private hear(tab: Tab, event: TabEvent): void {
    if (event.kind === 'pushed') {
      if (event.text.startsWith(GESTURE_PUSH)) this.take(JSON.parse(event.text.slice(GESTURE_PUSH.length)));
    } else if (event.kind === 'dialog') {
      const dialog = { kind: 'dialog', dialog: event.dialog, tab: tab.id, at: Date.now() } as const;
      const occurrence = { ...dialog, id: `browser:${++this.count}` };
      this.dialogs.set(tab.id, occurrence);
      if (!tab.channel.sees.dialogs) this.log.add(occurrence);
    } else if (event.kind === 'dialogClosed') {
      const open = this.dialogs.get(tab.id);
      this.dialogs.delete(tab.id);
      if (open && Date.now() - open.at >= QUICKEST_ANSWER_MS) this.log.add({ ...open, answer: event.answer });
    } else if (event.kind === 'download' && event.state === 'done') {
      const at = this.session.downloads.get(event.id)?.ts ?? Date.now();
      this.log.add({ kind: 'download', id: `download-${event.id}:0`, tab: tab.id, at });
    } else if (event.kind === 'closed' && this.tabs.size > 1) {
      this.session.forget(tab.id);
    } else if (event.kind === 'tabOpened') {
      this.loops.push(Promise.allSettled([this.follow(tab.id, event.tab)]));
    }
  }

  private async follow(from: TabId, opened: TabId): Promise<void> {
    this.note({ kind: 'tabOpened', tab: from, opened });
    this.session.adopt(opened);
    this.add(await this.session.pin(opened, new Deadline(LOOK_MS, this.ending.signal)));
  }

  /** For a channel that reports no new tabs. One that the person opened themselves is left alone. */
  private async lookForTabs(known: Set<TabId>): Promise<void> {
    const deadline = new Deadline(LOOK_MS, this.ending.signal);
    const { channel } = this.session.driver;
    for (const id of (await channel.tabIds(deadline)).filter((each) => !known.has(each))) {
      const { latest } = this;
      const mayOpen = latest && Date.now() - latest.at < OPENING_MS && ['click', 'keys'].includes(latest.kind);
      if (!latest || !mayOpen || !this.session.canSee(id)) {
        known.add(id);
        continue;
      }
      const isOurs = latest.effect?.opensTab || (await this.wasOpenedByPage(id, deadline));
      if (!isOurs) continue;
      known.add(id);
      await this.follow(latest.tab, id);
    }
  }

  private async wasOpenedByPage(id: TabId, deadline: Deadline): Promise<boolean> {
    const request = JSON.stringify({ method: 'wasOpenedByPage' });
    const reply = await this.session.driver.channel.run(id, TOP_FRAME, request, deadline).catch(unanswered);
    return reply !== undefined && JSON.parse(reply).value === true;
  }
}
