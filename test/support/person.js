import { execFile } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { until } from './processes.js';

/** A person takes a moment between two moves, and holds a button for another. */
const BEAT_MS = 250;
const PRESS_S = 0.06;

/** Browser flags that keep away the warning bar, whose going would move the page on the screen. */
export const STEADY_WINDOW = ['--test-type'];

/**
 * Someone at the browser's X11 display, who works it by xdotool and not through Tsaagan. `find` stands in for their
 * eyes: a target is its arguments, or some text, and `at` is a point within the target.
 */
export class Person {
  /** Of the viewport, on the screen. */
  #origin;

  constructor(tsaagan, patienceMs = 15_000) {
    this.patienceMs = patienceMs;
    this.tsaagan = tsaagan;
  }

  async xdotool(...words) {
    const { stdout } = await promisify(execFile)('xdotool', words.map(String), { env: this.tsaagan.env });
    return stdout.trim();
  }

  /** Learns where pages lie on the screen, from a page of the test site that is open. */
  async calibrate(page) {
    await page.eval(`addEventListener('pointermove', (e) => (window.origin0 = { x: e.screenX - e.clientX, y: e.screenY - e.clientY,
      height: innerHeight })), 0`);
    let nudge = 0;
    this.#origin = await until('the pointer to be over the page', async () => {
      await this.xdotool('mousemove', 500 + (nudge++ % 9), 500);
      return page.eval('window.origin0');
    });
  }

  async #pointOf(target) {
    const { at, ...query } = typeof target === 'string' ? { text: target } : target;
    let last;
    let scrolledFrom;
    const still = async () => {
      const { matches = [] } = await this.tsaagan.call('find', query);
      const box = matches.find((match) => match.box?.width > 0 && Math.min(match.box.x, match.box.y) > -8000)?.box;
      const isStill = box && JSON.stringify(box) === last;
      last = JSON.stringify(box);
      if (!isStill) return undefined;
      const point = { x: box.x + (at?.x ?? box.width / 2), y: box.y + (at?.y ?? box.height / 2) };
      // The badge is at the bottom. At the end of the page, there is no scrolling further.
      const room = scrolledFrom === last ? 10 : 90;
      if (point.y > 0 && point.y < this.#origin.height - room) return point;
      scrolledFrom = last;
      await this.xdotool('mousemove', this.#origin.x + point.x, 500, 'click', '--repeat', 2, point.y > 0 ? 5 : 4);
      await sleep(BEAT_MS);
    };
    const { x, y } = await until(`${JSON.stringify(query)} to show`, still, this.patienceMs);
    return [Math.round(this.#origin.x + x), Math.round(this.#origin.y + y)];
  }

  async #then(...words) {
    await this.xdotool(...words);
    await sleep(BEAT_MS);
  }

  async point(target) {
    const [x, y] = await this.#pointOf(target);
    await this.#then('mousemove', x - 2, y, 'sleep', 0.03, 'mousemove', x, y);
    // It may have moved meanwhile.
    if (String(await this.#pointOf(target)) !== String([x, y])) await this.point(target);
    else await this.xdotool('mousemove', x, y);
  }

  async click(target, { button = 1, double = false } = {}) {
    await this.point(target);
    const press = ['mousedown', button, 'sleep', PRESS_S, 'mouseup', button];
    await this.#then(...press, ...(double ? ['sleep', PRESS_S, ...press] : []));
  }

  async drag(from, to) {
    await this.point(from);
    const [start, end] = [await this.#pointOf(from), await this.#pointOf(to)];
    const way = [0.1, 0.3, 0.5, 0.7, 0.9, 0.97, 1].flatMap((part) => [
      'mousemove',
      ...start.map((value, axis) => Math.round(value + (end[axis] - value) * part)),
      'sleep',
      0.08,
    ]);
    await this.#then('mousedown', 1, 'sleep', 0.2, ...way, 'sleep', 0.2, 'mouseup', 1);
  }

  type(text) {
    return this.#then('type', '--delay', 25, '--', text);
  }

  /** Keys as xdotool names them. */
  press(...keys) {
    return this.#then('key', '--delay', 60, ...keys);
  }

  /** Waits until the page shows something. */
  async see(target) {
    const query = typeof target === 'string' ? { text: target } : target;
    const shows = async () => (await this.tsaagan.call('find', query)).count > 0;
    await until(`${JSON.stringify(query)} to show`, shows, this.patienceMs);
    await sleep(BEAT_MS);
  }
}
