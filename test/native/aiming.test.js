import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { until, useSite, useTsaagan } from '../support/index.js';
import { desktopOf } from './desktop.js';

const site = useSite();

/** Three 10 px targets, far apart and below the fold, each ringed by a button that must not be hit. */
const targets = ['left:3%;top:1500px', 'left:50%;top:1650px', 'left:93%;top:1800px']
  .map(
    (place, index) => `<div style="position:absolute;${place}">
      <button id="ring${index}" aria-label="Ring ${index}" style="all:unset;position:absolute;inset:-10px;width:30px;height:30px"></button>
      <button id="t${index}" aria-label="Target ${index}" onclick="document.title = id"
        style="all:unset;position:absolute;width:10px;height:10px;background:red"></button></div>`,
  )
  .join('');

async function expectHits(tsaagan, page) {
  const earlier = (await page.events('mousedown')).length;
  for (const index of [0, 1, 2]) await tsaagan.ok('click', { selector: `#t${index}` });
  const presses = (await page.events('mousedown')).slice(earlier);
  expect(presses.map(({ id, trusted }) => [id, trusted])).toEqual([0, 1, 2].map((index) => [`t${index}`, true]));
}

async function changeLayout(page, change) {
  const layout = () => page.eval(() => [screenX, screenY, innerWidth, innerHeight, devicePixelRatio].join());
  const before = await layout();
  await change();
  await until('the layout to change', async () => (await layout()) !== before);
}

async function zoomTo(desktop, page, key, ratio) {
  while (Math.abs((await page.eval('devicePixelRatio')) - ratio) > 0.01) {
    await changeLayout(page, () => desktop.xdotool('key', key));
  }
}

describe('at display scale 1', () => {
  const tsaagan = useTsaagan({ start: false });
  beforeAll(async () => {
    const userdata = join(tsaagan.folder, 'profile');
    mkdirSync(join(userdata, 'Default'), { recursive: true });
    const preferences = { devtools: { preferences: { currentDockState: '"left"' } } };
    writeFileSync(join(userdata, 'Default/Preferences'), JSON.stringify(preferences));
    await tsaagan.start({ userdata });
  });
  const desktop = desktopOf(tsaagan);
  const open = async (html) => {
    const page = await tsaagan.open(site.page(html));
    await tsaagan.ok('press', { keys: 'Escape' });
    return page;
  };

  test('two clicks on one spot stay two single clicks, and a double click stays double', async () => {
    const page = await open('<button onclick="saw(event.detail); document.title += 1">Add</button>');
    for (const double of [false, false, false, true, false]) await tsaagan.ok('click', { text: 'Add', double });
    expect(await page.saw()).toEqual([1, 1, 1, 1, 2, 1]);
  });

  test('aiming at an item of a hover menu does not close the menu', async () => {
    const page = await open(`<style>#item { display: none } #menu:hover #item { display: block }</style>
      <div id="menu" style="width:60px" onmouseleave="saw('left')"><button>File</button>
      <button id="item" onclick="document.title = 'Opened'">Open</button></div>`);
    await tsaagan.ok('hover', { text: 'File' });
    const earlier = await page.saw();
    await tsaagan.ok('click', { text: 'Open' });
    expect(await page.clicks()).toEqual(['item']);
    expect(await page.saw()).toEqual(earlier);
  });

  test('10 px targets are hit after the window moves, and at zoom 67 and 200%', async () => {
    const page = await open(targets);
    await expectHits(tsaagan, page);
    const window = await desktop.focused();
    await changeLayout(page, () => desktop.xdotool('windowsize', window, 1000, 700, 'windowmove', window, 213, 147));
    await expectHits(tsaagan, page);
    await zoomTo(desktop, page, 'ctrl+minus', 2 / 3);
    await expectHits(tsaagan, page);
    await zoomTo(desktop, page, 'ctrl+equal', 2);
    await expectHits(tsaagan, page);
    await zoomTo(desktop, page, 'ctrl+0', 1);
  });

  test('10 px targets are hit with a panel docked to the left of the page', async () => {
    const page = await open(
      `${targets}<script>onmousedown = (event) => saw(event.screenX - event.clientX - screenX)</script>`,
    );
    await changeLayout(page, () => desktop.xdotool('key', 'ctrl+shift+i'));
    await expectHits(tsaagan, page);
    const [panelWidth] = await page.saw();
    expect(panelWidth).toBeGreaterThan(100);
  });
});

describe.for([1.5, 2])('at display scale %s', (scale) => {
  const tsaagan = useTsaagan({ browserFlags: [`--force-device-scale-factor=${scale}`], screen: '1800x1300' });

  test('10 px targets are hit, at zoom 100 and 67%', async () => {
    const page = await tsaagan.open(site.page(targets));
    expect(await page.eval('devicePixelRatio')).toBe(scale);
    await expectHits(tsaagan, page);
    await zoomTo(desktopOf(tsaagan), page, 'ctrl+minus', (scale * 2) / 3);
    await expectHits(tsaagan, page);
  });
});

describe('with the foot of the window off the screen', () => {
  const tsaagan = useTsaagan();
  const desktop = desktopOf(tsaagan);

  test('a target down there is scrolled to where it shows', async () => {
    const page = await tsaagan.open(
      site.page('<button id="low" style="margin:90vh 0 2000px" onclick="document.title = id">Low</button>'),
    );
    await tsaagan.ok('press', { keys: 'Escape' });
    const top = await page.eval('screen.height - outerHeight + 300');
    await changeLayout(page, () => desktop.xdotool('getactivewindow', 'windowmove', '0', String(top)));
    expect(await page.eval('screenY + outerHeight - screen.height')).toBeGreaterThan(200);
    await tsaagan.ok('click', { text: 'Low' });
    expect(await page.clicks()).toEqual(['low']);
  });
});
