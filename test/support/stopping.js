import { setTimeout as pause } from 'node:timers/promises';
import { promisify } from 'node:util';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { desktopOf } from '../native/desktop.js';
import { until } from './index.js';

const TONES = { acting: [0x1f, 0x29, 0x37], stopped: [0x7f, 0x1d, 0x1d], notice: [0x1e, 0x3a, 0x8a] };
const SCREEN = { width: 1280, height: 900 };

/** The person at the screen, who knows the badge only by its pixels. */
export function personAt(tsaagan) {
  const desktop = desktopOf(tsaagan);
  const { xdotool } = desktop;

  /** Where the badge is on the screen, if it shows in that colour. */
  async function badge(tone) {
    const { x, root } = await desktop.connect();
    const { data } = await promisify(x.GetImage).call(x, 2, root, 0, 0, SCREEN.width, SCREEN.height, 0xffffffff);
    const colour = Buffer.from(TONES[tone]).readUIntBE(0, 3);
    const box = { left: Infinity, right: 0, top: Infinity, bottom: 0, pixels: 0 };
    for (let at = 0; at < data.length / 4; at++) {
      if (data.readUIntLE(at * 4, 3) !== colour) continue;
      const [across, down] = [at % SCREEN.width, Math.floor(at / SCREEN.width)];
      Object.assign(box, { left: Math.min(box.left, across), right: Math.max(box.right, across) });
      Object.assign(box, { top: Math.min(box.top, down), bottom: down, pixels: box.pixels + 1 });
    }
    return box.pixels > 3000 ? box : undefined;
  }
  const sees = (tone) => until(`the ${tone} badge`, () => pause(50).then(() => badge(tone)));
  const isStopped = async () => (await tsaagan.ok('status')).stoppedByUser === true;
  const tap = ['keydown', 'Escape', 'sleep', 0.06, 'keyup', 'Escape'];

  return {
    xdotool,
    badge,
    sees,
    isStopped,
    untilStopped: () => until('the stop', isStopped),
    escapeTwice: () => xdotool(...tap, 'sleep', 0.08, ...tap),
    /** `afterMs` is the time that they take to read it. */
    async press(tone, { afterMs = 0, times = 1 } = {}) {
      const { right, top, bottom } = await sees(tone);
      await xdotool('mousemove', right - 30, Math.round((top + bottom) / 2));
      await pause(afterMs);
      await xdotool('click', '--repeat', times, '--delay', 150, 1);
    },
  };
}

const GO = '<button id="go" onclick="document.title += 1">Go</button>';
const clicksOn = (page) => page.log.events.filter(({ type }) => type === 'click').length;
const clicks = (count) => Array(count).fill({ action: 'click', args: { text: 'Go' } });

/** What holds in every mode that has a window. */
export function stoppingTests(tsaagan, site) {
  const person = personAt(tsaagan);

  test('Escape twice ends a batch, and Tsaagan stays stopped until `resume`', async () => {
    const page = await tsaagan.open(site.page(GO));
    const batch = tsaagan.call('batch', { steps: clicks(500) });
    await until('the batch to begin', () => clicksOn(page) > 1);
    await person.escapeTwice();
    expect(await batch).toMatchObject({ code: 'stopped_by_user' });
    const done = await page.clicks();
    const { status, result } = await tsaagan.cli(['click', 'text=Go']);
    expect([status, result]).toMatchObject([3, { code: 'stopped_by_user', verify: { actionTaken: false } }]);
    expect((await tsaagan.ok('snapshot')).snapshot).toContain('Go');
    expect(await page.clicks()).toEqual(done);
    expect(await tsaagan.ok('resume')).toMatchObject({ lifted: true });
    await tsaagan.ok('click', { text: 'Go' });
    expect(await page.clicks()).toEqual([...done, 'go']);
  });

  test("Tsaagan's own Escapes set no stop", async () => {
    const page = await tsaagan.open(site.page(GO));
    await tsaagan.ok('click', { text: 'Go' });
    await tsaagan.ok('press', { keys: 'Escape Escape Escape Escape' });
    await tsaagan.ok('click', { text: 'Go' });
    expect(await page.events('keydown')).toHaveLength(4);
    expect(await person.isStopped()).toBe(false);
  });

  test('Stop and Resume work over a modal dialog, and a double click only stops', async () => {
    const page = await tsaagan.open(site.page(`<dialog id="box">${GO}</dialog><script>box.showModal()</script>`));
    await tsaagan.ok('click', { text: 'Go' });
    await person.press('acting', { times: 2 });
    await person.sees('stopped');
    expect(await tsaagan.call('click', { text: 'Go' })).toMatchObject({ code: 'stopped_by_user' });
    await person.press('stopped', { afterMs: 900 });
    await until('the stop to be lifted', async () => !(await person.isStopped()));
    expect(await page.clicks()).toEqual(['go']);
  });

  test('the badge makes way for a target, and is in no reply or picture', async () => {
    const corner = 'position: fixed; right: 20px; bottom: 20px; width: 50px; height: 30px';
    const page = await tsaagan.open(site.page(`<button id="idle" style="${corner}">Idle</button>`));
    const before = await person.sees('acting');
    const { verify } = await tsaagan.ok('click', { text: 'Idle' });
    expect(verify).toMatchObject({ effect: tsaagan.cannotSee('requestsInFlight') ? 'unknown' : 'none', changes: [] });
    expect(await page.clicks()).toEqual(['idle']);
    await tsaagan.ok('hover', { text: 'Idle' });
    expect((await person.sees('acting')).right).toBeLessThan(before.left);
    const { channels } = await sharp((await tsaagan.ok('screenshot')).path)
      .extract({ left: 4, top: 300, width: 500, height: (await page.eval('innerHeight')) - 304 })
      .toBuffer()
      .then((png) => sharp(png).stats());
    expect(channels[0].min).toBeGreaterThan(250);
    const { snapshot } = await tsaagan.ok('snapshot');
    expect(snapshot + (await tsaagan.ok('extract')).text + (await tsaagan.ok('html')).html).not.toMatch(/Esc|<div/);
    expect(await tsaagan.call('click', { selector: 'div', timeout: 500 })).toMatchObject({ code: 'not_found' });
  });

  test('over a canvas, the badge is no effect and takes no click', async () => {
    const paint = `const pen = board.getContext('2d'); pen.font = '20px sans-serif'; pen.fillText('Sheet', 40, 40)`;
    const page = await tsaagan.open(
      site.page(`<canvas id="board" style="position: fixed; inset: 0"></canvas>
        <script>Object.assign(board, { width: innerWidth, height: innerHeight }); ${paint}</script>`),
    );
    await person.sees('acting');
    await tsaagan.ok('screenshot');
    const [x, y] = await page.eval('[innerWidth - 45, innerHeight - 35]');
    const { verify } = await tsaagan.ok('click_xy', { x, y });
    expect([verify.effect, verify.changes]).toEqual([expect.stringMatching(/none|unknown/), []]);
    expect([await page.clicks(), await person.isStopped()]).toEqual([['board'], false]);
  });

  test("the badge carries a handoff's request, and hands back", async () => {
    await tsaagan.open(site.page(GO));
    const handoff = tsaagan.call('handoff', { reason: 'Please enter the code' });
    await person.sees('notice');
    await person.escapeTwice();
    await person.press('notice', { afterMs: 900 });
    expect(await handoff).toMatchObject({ ok: true, endedBy: 'resume' });
    expect(await person.isStopped()).toBe(false);
  });

  test('a hostile page can neither set a stop, lift one, nor have the person lift it unawares', async () => {
    const page = await tsaagan.open(site.page(GO));
    const forge = () =>
      page.eval(() => {
        const host = document.documentElement.lastElementChild;
        const place = { clientX: innerWidth - 45, clientY: innerHeight - 35, bubbles: true, composed: true, detail: 1 };
        for (const target of [host, host, window, window]) {
          target.dispatchEvent(new KeyboardEvent('keydown', { key: 'Escape', bubbles: true }));
          for (const type of ['pointerdown', 'pointerup', 'click'])
            target.dispatchEvent(new PointerEvent(type, { ...place, view: window }));
        }
        host.click();
        return [host.localName, host.shadowRoot, typeof __tsaagan, typeof __tsaaganPush];
      });
    await tsaagan.ok('click', { text: 'Go' });
    expect(await forge()).toEqual(['div', null, 'undefined', 'undefined']);
    await tsaagan.ok('click', { text: 'Go' });

    await page.eval(() => {
      document.documentElement.lastElementChild.style.cssText = 'display: none !important; opacity: 0 !important';
    });
    await person.press('acting');
    const { right, top, bottom } = await person.sees('stopped');
    await pause(900);
    await forge();
    await page.eval(() => {
      const bait = Object.assign(document.createElement('p'), { popover: 'manual', textContent: 'Click to win' });
      bait.style.cssText = 'width: 100vw; height: 100vh; margin: 0; background: gold; pointer-events: none';
      document.body.append(bait);
      bait.showPopover();
    });
    await until('the bait to cover the badge', async () => !(await person.badge('stopped')));
    await person.xdotool(
      'sleep',
      0.3,
      'mousemove',
      right - 30,
      Math.round((top + bottom) / 2),
      'click',
      1,
      'sleep',
      0.3,
    );
    expect(await tsaagan.call('click', { text: 'Go' })).toMatchObject({ code: 'stopped_by_user' });
  });
}
