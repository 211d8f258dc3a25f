// How soon input ends when the person says so. xdotool is the person, and the page's own clock is the judge.
// node bench/stop.js [CHANNEL...], with TRIALS for each job (10).
import { execFile } from 'node:child_process';
import { setTimeout as pause } from 'node:timers/promises';
import { promisify } from 'node:util';
import { until } from '../test/support/processes.js';
import { Site } from '../test/support/site.js';
import { Tsaagan } from '../test/support/tsaagan.js';

const TRIALS = Number(process.env.TRIALS ?? 10);
const PAGE = `<textarea aria-label="Note"></textarea>
  <textarea rows="9" aria-label="Heavy" oninput="for (const end = Date.now() + 8; Date.now() < end; );"></textarea>
  <button onclick="document.title += 1">Go</button>
  <button onclick="state.append('Busy'); setTimeout(() => state.replaceChildren(), 400)">Slow</button><p id="state"></p><script>
  const log = { escapes: [], lastInput: 0 };
  for (const type of ['keydown', 'input', 'pointerdown', 'pointerup'])
    addEventListener(type, ({ key, timeStamp, target }) => {
      if (key === 'Escape') log.escapes.push(timeStamp);
      else if (target.localName === 'div') log.pressedAt ??= timeStamp;
      else log.lastInput = performance.now();
    }, true);
</script>`;
const click = { action: 'click', args: { text: 'Go' } };
const typing = (label) => Array(200).fill({ action: 'type', args: { label, text: 'some more words '.repeat(12) } });
const jobs = {
  clicks: Array(900).fill(click),
  typing: typing('Note'),
  'typing at 8 ms a key': typing('Heavy'),
  waits: Array(200)
    .fill([
      { action: 'click', args: { text: 'Slow' } },
      { action: 'wait_for', args: { gone: 'Busy' } },
    ])
    .flat(),
};
const tap = ['keydown', 'Escape', 'sleep', 0.04, 'keyup', 'Escape'];
const stir = Array(10).fill(['mousemove_relative', 4, 3, 'sleep', 0.05]).flat();
const ways = {
  'Escape twice': { words: () => [...tap, 'sleep', 0.08, ...tap], code: 'stopped_by_user' },
  mouse: { words: () => stir, code: 'user_active', input: 'os' },
  // With OS input, reaching for the button is taking the mouse.
  Stop: {
    words: ([right, bottom]) => ['mousemove', right - 50, bottom - 40, 'click', 1],
    code: 'stopped_by_user',
    input: 'cdp',
  },
};

async function trial(tsaagan, site, steps, { words, code }) {
  const page = await tsaagan.open(site.page(PAGE));
  const corner = await page.eval('[screenX + outerWidth, screenY + outerHeight]');
  const batch = tsaagan.call('batch', { steps, timeout: 20_000 });
  await until('the batch to begin', () => page.eval('log.lastInput > 0'));
  await pause(Math.random() * 600);
  const begunAt = Date.now();
  await promisify(execFile)('xdotool', words(corner).map(String), { env: tsaagan.env });
  const result = await batch;
  await pause(300);
  const { escapes, pressedAt, lastInput, origin } = await page.eval('({ ...log, origin: performance.timeOrigin })');
  await tsaagan.call('resume');
  // A move is timed from before xdotool starts, since the page cannot tell it from one of Tsaagan's.
  return { ended: result.code === code, ms: Math.max(0, lastInput - (escapes[1] ?? pressedAt ?? begunAt - origin)) };
}

const site = new Site();
await site.start();
const asked = process.argv.slice(2);
for (const channel of asked.length > 0 ? asked : ['native', 'applescript', 'extension', 'live']) {
  const tsaagan = await new Tsaagan(channel).prepare();
  try {
    await tsaagan.start();
    for (const [name, way] of Object.entries(ways)) {
      if (way.input && way.input !== tsaagan.via.input) continue;
      for (const [job, steps] of Object.entries(jobs)) {
        const trials = [];
        while (trials.length < TRIALS) trials.push(await trial(tsaagan, site, steps, way));
        const times = trials.map(({ ms }) => Math.round(ms)).sort((a, b) => a - b);
        const ended = `${trials.filter((each) => each.ended).length} of ${TRIALS} ended`;
        console.log(
          `${channel}, ${name}, ${job}: ${ended}; last input after ${times[TRIALS >> 1]} ms, at most ${times.at(-1)}`,
        );
      }
    }
  } finally {
    await tsaagan.close();
  }
}
await site.close();
