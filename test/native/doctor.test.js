import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { standInMac } from '../applescript/mac.js';
import { channel, useSite, useTsaagan } from '../support/index.js';

const site = useSite();
const tsaagan = useTsaagan({ start: false });
const statuses = ({ checks }) => Object.fromEntries(checks.map(({ name, status }) => [name, status]));

/** On a Mac it has nine more steps, which take too long for every run. */
const selfTested = process.env.FULL ? ['native', 'applescript'] : ['native'];

test.for(selfTested.filter((name) => name === channel))(
  'the self-test proves each link, and leaves no session',
  { timeout: 300_000 },
  async () => {
    const { status, result, stderr } = await tsaagan.cli(
      channel === 'native' ? ['setup'] : ['doctor', 'selftest=true'],
    );
    // With no terminal, `setup` says how to add the extension, and goes on to the self-test without waiting.
    if (channel === 'native') expect(stderr).toContain('Load unpacked');
    const steps = ['start', 'perception', 'click', 'typing', 'paste', 'capture'];
    if (channel === 'applescript') {
      steps.push('mouse', 'keys', 'scroll', 'tabs', 'download', 'file-panel', 'dialog', 'own-browser');
    }
    expect(statuses(result), result.error).toMatchObject(
      Object.fromEntries(steps.map((step) => [`selftest-${step}`, 'pass'])),
    );
    expect([status, result.summary.failures, result.daemon.sessions]).toEqual([0, 0, 0]);
  },
);

test('the bug report has the call logs, and nothing that a page showed or a caller typed', async () => {
  await tsaagan.start({ mode: 'fresh', launch: undefined, headless: true });
  onTestFinished(() => tsaagan.run('stop'));
  await tsaagan.open(
    site.page('<input aria-label="Ada\'s &quot;diagnosis&quot; field"><button disabled>Pay Grace</button>'),
  );
  await tsaagan.ok('type', { selector: 'input', text: 'measles' });
  await tsaagan.call('click', { text: 'Pay Grace', timeout: 1500 });
  const text = readFileSync((await tsaagan.run('doctor', { report: true })).report, 'utf8');
  const { calls, checks } = JSON.parse(text);
  expect(calls.slice(-2)).toMatchObject([
    { verb: 'type', outcome: 'ok', log: expect.arrayContaining([expect.stringContaining('found the textbox')]) },
    { verb: 'click', outcome: 'disabled' },
  ]);
  expect(checks.map(({ name }) => name)).toContain('browser');
  expect(text).not.toMatch(/Ada|diagnosis|measles|Grace|127\.0\.0\.1|localhost/);
});

test('a missing browser fails, with the fix', async () => {
  const { status, result } = await tsaagan.cli(['doctor', 'browser=/no/such/chrome', 'selftest=true']);
  expect([status, result.ok, statuses(result).browser]).toEqual([1, false, 'fail']);
  expect(result.hint).toContain('browser=');
  expect(statuses(result)).not.toHaveProperty('selftest-start');
});

if (channel === 'applescript') {
  test('a missing Accessibility permission fails, with the fix', async () => {
    standInMac(tsaagan.env).faults({ accessibility: false });
    onTestFinished(() => standInMac(tsaagan.env).faults());
    const result = await tsaagan.run('doctor');
    expect(statuses(result).accessibility).toBe('fail');
    expect(result.hint).toContain('Accessibility');
  });

  test('the self-test fails when Chrome lets no script in, with the fix', async () => {
    standInMac(tsaagan.env).faults({ scriptingOff: true });
    onTestFinished(() => standInMac(tsaagan.env).faults());
    const result = await tsaagan.run('doctor', { selftest: true });
    expect(statuses(result)['selftest-perception'], result.error).toBe('fail');
    expect(result.hint).toContain('Allow JavaScript from Apple Events');
  }, 120_000);
} else {
  describe.for([
    ['no display', { DISPLAY: '' }, /DISPLAY is not set/],
    ['a Wayland session', { WAYLAND_DISPLAY: 'wayland-0', XDG_SESSION_TYPE: 'wayland' }, /Wayland/],
    ['a display that is no display', { DISPLAY: 'nonsense' }, /Cannot use the X display nonsense/],
  ])('%s', ([, env, cause]) => {
    test('is named by doctor and by start', async () => {
      const { result } = await tsaagan.cli(['doctor'], { env });
      expect([result.ok, statuses(result).display]).toEqual([false, 'fail']);
      const started = await tsaagan.cli(['start', 'mode=native', 'launch=true'], { env });
      expect(started.result).toMatchObject({ code: 'no_display', error: expect.stringMatching(cause) });
    });
  });

  test('the self-test fails when a link is broken', async () => {
    const deadXclip = join(tsaagan.folder, 'bin/xclip');
    writeFileSync(deadXclip, '#!/bin/sh\n[ "$1" = -version ] || cat >/dev/null\n', { mode: 0o755 });
    onTestFinished(() => rmSync(deadXclip));
    const result = await tsaagan.run('doctor', { selftest: true, timeout: 100_000 });
    expect(result.ok).toBe(false);
    expect(statuses(result)).toMatchObject({ 'selftest-typing': 'pass', 'selftest-paste': 'fail' });
  }, 120_000);
}
