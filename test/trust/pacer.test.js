import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { Pacer } from '../../src/safety/policy/pace.js';

const SITE = 'bank.example';
const DAY_MS = 86_400_000;
let home;
let now;
const openPacer = () => new Pacer(() => now);
const limited = (details) =>
  expect.objectContaining({ code: 'rate_limited', details: expect.objectContaining(details) });

beforeEach(() => {
  home = mkdtempSync(join(tmpdir(), 'tsaagan-pace-'));
  vi.stubEnv('TSAAGAN_HOME', home);
  now = Date.UTC(2026, 0, 1);
});
afterEach(() => rmSync(home, { recursive: true }));

describe('the pacer', () => {
  it('neither waits nor writes at the default pace', () => {
    const pacer = openPacer();
    for (let action = 0; action < 1000; action++) expect(pacer.book(SITE)).toBe(0);
    pacer.finish(SITE);
    expect(readdirSync(home)).toEqual([]);
  });

  it.each([
    ['slow', 600, 1500],
    ['human', 1500, 4000],
  ])('counts the gap of %s pace from the previous action', (pace, least, most) => {
    const pacer = openPacer();
    pacer.set(SITE, { pace });
    expect(pacer.book(SITE)).toBe(0);
    now += 500;
    const waitMs = pacer.book(SITE);
    expect(waitMs).toBeGreaterThanOrEqual(least - 500);
    expect(waitMs).toBeLessThanOrEqual(most - 500);
    expect(pacer.book('other.example')).toBe(0);
    now += 2 * most;
    expect(pacer.book(SITE)).toBe(0);
  });

  it('keeps budgets across a restart', () => {
    const first = openPacer();
    first.set(SITE, { pace: 'fast', perMinute: 2, perDay: 3 });
    first.book(SITE);
    first.book(SITE);
    first.finish(SITE);
    const pacer = openPacer();
    expect(() => pacer.book(SITE)).toThrow(limited({ retryAfterMs: 60_000 }));
    now += 40_000;
    expect(pacer.book(SITE)).toBe(20_000);
    now += 600_000;
    expect(() => pacer.book(SITE)).toThrow(limited({ retryAt: '2026-01-02T00:00:00.000Z' }));
    now += DAY_MS;
    expect(pacer.book(SITE)).toBe(0);
  });

  it.each([
    ['12', 12_000],
    ['Thu, 01 Jan 2026 00:00:20 GMT', 20_000],
    [undefined, 5000],
    ['soon', 5000],
  ])('honours Retry-After: %s', (header, waitMs) => {
    const pacer = openPacer();
    pacer.noteTooManyRequests(SITE, header);
    expect(pacer.book(SITE)).toBe(waitMs);
  });

  it('keeps human pace for a day after a wall', () => {
    openPacer().noteWall(SITE, 'a widget');
    expect(openPacer().report(SITE)).toMatchObject({ pace: 'human', why: 'a widget' });
    now += DAY_MS;
    expect(openPacer().report(SITE).pace).toBe('fast');
  });
});
