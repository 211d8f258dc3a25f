import { describe, expect, test } from 'vitest';
import { button, expectFailure, expectRefusal, useContract } from './judge.js';

const { tsaagan, open } = useContract();
const names = ['Ash', 'Birch', 'Cedar', 'Damson', 'Elm'];
const list = (
  script,
  item = (name) => `<li>${name}</li>`,
) => `<style>li{padding:12px;width:200px;user-select:none}</style>
  <ul id="list">${names.map(item).join('')}</ul><script>let held; ${script}</script>`;
const orderIn = (page) => page.eval('[...list.children].map((item) => item.textContent.trim())');
const draggable = (name) => `<li draggable="true">${name}</li>`;

describe('a drag in a list', () => {
  const sorting = `let busy = 0; list.ondragstart = ({ target }) => { held = target };
    list.ondragover = (event) => { event.preventDefault(); const { target } = event;
      if (target === list || target === held || performance.now() < busy) return;
      busy = performance.now() + 150; target[held.compareDocumentPosition(target) & 4 ? 'after' : 'before'](held) }`;
  const byHalves = `list.ondragstart = ({ target }) => { held = target }; list.ondragover = () => false;
    list.ondrop = ({ target, offsetY }) => target[offsetY > target.offsetHeight / 2 ? 'after' : 'before'](held)`;
  const afterHold = (
    ms,
  ) => `let timer; list.onpointerdown = ({ target }) => { timer = setTimeout(() => { held = target }, ${ms}) };
    list.onpointermove = () => clearTimeout(timer); list.onpointerup = ({ target }) => held && target.after(held)`;
  const byHandle = `list.onpointerdown = ({ target }) => { held = target.matches('i') && target.parentNode };
    list.onpointerup = ({ target }) => held && target.closest('li').after(held)`;
  const withHandle = (name) => `<li><i style="cursor:grab;padding:8px"></i><span>${name}</span></li>`;

  test.for(
    Object.entries({
      'that rests while it animates': list(sorting, draggable),
      'that goes by the half it is dropped on': list(byHalves, draggable),
      'that needs a hold': list(afterHold(250)),
      'that needs its handle': list(byHandle, withHandle),
    }),
  )('%s takes the place of the other item', async ([, html]) => {
    const page = await open(html);
    const { order } = await tsaagan.ok('drag', { from: 'Ash', to: 'Damson' });
    expect(await orderIn(page)).toEqual(['Birch', 'Cedar', 'Damson', 'Ash', 'Elm']);
    expect(order).toEqual(await orderIn(page));
  });

  test('fails if the item lands elsewhere', async () => {
    const page = await open(list(`${byHalves}; list.ondrop = () => list.append(held)`, draggable));
    const result = await tsaagan.call('drag', { from: 'Ash', to: 'Cedar' });
    expectFailure(result, 'missed');
    expect(result).toMatchObject({ order: await orderIn(page), verify: { actionTaken: true } });
  });

  test('fails if the item stays, and a longer hold then moves it', async () => {
    const page = await open(list(afterHold(1500)));
    expectFailure(await tsaagan.call('drag', { from: 'Ash', to: 'Birch' }), 'missed');
    expect(await orderIn(page)).toEqual(names);
    await tsaagan.ok('drag', { from: 'Ash', to: 'Birch', hold: 1800 });
    expect((await orderIn(page)).slice(0, 2)).toEqual(['Birch', 'Ash']);
  });

  test('may put the item into the other, as into a folder', async () => {
    const page = await open(list(`${byHalves}; list.ondrop = () => held.remove()`, draggable));
    await tsaagan.ok('drag', { from: 'Ash', to: 'Cedar' });
    expect(await orderIn(page)).toEqual(names.slice(1));
  });
});

test('a drag between the nodes of a diagram is no reordering', async () => {
  const node = (name, left, top) =>
    `<div class="node" style="position:absolute;left:${left}px;top:${top}px;padding:20px;cursor:grab">${name}</div>`;
  const page =
    await open(`<div style="user-select:none">${node('Input', 50, 50)}${node('Output', 300, 120)}</div><script>
    onmousedown = (down) => { onmouseup = (up) => saw(down.target.textContent + ' to ' + up.target.textContent) }</script>`);
  await tsaagan.ok('drag', { from: 'Input', to: 'Output' });
  expect(await page.saw()).toEqual(['Input to Output']);
});

describe('the pointer at a point', () => {
  const map = `<div id="map" style="position:absolute;inset:50px auto auto 100px;width:400px;height:300px"></div>
    <div style="height:3000px"></div><script>const note = (event) => [event.clientX, event.clientY];
    map.onwheel = (event) => { event.preventDefault(); window.wheeled = note(event) };
    map.onmousemove = (event) => { window.moved = note(event) };
    map.onmousedown = (event) => { window.pressed = note(event) }</script>`;
  const near = (...point) => point.map((value) => expect.toSatisfy((actual) => Math.abs(actual - value) <= 2));

  test.for([
    ['hover', { x: 150, y: 90 }, 'moved'],
    ['hover', { selector: '#map', x: 50, y: 40 }, 'moved'],
    ['scroll', { x: 150, y: 90, pixels: 120 }, 'wheeled'],
    ['drag', { fromX: 150, fromY: 90, dx: 80, dy: 30 }, 'pressed'],
  ])('%s %j', async ([verb, args, seen]) => {
    const page = await open(map);
    await tsaagan.ok(verb, args);
    expect(await page.eval(`[${seen}, scrollY]`)).toEqual([near(150, 90), 0]);
  });

  test('needs both coordinates', async () => {
    await open(map);
    expectFailure(await tsaagan.call('hover', { x: 150 }), 'bad_usage');
  });
});

describe('a long press', () => {
  test('holds the button, and may open something under the pointer', async () => {
    const page =
      await open(`<button id="photo">Photo</button><div id="menu" hidden style="position:fixed;inset:0">Share</div><script>
      photo.onpointerdown = () => { const timer = setTimeout(() => { menu.hidden = false }, 500);
        onpointerup = () => [clearTimeout(timer), saw(menu.hidden ? 'short' : 'long')] }</script>`);
    await tsaagan.ok('click', { text: 'Photo', hold: 700, expectText: 'Share' });
    expect(await page.saw()).toEqual(['long']);
  });

  test('is refused on a disabled target', async () => {
    const page = await open(button('photo', 'Photo', 'disabled'));
    await expectRefusal(await tsaagan.call('click', { text: 'Photo', hold: 700 }), page, 'disabled');
  });
});

describe('scrolling to a text', () => {
  const rows = `const draw = (first, top) => { rows.innerHTML = Array.from({ length: 10 }, (_, n) =>
    '<div style="position:absolute;height:40px;top:' + (top + n * 40) + 'px">Order ' + (first + n + 1) + '.</div>').join('') };
    draw(0, 0);`;
  const box = (
    overflow,
    height,
  ) => `<div id="box" style="height:400px;width:400px;overflow:${overflow};position:relative">
    <div id="rows" style="height:${height}px"></div></div>`;
  const virtual = `${box('auto', 4000)}<script>${rows}
    box.onscroll = () => { const first = Math.floor(box.scrollTop / 40); draw(first, first * 40) }</script>`;
  const byWheel = `${box('hidden', 400)}<script>${rows} let first = 0; box.onwheel = (event) => { event.preventDefault();
    first = Math.max(0, Math.min(50, first + Math.round(event.deltaY / 40))); draw(first, 0) }</script>`;
  const feed = `<div id="box"></div><script>let count = 0, busy;
    const more = () => { for (let n = 0; n < 30; n++) box.insertAdjacentHTML('beforeend', '<p>Order ' + ++count + '.</p>'); busy = false };
    more(); onscroll = () => { if (!busy && scrollY + innerHeight > box.offsetHeight - 50) busy = setTimeout(more, 200) }</script>`;
  const shows = (page, text) =>
    page.eval((text) => {
      const row = [...document.querySelectorAll('#box *')].find(({ textContent }) => textContent === text);
      const { x, y, height } = row.getBoundingClientRect();
      return document.elementFromPoint(x + 5, y + height / 2) === row;
    }, text);

  test.for([
    ['a virtual list', virtual, 'Order 87.'],
    ['an endless feed', feed, 'Order 100.'],
    ['a list that only the wheel moves', byWheel, 'Order 47.'],
  ])('searches %s, onwards and back', async ([, html, text]) => {
    const page = await open(html);
    for (const wanted of [text, 'Order 12.']) {
      await tsaagan.ok('scroll', { to_text: wanted });
      expect(await shows(page, wanted)).toBe(true);
    }
  });

  test('puts back a list that lacks it', async () => {
    const page = await open(virtual);
    expectFailure(await tsaagan.call('scroll', { to_text: 'Order 0.' }), 'not_found');
    expect(await page.eval('box.scrollTop')).toBe(0);
  });

  test('says that an endless feed goes on', async () => {
    await open(feed);
    const result = await tsaagan.call('scroll', { to_text: 'Order 0.', timeout: 2000 });
    expectFailure(result, 'not_found');
    expect(result.error).toMatch(/goes on/);
  });

  test('a plain scroll moves a list that only the wheel moves', async () => {
    const page = await open(byWheel);
    expect((await tsaagan.ok('scroll', { direction: 'down', selector: '#box' })).verify.effect).toBe('changed');
    expect(await page.eval('first')).toBeGreaterThan(4);
  });
});
