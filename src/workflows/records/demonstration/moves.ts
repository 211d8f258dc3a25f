import { withoutQuery } from '../../../base/without-query.js';
import type { DialogAnswer, DialogInfo, TabId } from '../../../engine/ports.js';
import type { Change } from '../../../page/protocol/core.js';
import type { Deed, Gesture } from '../../../page/protocol/demonstration.js';
import type { Entry } from './log.js';

// From the log to moves: what the person did, each with all that came of it.

/** What happens later than this after a move is the page's own doing. */
const LONGEST_EFFECT_MS = 30_000;
const BROWSER_KEYS = /^(Alt\+(Arrow\w+|Home)|(\w+\+)*F5|Mod\+(Shift\+)?([rl[\]]|Arrow\w+))$/;

type Act =
  | Exclude<Deed, { kind: 'arrival' | 'departure' }>
  | { kind: 'goto' | 'back' | 'forward' | 'reload' }
  | { kind: 'answer'; question: DialogInfo; answer: DialogAnswer }
  | { kind: 'login'; account?: string };

export type Move = Act &
  Pick<Gesture, 'tab' | 'at' | 'url' | 'subject' | 'effect' | 'list' | 'signIn' | 'reselects' | 'interrupted'> & {
    /** Enter was pressed after the text. */
    submit?: boolean;
    /** The page that it led to, and that page's messages. */
    arrived?: { url: string; changes: Change[] };
    dialog?: DialogInfo;
    downloads?: number;
    newTabs?: number;
  };

type Of<Kind> = Extract<Entry, { kind: Kind }>;

interface Trail {
  urls: string[];
  place: number;
  departure?: Of<'departure'>;
}

export const hasOutcome = ({ arrived, dialog, downloads, newTabs }: Move): boolean =>
  Boolean(arrived ?? dialog ?? downloads ?? newTabs);

const mayLeave = (move: Move): boolean => !['text', 'hover', 'scroll'].includes(move.kind);
const missed = ({ tab, at }: Entry, task: string, url?: string): Move => ({ kind: 'missed', task, tab, at, url });

class Reader {
  readonly moves: Move[] = [];
  private readonly trails = new Map<TabId, Trail>();
  private readonly unanswered = new Map<TabId, Of<'dialog'>>();

  read(entry: Entry): void {
    const cause = this.causeOf(entry);
    if (entry.kind === 'arrival') this.arrive(entry);
    else if (entry.kind === 'departure') this.depart(entry);
    else if (entry.kind === 'dialog') this.answer(entry, cause);
    else if (entry.kind === 'download' || entry.kind === 'tabOpened') {
      const last = cause ?? this.moves.at(-1);
      const count = entry.kind === 'download' ? 'downloads' : 'newTabs';
      if (last && entry.at - last.at < LONGEST_EFFECT_MS && mayLeave(last)) last[count] = (last[count] ?? 0) + 1;
    } else {
      this.stay(entry.tab);
      const trail = this.trails.get(entry.tab);
      // A page that puts off leaving tells of the gesture after its departure has begun.
      if (trail?.departure?.by !== 'page') delete trail?.departure;
      this.moves.push({ ...entry, url: entry.url ?? trail?.urls[trail.place] });
    }
  }

  private causeOf({ tab, at }: Entry): Move | undefined {
    const last = this.moves.at(-1);
    return last && last.tab === tab && at - last.at < LONGEST_EFFECT_MS ? last : undefined;
  }

  private depart(departure: Of<'departure'>): void {
    const trail = this.trails.get(departure.tab);
    const { tab, at, url, within } = departure;
    if (within) this.moves.push({ kind: within, tab, at, url });
    else if (trail) trail.departure = departure;
  }

  private answer(entry: Of<'dialog'>, cause: Move | undefined): void {
    const { dialog, tab, at } = entry;
    const answer = entry.answer ?? (dialog.type === 'alert' ? { accept: true } : undefined);
    if (dialog.type === 'beforeunload' && this.trails.get(tab)?.departure?.by !== 'page') return;
    if (cause) cause.dialog = dialog;
    if (answer) this.moves.push({ kind: 'answer', question: dialog, answer, tab, at, effect: cause?.effect });
    else if (dialog.type === 'beforeunload') this.unanswered.set(tab, entry);
    else this.moves.push(missed(entry, `Answer the dialog ${JSON.stringify(dialog.message)}`));
  }

  /** Whether the person agreed to leave a page shows in what follows. */
  private stay(tab: TabId, accept = false): void {
    const asked = this.unanswered.get(tab);
    this.unanswered.delete(tab);
    if (asked) this.moves.push({ kind: 'answer', question: asked.dialog, answer: { accept }, tab, at: asked.at });
  }

  private arrive(arrival: Of<'arrival'>): void {
    const { tab, at, how, referred, url = '' } = arrival;
    this.stay(tab, true);
    const cause = this.causeOf(arrival);
    const trail = this.trails.get(tab);
    if (!trail) {
      this.trails.set(tab, { urls: [url], place: 0 });
      return;
    }
    const from = trail.urls[trail.place];
    const by = trail.departure?.by;
    const isBack = how === 'history' && trail.urls[trail.place + 1] !== url;
    if (how === 'history') trail.place += isBack && trail.place > 0 ? -1 : isBack ? 0 : 1;
    else if (how === 'navigate') trail.urls.length = ++trail.place;
    trail.urls[trail.place] = url;
    delete trail.departure;

    const arrived = { url, changes: arrival.effect?.changes ?? [] };
    const couldLeave = cause && mayLeave(cause) && (by === 'page' || (referred && how === 'navigate'));
    if (by === 'person' && (how !== 'navigate' || !referred)) {
      // The browser's own shortcut passes through the page on its way.
      if (cause?.kind === 'keys' && BROWSER_KEYS.test(cause.keys)) this.moves.pop();
      const kind = how === 'history' ? (isBack ? 'back' : 'forward') : how === 'reload' ? 'reload' : 'goto';
      this.moves.push({ kind, tab, at, url: from, arrived: { url, changes: [] } });
    } else if (cause && couldLeave) cause.arrived = arrived;
    // A page that says it leaves by itself will do so again.
    else if (by !== 'page' && this.moves.length > 0 && /^https?:/.test(from ?? ''))
      this.moves.push(missed(arrival, `Go on to ${withoutQuery(url)}`, from));
  }
}

export function movesOf(entries: Entry[]): Move[] {
  const reader = new Reader();
  for (const entry of entries) reader.read(entry);
  return reader.moves;
}
