import { describe, expect, test } from 'vitest';
import { button, expectFailure, expectRefusal, repeat, useContract } from './judge.js';

const { site, tsaagan, open } = useContract();
const target = button('target', 'Target');
const named = `role="button" aria-label="Target" onclick="saw('target'); this.style.stroke = 'red'"`;
const frame = (style, source) =>
  `<iframe width="300" height="130" style="margin:150px;${style}" src="${source}"></iframe>`;

describe('a target that is hard to hit', () => {
  test.for(
    Object.entries({
      'under a pinned column': `<div id="grid" style="width:500px;overflow:auto"><table style="width:2400px"><tr>
        <th style="position:sticky;left:0;width:300px;background:white">Name</th><td style="width:600px"></td>
        <td>${target}</td></tr></table></div><script>grid.scrollLeft = 850</script>`,
      'a level line': `<svg><line ${named} x1="10" y1="40" x2="250" y2="40" stroke="black" stroke-width="2"/></svg>`,
      'a thin curve': `<svg width="600" height="400"><g ${named} stroke="black"><path d="M10 10C590 0 20 90 570 390"
        fill="none" stroke-width="2"/></g></svg>`,
      'a thin ring around another button': `<svg width="300" height="300"><circle ${named} cx="150" cy="150" r="100"
        fill="none" stroke="black" stroke-width="2"/><circle cx="150" cy="150" r="90" onclick="saw('other')"/></svg>`,
    }),
  )('%s is hit', async ([, html]) => {
    const page = await open(html);
    await tsaagan.ok('click', { role: 'button', name: 'Target' });
    expect(await page.saw()).toEqual(['target']);
  });

  test.for(['transform:rotate(180deg)', 'rotate:35deg', 'scale:-1 1'])('in a frame with %s is hit', async (style) => {
    const inner = site.page(target + button('other', 'Other'));
    await open(frame(style, inner.url));
    await tsaagan.ok('click', { text: 'Target' });
    expect(await inner.saw()).toEqual(['target']);
  });
});

describe('what is no cover', () => {
  test("a list's own options", async () => {
    const page = await open(`<select id="fruit" aria-label="Fruit" multiple size="3" style="width:300px;padding:0">
      <option>Fig<option>Kiwi<option>Lime</select>`);
    await tsaagan.ok('select', { label: 'Fruit', values: ['Fig', 'Lime'] });
    expect(await page.eval('[...fruit.selectedOptions].map(({ text }) => text)')).toEqual(['Fig', 'Lime']);
  });

  const over = 'position:absolute;inset:0;width:100%;height:100%;margin:0';
  test.for(
    Object.entries({
      'an unseen input over its drawn button': `<input id="meant" type="checkbox" style="${over};opacity:0"><button class="words">Words</button>`,
      'a field over its placeholder': `<span class="words">Words</span><input id="meant" style="${over};background:none">`,
      'a ripple in the same button': `<button><span class="words">Words</span><i id="meant" style="${over}"></i></button>`,
    }),
  )('%s', async ([, html]) => {
    const page = await open(`<div style="position:relative;width:200px">${html}</div>`);
    await tsaagan.ok('click', { selector: '.words' });
    expect(await page.clicks()).toEqual(['meant']);
  });

  test('but an unseen submit button is one', async () => {
    const page = await open(
      `<div style="position:relative">${target}<input type="submit" style="${over};opacity:0"></div>`,
    );
    await expectRefusal(await tsaagan.call('click', { text: 'Target' }), page, 'covered');
  });
});

describe('waiting for a target', () => {
  test('outlasts a view transition', async () => {
    const page = await open(`<style>::view-transition-group(root){animation-duration:1.5s}</style>${target}`);
    await page.eval('document.startViewTransition(() => document.body.append("Step 2")).ready');
    await tsaagan.ok('click', { text: 'Target' });
    expect(await page.saw()).toEqual(['target']);
  });

  test('outlasts a cover that fades slowly', async () => {
    const page = await open(`${target}<div id="veil" style="position:fixed;inset:0;background:white"></div>`);
    await page.eval('void veil.animate({ opacity: 0 }, 1300).finished.then(() => veil.remove())');
    await tsaagan.ok('click', { text: 'Target' });
    expect(await page.clicks()).toEqual(['target']);
  });

  test('lasts all of a stated timeout, through each obstacle', async () => {
    const page = await open(
      `${button('target', 'Target', 'disabled')}<div id="veil" style="position:fixed;inset:0"></div>`,
    );
    await expectRefusal(await tsaagan.call('click', { text: 'Target', timeout: 2000 }), page, 'disabled');
    await page.eval(() => {
      const { style } = document.getElementById('target');
      setTimeout(() => Object.assign(document.getElementById('target'), { disabled: false }), 900);
      setTimeout(() => [veil.remove(), Object.assign(style, { marginLeft: '-999px' })], 1200);
      setTimeout(() => style.removeProperty('margin-left'), 1600);
    });
    await tsaagan.ok('click', { text: 'Target', timeout: 8000 });
    expect(await page.clicks()).toEqual(['target']);
  });

  test('follows a page that shifts as the pointer arrives', async () => {
    const tall = 'style="display:block;height:40px"';
    const page = await open(`${button('other', 'Other', tall)}${button('target', 'Target', tall)}<script>
      document.getElementById('target').addEventListener('pointermove',
        () => other.insertAdjacentHTML('beforebegin', '<div style="height:40px">News</div>'), { once: true })</script>`);
    await tsaagan.ok('click', { text: 'Target' });
    expect(await page.saw()).toEqual(['target']);
  });
});

describe('a double click whose first half', () => {
  const files = (
    onClick,
  ) => `<ul id="list">${repeat(3, (n) => `<li><span><b>File</b> <b>number ${n}</b></span></li>`)}</ul>
    <script>list.addEventListener('click', ({ target }) => { const item = target.closest('li'); ${onClick} }, { once: true });
    ondblclick = ({ target }) => saw(target.value || target.closest('li').textContent)</script>`;
  const second = { selector: 'li:nth-child(2) span', double: true };

  test.for(
    Object.entries({
      'redraws the list': `list.innerHTML += ''`,
      'opens an editor': `item.innerHTML = '<input value="' + item.textContent + '">'`,
    }),
  )('%s is completed', async ([, onClick]) => {
    const page = await open(files(onClick));
    const text = await page.eval('list.children[1].textContent');
    await tsaagan.ok('click', second);
    expect(await page.saw()).toEqual([text]);
  });

  test('removes the item does not go on to the next', async () => {
    const page = await open(files('item.remove()'));
    expectFailure(await tsaagan.call('click', second), 'missed');
    expect(await page.saw()).toEqual([]);
  });
});

test.for([
  ['off the page', '.do { position: relative; left: -9999em } li:hover .do { left: 0 }'],
  ['not displayed', '.do { display: none } li:hover .do { display: inline }'],
  ['invisible', '.do { visibility: hidden } li:hover .do { visibility: visible }'],
])("a row's control that is %s until the pointer is on the row is clicked", async ([, style]) => {
  const row = (name) =>
    `<li><b>${name}</b> wrote today <span class="do"><button id="${name}">Archive</button></span></li>`;
  const page = await open(
    `<style>li { height: 60px } ${style}</style><ul>${['Ann', 'Bob', 'Cy'].map(row).join('')}</ul>`,
  );
  await tsaagan.ok('click', { text: 'Archive', within: 'Bob' });
  expect(await page.clicks()).toEqual(['Bob']);
});

test("another row's link is not the target, though it has the same address", async () => {
  const row = (name) =>
    `<tr style="height:40px"><td>${name}<td><a href="/edit" data-row="${name}" style="display:block;height:38px">Edit</a>`;
  const page = await open(`<div id="gap"></div><table>${['Ann', 'Bob', 'Cy'].map(row).join('')}</table><script>
    document.querySelector('[data-row=Bob]').addEventListener('pointermove', () => { gap.style.height = '42px' });
    addEventListener('click', (event) => { event.preventDefault(); saw(event.target.dataset.row); document.title += '!' });
  </script>`);
  await tsaagan.ok('click', { text: 'Edit', within: 'Bob' });
  expect(await page.saw()).toEqual(['Bob']);
});
