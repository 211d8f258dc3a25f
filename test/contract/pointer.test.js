import { describe, expect, test } from 'vitest';
import { button, expectFailure, expectRefusal, repeat, useContract } from './judge.js';

const { tsaagan, open, ref } = useContract();
const gap = (pixels) => `<div style="height:${pixels}px"></div>`;
const target = button('target', 'Target');
const layer = (style, content = '') => `<div id="cover" style="position:fixed;z-index:9;${style}">${content}</div>`;

describe('a target that must be brought into view or aimed at with care', () => {
  test.for(
    Object.entries({
      'far below the fold': `${gap(6000)}${target}${gap(3000)}`,
      'far to the right': `<div style="width:7000px;text-align:right">${target}</div>`,
      'on a page that scrolls smoothly': `<style>html{scroll-behavior:smooth}</style>${gap(4000)}${target}${gap(900)}`,
      'under a sticky header': `<header style="position:sticky;top:0;height:55vh;background:gray">Header</header>
        ${gap(1500)}${target}${gap(3000)}<script>scrollTo(0, target.offsetTop - 40)</script>`,
      'under a fixed footer': `${gap(2000)}${target}${gap(2000)}${layer('inset:40vh 0 0;background:gray', 'Footer')}`,
      'inside nested scrollers': `${gap(1500)}<div style="height:300px;overflow:auto">${gap(900)}
        <div style="height:120px;width:300px;overflow:auto">${gap(700)}<div style="width:2000px;text-align:right">${target}
        </div>${gap(200)}</div>${gap(900)}</div>`,
      'covered but for one end': `${button('target', 'Target', 'style="width:400px;height:60px"')}
        ${layer('left:0;top:0;width:340px;height:200px;background:gray')}`,
      'covered but for its lower edge': `${button('target', 'Target', 'style="width:200px;height:100px"')}
        ${layer('left:0;top:0;width:400px;height:90px;background:gray')}`,
      'under a layer that lets the pointer through': `${target}${layer('inset:0;pointer-events:none;background:#0003')}`,
      'that wraps over two lines': `<p style="width:20ch;font:16px/3 monospace">aaaaaaaaaaaaaaaa
        <a id="target" href="#x" aria-label="Target" role="button">bb cc</a> dddddddddddddddd</p>`,
      'that is rotated and scaled': `<div style="margin:150px;width:90px;transform:rotate(50deg) scale(.6)">${target}</div>`,
      'that is a circle': button(
        'target',
        'Target',
        'style="width:90px;height:90px;clip-path:circle(15px at 20px 20px)"',
      ),
      'of 6 pixels between two others': ['left', 'target', 'right']
        .map(
          (id) =>
            `<i role="button" id="${id}" aria-label="${id}" style="float:left;width:6px;height:6px;background:red"></i>`,
        )
        .join(''),
      'under CSS zoom': `<div style="zoom:2.5;margin:60px">${button('other', 'Other')}${target}</div>`,
      'on a right-to-left page that overflows': `<div dir="rtl" style="overflow:auto"><div style="width:4000px;text-align:left">${target}</div></div>`,
      'that is not laid out until it is near': `${gap(5000)}<div style="content-visibility:auto">${gap(900)}${target}</div>`,
      'that has no box of its own': '<a id="target" role="button" href="#x" style="display:contents"><b>Target</b></a>',
      'that is an outline in a drawing': `<svg width="300" height="300"><circle id="target" role="button" aria-label="Target"
        cx="150" cy="150" r="100" fill="none" stroke="black" stroke-width="40" onclick="this.style.stroke = 'red'"/></svg>`,
      'whose middle is a button of its own': `<div id="target" role="button" aria-label="Target" onclick="this.append('!')"
        style="display:grid;place-items:center;width:300px;height:120px">${button('inner', 'Dismiss')}</div>`,
      'taller than the window': button('target', 'Target', 'style="height:4000px"'),
    }),
  )('%s is hit', async ([, html]) => {
    const page = await open(html);
    const result = await tsaagan.ok('click', { role: 'button', name: 'Target' });
    expect(await page.clicks()).toEqual(['target']);
    expect(result).toMatchObject({ via: tsaagan.via, target: { role: 'button' }, verify: { actionTaken: true } });
  });
});

describe('a covered or disabled target', () => {
  test.for([
    ['a banner', layer('inset:0;background:white', 'We use cookies'), /cookies/i],
    ['a transparent layer', layer('inset:0;opacity:0'), /cover|div/],
    [
      'another button',
      button('cover', 'Subscribe', 'style="position:fixed;left:0;top:0;width:300px;height:99px"'),
      /Subscribe/,
    ],
    ['a frame', '<iframe title="Advert" style="position:fixed;left:0;top:0" srcdoc="Advert"></iframe>', /Advert|frame/],
  ])('under %s is refused, naming the cover', async ([, cover, named]) => {
    const page = await open(target + cover);
    const result = await tsaagan.call('click', { selector: '#target' });
    await expectRefusal(result, page, 'covered');
    expect(result.error).toMatch(named);
  });

  test('is never clicked through a cover that appears when the pointer comes near', async () => {
    const page = await open(`${gap(300)}${button('target', 'Target', 'onmousemove="cover.hidden = false"')}
      <div id="cover" hidden style="position:fixed;inset:0;background:white" onclick="saw('cover')">Offer</div>`);
    const result = await tsaagan.call('click', { selector: '#target' });
    expect(await page.saw()).toEqual(result.ok ? ['target'] : []);
  });

  test('is clicked once a passing cover has gone', async () => {
    const page = await open(target + layer('inset:0;background:white', 'Loading'));
    await page.eval('setTimeout(() => cover.remove(), 150)');
    await tsaagan.ok('click', { selector: '#target' });
    expect(await page.clicks()).toEqual(['target']);
  });

  test.for(
    Object.entries({
      'its own label': `<input type="checkbox" id="box" style="position:absolute">
        <label for="box" style="position:relative;display:block;height:40px;background:white">Agree</label>`,
      'the drawing in its label': `<label style="position:relative"><input type="checkbox" id="box" style="opacity:0">
        <span style="position:absolute;left:0;width:30px;height:30px;background:blue"></span>Agree</label>`,
    }),
  )('is not covered by %s', async ([, html]) => {
    const page = await open(html);
    await tsaagan.ok('click', { role: 'checkbox', name: 'Agree' });
    expect(await page.eval('box.checked')).toBe(true);
  });

  test.for(
    Object.entries({
      'by attribute': button('target', 'Target', 'disabled'),
      'by ARIA': button('target', 'Target', 'aria-disabled="true"'),
      'by its fieldset': `<fieldset disabled>${target}</fieldset>`,
    }),
  )('is refused when disabled %s', async ([, html]) => {
    const page = await open(html);
    await expectRefusal(await tsaagan.call('click', { text: 'Target' }), page, 'disabled');
  });

  test('is refused when inert', async () => {
    const page = await open(`<div inert>${target}</div>`);
    await expectRefusal(
      await tsaagan.call('click', { selector: '#target' }),
      page,
      'disabled',
      'covered',
      'not_visible',
    );
  });

  test('is refused when hidden', async () => {
    const page = await open(button('target', 'Target', 'style="visibility:hidden"'));
    await expectRefusal(await tsaagan.call('click', { selector: '#target' }), page, 'not_visible');
  });
});

describe('a moving target', () => {
  test.for([
    ['sliding in', '.4s ease-out', 'from{translate:600px 0}'],
    ['pulsing for ever', '.5s infinite alternate', 'to{scale:1.25}'],
    ['drifting for ever', '6s linear infinite alternate', 'to{translate:120px 0}'],
  ])('%s is hit', async ([, timing, frames]) => {
    const page = await open(
      `<style>@keyframes move{${frames}} #target{margin:40px;padding:25px 60px}</style>${target}`,
    );
    await page.eval((timing) => {
      document.getElementById('target').style.animation = `move ${timing}`;
    }, timing);
    await tsaagan.ok('click', { text: 'Target' });
    expect(await page.clicks()).toEqual(['target']);
  });

  test('that trades places with its neighbour under the pointer never lets the neighbour be clicked', async () => {
    const page = await open(`${gap(200)}<div style="display:flex">${target}${button('other', 'Others')}</div>
      <script>target.onmousemove = () => { target.style.order = target.style.order ? '' : 1 }</script>`);
    const result = await tsaagan.call('click', { text: 'Target', timeout: 1500 });
    expect(await page.saw()).toEqual(result.ok ? ['target'] : []);
  });

  test('that leaves between press and release is not a success', async () => {
    const page = await open(button('target', 'Target', `onmousedown="this.style.marginTop = '300px'"`));
    const result = await tsaagan.call('click', { text: 'Target' });
    expect(await page.saw()).toEqual([]);
    expectFailure(result, 'missed');
    expect(result.verify.actionTaken).toBe(true);
  });
});

describe('kinds of click', () => {
  const pad = `<button id="pad" style="width:300px;height:200px" oncontextmenu="return false"
    onmouseup="this.after('up ')">Pad</button>`;

  test.for([
    [{ double: true }, 'dblclick', { button: 0 }],
    [{ button: 'right' }, 'contextmenu', { button: 2 }],
    [{ button: 'middle' }, 'auxclick', { button: 1 }],
    [{ modifiers: ['Shift'] }, 'click', { modifiers: ['Shift'] }],
    [{ modifiers: 'ctrl,shift' }, 'click', { modifiers: ['Control', 'Shift'] }],
  ])('%j gives one %s, and leaves nothing held', async ([args, type, details]) => {
    const page = await open(pad + target);
    await tsaagan.ok('click', { text: 'Pad', ...args });
    expect(await page.events(type)).toMatchObject([{ id: 'pad', trusted: true, ...details }]);
    await tsaagan.ok('click', { text: 'Target' });
    expect((await page.events('click')).at(-1)).toMatchObject({ id: 'target', button: 0, modifiers: [] });
  });

  test('two clicks in a row are not a double click', async () => {
    const page = await open(pad);
    await tsaagan.ok('click', { text: 'Pad' });
    await tsaagan.ok('click', { text: 'Pad' });
    expect(await page.clicks()).toEqual(['pad', 'pad']);
    expect(await page.events('dblclick')).toEqual([]);
  });

  test('a page that rewrites its whole document is still worked and watched', async () => {
    const page = await open(target);
    await tsaagan.ok('click', { text: 'Target' });
    await page.eval((html) => void [document.open(), document.write(html), document.close()], button('anew', 'Anew'));
    const { verify } = await tsaagan.ok('click', { text: 'Anew' });
    expect([await page.saw(), verify.effect]).toEqual([['target', 'anew'], 'changed']);
  });

  test('a page that keeps its events to itself is not reported as missed', async () => {
    const page = await open(`<script>for (const type of ['pointerdown', 'pointerup', 'mousedown', 'mouseup'])
      addEventListener(type, (event) => event.stopImmediatePropagation(), true)</script>${target}`);
    await tsaagan.ok('click', { text: 'Target' });
    expect(await page.saw()).toEqual(['target']);
  });

  test('click_xy hits that point of the viewport, however far the page is scrolled', async () => {
    const page = await open(`<div id="area" style="height:5000px" onclick="this.append('hit')"></div>
      <script>scrollTo(0, 700)</script>`);
    await tsaagan.ok('click_xy', { x: 213, y: 147 });
    const [click] = await page.events('click');
    expect(click.trusted).toBe(true);
    expect(Math.hypot(click.x - 213, click.y - 147)).toBeLessThan(2);
  });

  test.for([
    [9000, 10],
    [10, -30],
  ])('click_xy refuses %i, %i, outside the viewport', async ([x, y]) => {
    const page = await open(target);
    expectFailure(await tsaagan.call('click_xy', { x, y }), 'bad_usage', 'not_visible');
    expect(await page.events()).toEqual([]);
  });

  test('hover opens a menu, which stays open for the click', async () => {
    const page = await open(`${gap(120)}<style>#menu:not(:hover) div{display:none}</style>
      <nav id="menu" style="width:200px"><a href="#products">Products</a><div>${target}</div></nav>`);
    await tsaagan.ok('hover', { text: 'Products' });
    expect(await page.eval('menu.matches(":hover")')).toBe(true);
    expect(await page.events()).toEqual([]);
    await tsaagan.ok('click', { ref: await ref('Target') });
    expect(await page.clicks()).toEqual(['target']);
  });
});

describe('drag', () => {
  const box = (left) => `position:absolute;left:${left}px;top:100px;width:100px;height:100px;border:1px solid`;
  const byMouse = `<div id="card" style="${box(50)};user-select:none">Card</div><div id="bin" style="${box(400)}">Done</div>
    <script>card.onmousedown = (down) => { onmouseup = (up) => {
      saw({ on: up.target.id, x: up.clientX, y: up.clientY, dx: up.clientX - down.clientX, dy: up.clientY - down.clientY });
      bin.append(' dropped') } }</script>`;
  const near = (value) => expect.toSatisfy((actual) => Math.abs(actual - value) <= 2);

  test.for([
    [{ from: 'Card', to: 'Done' }, { on: 'bin' }],
    [
      { fromSelector: '#card', toSelector: '#bin', toX: 10, toY: 20 },
      { x: near(410), y: near(120) },
    ],
    [
      { from: 'Card', toX: 300, toY: 350 },
      { x: near(300), y: near(350) },
    ],
    [
      { from: 'Card', dx: 130, dy: -40 },
      { dx: near(130), dy: near(-40) },
    ],
  ])('%j with mouse events', async ([args, drop]) => {
    const page = await open(byMouse);
    await tsaagan.ok('drag', args);
    expect(await page.saw()).toMatchObject([drop]);
  });

  test('carries data by HTML drag and drop', async () => {
    const page = await open(`<div draggable="true" style="${box(50)}"
      ondragstart="event.dataTransfer.setData('text/plain', 'card 7')">Card</div>
      <div style="${box(400)}" ondragover="return false"
      ondrop="event.preventDefault(); saw(event.dataTransfer.getData('text/plain')); this.append(' 1')">Done</div>`);
    await tsaagan.ok('drag', { from: await ref('Card'), to: 'Done' });
    expect(await page.saw()).toEqual(['card 7']);
  });

  test('presses nothing when the destination is missing', async () => {
    const page = await open(byMouse);
    await expectRefusal(await tsaagan.call('drag', { from: 'Card', toSelector: '#none' }), page, 'not_found');
  });
});

describe('scroll', () => {
  const lines = repeat(300, (n) => `<p id="line${n}">Line ${n}.</p>`);

  test('moves by pixels and by pages, both ways', async () => {
    const page = await open(lines);
    await tsaagan.ok('scroll', { direction: 'down', pixels: 600 });
    const first = await page.eval('scrollY');
    expect(Math.abs(first - 600)).toBeLessThanOrEqual(120);
    await tsaagan.ok('scroll', { pages: 2 });
    const second = await page.eval('scrollY');
    expect(second - first).toBeGreaterThan(await page.eval('innerHeight'));
    const result = await tsaagan.ok('scroll', { direction: 'up' });
    expect(await page.eval('scrollY')).toBeLessThan(second - 300);
    expect(result.verify.effect).toBe('changed');
  });

  test('brings text into view', async () => {
    const page = await open(lines);
    await tsaagan.ok('scroll', { to_text: 'Line 250.' });
    const inView = 'line250.getBoundingClientRect().top >= 0 && line250.getBoundingClientRect().bottom <= innerHeight';
    expect(await page.eval(inView)).toBe(true);
    expectFailure(await tsaagan.call('scroll', { to_text: 'No such line', timeout: 1500 }), 'not_found', 'timeout');
  });

  test('moves a container and not the page', async () => {
    const page = await open(`<div id="list" style="height:200px;overflow:auto">${lines}</div>${gap(3000)}`);
    await tsaagan.ok('scroll', { selector: '#list', pixels: 480 });
    expect(await page.eval('[list.scrollTop > 300, scrollY]')).toEqual([true, 0]);
  });

  test('moves the main pane of an app whose page does not scroll', async () => {
    const page = await open(`<main id="pane" style="position:fixed;inset:0 0 0 150px;overflow:auto">${lines}</main>`);
    await tsaagan.ok('scroll', { direction: 'down' });
    expect(await page.eval('pane.scrollTop')).toBeGreaterThan(200);
  });

  test('says so when there is nowhere to go', async () => {
    await open('Short');
    const result = await tsaagan.ok('scroll', { direction: 'down' });
    expect(result.verify.effect).not.toBe('changed');
    expect(result.warning).toBeTruthy();
  });
});
