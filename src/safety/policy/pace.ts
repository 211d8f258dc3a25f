import { z } from 'zod';
import { TsaaganError } from '../../base/errors.js';
import { readStored, writeStored } from '../../base/stored.js';

const FILE = 'pace.json';
const MINUTE_MS = 60_000;
const DAY_MS = 24 * 60 * MINUTE_MS;
const LONGEST_WAIT_MS = 30_000;
/** For a 429 that does not say how long. */
const DEFAULT_BACK_OFF_MS = 5000;

/** From the fastest to the slowest. */
export const paceName = z.enum(['fast', 'slow', 'human']);
export type Pace = z.output<typeof paceName>;

const paces = {
  fast: { gapMs: [0, 0], perMinute: undefined, perDay: undefined },
  slow: { gapMs: [600, 1500], perMinute: 40, perDay: 5000 },
  human: { gapMs: [1500, 4000], perMinute: 20, perDay: 1500 },
} as const;

const siteRecord = z.object({
  pace: paceName.optional(),
  perMinute: z.number().optional(),
  perDay: z.number().optional(),
  /** Human pace until then, because of a wall. */
  wall: z.object({ until: z.number(), why: z.string() }).optional(),
  /** What the site's own 429 asked for. */
  notBefore: z.number().optional(),
  /** When the actions of the last minute began. */
  recent: z.array(z.number()).default([]),
  lastAt: z.number().default(0),
  day: z.object({ endsAt: z.number(), actions: z.number() }).optional(),
});
type SiteRecord = z.output<typeof siteRecord>;
const paceFile = z.object({ version: z.literal(1), sites: z.record(z.string(), siteRecord) });

export interface PaceReport {
  pace: Pace;
  perMinute?: number;
  perDay?: number;
  actionsToday: number;
  /** Why the pace is not the one that was set, and until when. */
  why?: string;
  until?: string;
}

function retryAfterMs(header: string | undefined, now: number): number {
  const text = header?.trim() ?? '';
  const ms = /^\d+(?:\.\d+)?$/.test(text) ? Number(text) * 1000 : Date.parse(text) - now;
  return Number.isNaN(ms) ? DEFAULT_BACK_OFF_MS : Math.min(ms, DAY_MS);
}

/** Spaces the actions of all sessions, site by site. A site at the default pace has no record and costs no write. */
export class Pacer {
  private readonly sites = new Map(Object.entries(readStored(FILE, paceFile)?.sites ?? {}));

  constructor(private readonly now: () => number = Date.now) {}

  report(site: string, usual: Pace = 'fast'): PaceReport {
    const own = this.sites.get(site);
    // What was set for `localhost` holds on each of its ports.
    const set = own?.pace ? own : this.sites.get(site.replace(/:\d+$/, ''));
    const wall = own?.wall && own.wall.until > this.now() ? own.wall : undefined;
    const pace = wall ? 'human' : (set?.pace ?? usual);
    return {
      pace,
      perMinute: set?.perMinute ?? paces[pace].perMinute,
      perDay: set?.perDay ?? paces[pace].perDay,
      actionsToday: own?.day && own.day.endsAt > this.now() ? own.day.actions : 0,
      ...(wall && { why: wall.why, until: new Date(wall.until).toISOString() }),
    };
  }

  /** Unless it `tightens`, a new pace also drops the site's own budgets and ends the day of human pace after a wall. */
  set(site: string, choice: { pace: Pace; perMinute?: number; perDay?: number }, tightens = false): void {
    const record = this.recordOf(site);
    const { wall, perMinute, perDay } = tightens ? record : ({} as Partial<SiteRecord>);
    Object.assign(record, {
      wall,
      pace: choice.pace,
      perMinute: choice.perMinute ?? perMinute,
      perDay: choice.perDay ?? perDay,
    });
    this.save();
  }

  noteWall(site: string, why: string): void {
    Object.assign(this.recordOf(site), { wall: { until: this.now() + DAY_MS, why }, lastAt: this.now() });
    this.save();
  }

  noteTooManyRequests(site: string, retryAfter: string | undefined): void {
    const record = this.recordOf(site);
    record.notBefore = Math.max(record.notBefore ?? 0, this.now() + retryAfterMs(retryAfter, this.now()));
    this.save();
  }

  /** Books the site's next turn and says how long until then. A turn that is too far off is refused, and not booked. */
  book(site: string, usual?: Pace): number {
    const { pace, perMinute, perDay, actionsToday } = this.report(site, usual);
    if (pace === 'fast' && !perMinute && !perDay && !this.sites.has(site)) return 0;
    const now = this.now();
    const record = this.recordOf(site);
    const [least, most] = paces[pace].gapMs;
    const limits: [at: number, cause: string][] = [
      [now, ''],
      [most && record.lastAt + least + Math.random() * (most - least), `has actions queued at ${pace} pace`],
      [record.notBefore ?? 0, 'answered 429, Too Many Requests'],
      [perMinute ? (record.recent.at(-perMinute) ?? 0) + MINUTE_MS : 0, `has had its ${perMinute} actions a minute`],
      [perDay && actionsToday >= perDay ? (record.day?.endsAt ?? 0) : 0, `has had its ${perDay} actions a day`],
    ];
    const [at, cause] = limits.reduce((latest, limit) => (limit[0] > latest[0] ? limit : latest));
    const waitMs = Math.ceil(at - now);
    if (waitMs > LONGEST_WAIT_MS) {
      const retryAt = new Date(at).toISOString();
      throw new TsaaganError('rate_limited', `${site} ${cause}.`, `Come back at ${retryAt}.`, {
        retryAt,
        retryAfterMs: waitMs,
      });
    }
    record.lastAt = at;
    record.recent = perMinute ? [...record.recent.filter((time) => time > now - MINUTE_MS), at] : [];
    record.day = { endsAt: actionsToday && record.day ? record.day.endsAt : now + DAY_MS, actions: actionsToday + 1 };
    return waitMs;
  }

  /** Starts the gap to the next action from the end of this one, and keeps the count if the site has a budget. */
  finish(site: string, usual?: Pace): void {
    const record = this.sites.get(site);
    if (!record) return;
    record.lastAt = Math.max(record.lastAt, this.now());
    const { perMinute, perDay } = this.report(site, usual);
    if (perMinute || perDay) this.save();
  }

  private recordOf(site: string): SiteRecord {
    const record = this.sites.get(site) ?? siteRecord.parse({});
    this.sites.set(site, record);
    return record;
  }

  private save(): void {
    writeStored(FILE, { version: 1, sites: Object.fromEntries(this.sites) });
  }
}
