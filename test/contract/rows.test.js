import { describe, expect, test } from 'vitest';
import { useContract } from './judge.js';

const { tsaagan, open } = useContract();
const remove = '<button class="remove">Remove</button>';

/** A list that keeps its nodes and rewrites each `.who`, as virtual lists and unkeyed frameworks do. */
function recyclingList(item, container = '<div id="list">#</div>', names = ['Ann', 'Bob', 'Cy']) {
  return `${container.replace('#', item.repeat(names.length))}<script>
    let shown;
    const show = (names) => document.querySelectorAll('.who').forEach((who, index) => {
      who[who.matches('input') ? 'value' : who.matches('[aria-label]') ? 'ariaLabel' : 'textContent'] = (shown = names)[index];
    });
    document.querySelectorAll('.remove').forEach((control, index) => {
      control.addEventListener('click', () => { saw(shown[index]); document.body.append('Removed') });
    });
    show(${JSON.stringify(names)})</script>`;
}

async function refOfRemove(index) {
  return (await tsaagan.ok('find', { selector: '.remove' })).matches[index].ref;
}

describe("a recycled row's button is never taken for its predecessor's", () => {
  const table = '<table>#</table>';

  test.for([
    ['the name is a button', `<li><button class="who"></button>${remove}</li>`, '<ul>#</ul>'],
    ['the name is in a field', `<tr><td><input class="who"><td>Active<td>${remove}`, table],
    ['the name is only a label', `<li><i class="who" role="img" aria-label="">*</i>${remove}</li>`, '<ul>#</ul>'],
    ['the name follows the button, with no wrapper', `${remove}<span class="who"></span><br>`],
    ['the name comes before it, with no wrapper', `<span class="who"></span>${remove}<br>`],
    [
      'the name comes after a long text',
      `<tr><td>${'Standard terms apply. '.repeat(20)}<td class="who"><td>${remove}`,
      table,
    ],
    ['the button is in a list of actions', `<tr><td class="who"><td><ul><li>${remove} for good<li>Keep</ul>`, table],
    ['the button is in a second row', `<tr><td class="who"><tr><td>Actions: ${remove}`, table],
    [
      'the button is deep in its card',
      `<div><b class="who"></b>${'<div>'.repeat(12)}${remove}${'</div>'.repeat(12)}</div>`,
    ],
    ['the control is a box', `<tr><td><input type="checkbox" class="remove"><td class="who">`, table],
  ])('when %s', async ([, item, container]) => {
    const page = await open(recyclingList(item, container));
    const bob = await refOfRemove(1);
    await page.eval(`show(['Ann', 'Cy', 'Di'])`);
    const result = await tsaagan.call('click', { ref: bob, confirm: true });
    expect([await page.saw(), result.ok]).toEqual([[], false]);

    await page.eval(`show(['Ann', 'Bob', 'Cy'])`);
    await tsaagan.ok('click', { ref: bob, confirm: true });
    expect(await page.saw()).toEqual(['Bob']);
  });

  test.for([
    ['press', { keys: 'Enter' }, 'keydown'],
    ['press', { keys: 'Space' }, 'keyup'],
    ['hover', {}, 'pointerover'],
  ])('when it is recycled just as the input of %s arrives', async ([verb, args, event]) => {
    const page = await open(`${recyclingList(`<li><b class="who"></b>${remove}</li>`, '<ul>#</ul>')}<script>
      addEventListener('${event}', ({ target }) => target.matches('.remove') && show(['Ann', 'Cy', 'Di']), true)</script>`);
    const result = await tsaagan.call(verb, { ref: await refOfRemove(1), confirm: true, ...args });
    expect([await page.saw(), result.code]).toEqual([[], expect.stringMatching(/missed|stale_ref/)]);
  });

  test.for([
    ['an article', `<article><h2 class="who"></h2>${remove}</article>`],
    ['a dialog', `<div role="dialog"><h2>Are you sure?</h2><p>This removes <b class="who"></b>.</p>${remove}</div>`],
    ['a pane under a heading', `<section><h2 class="who"></h2><p>Member since May.</p>${remove}</section>`],
  ])('when it is alone in %s that now shows another record', async ([, item]) => {
    const page = await open(recyclingList(item, undefined, ['Bob']));
    const bob = await refOfRemove(0);
    await page.eval(`show(['Cy'])`);
    await tsaagan.call('click', { ref: bob, confirm: true });
    expect(await page.saw()).toEqual([]);
  });

  const rows = recyclingList(`<li style="height:60px"><span class="who"></span>${remove}</li>`, '<ul id="list">#</ul>');

  test.for([
    [
      'behind a loading cover that is waited out',
      `<div id="cover" style="position:fixed;inset:0;background:white"></div>`,
      `cover.animate({ opacity: [1, 0.5] }, 400).onfinish = () => { show(['Ann', 'Cy', 'Bob']); cover.remove() }`,
    ],
    [
      'as it stops sliding',
      '',
      `list.animate({ translate: ['300px', '0'] }, 400).onfinish = () => show(['Ann', 'Cy', 'Bob'])`,
    ],
    [
      'by the scroll that brings it into view',
      '<style>ul{margin:3000px 0}</style>',
      `onscroll = () => show(['Ann', 'Cy', 'Bob'])`,
    ],
    [
      'as the pointer arrives',
      '<style>ul{margin:200px}</style>',
      `list.onmousemove = () => show(['Ann', 'Cy', 'Bob'])`,
    ],
  ])('when it is recycled %s', async ([, extra, change]) => {
    const page = await open(rows);
    const bob = await refOfRemove(1);
    await page.eval(`document.body.insertAdjacentHTML('beforeend', ${JSON.stringify(extra)}); void (${change})`);
    const result = await tsaagan.call('click', { ref: bob, confirm: true });
    expect(await page.saw()).toEqual(result.ok ? ['Bob'] : []);
  });
});

test("typing in a row's fields does not cut off its button", async () => {
  const page = await open(
    recyclingList(`<tr><td><input class="who"><td><input class="note"><td>${remove}`, '<table>#</table>'),
  );
  const { matches } = await tsaagan.ok('find', { selector: 'tr:nth-child(2) :is(input, button)' });
  await tsaagan.ok('type', { ref: matches[0].ref, text: 'Robert' });
  await tsaagan.ok('type', { ref: matches[1].ref, text: 'On leave' });
  await tsaagan.ok('click', { ref: matches[2].ref, confirm: true });
  expect(await page.saw()).toEqual(['Bob']);
});

test('a row whose age ticks on is still the same row', async () => {
  const page = await open(
    recyclingList(`<tr><td class="who"><td><time>5 seconds ago</time><td>${remove}`, '<table>#</table>'),
  );
  const bob = await refOfRemove(1);
  await page.eval(`for (const time of document.querySelectorAll('time')) time.textContent = '1 minute ago'`);
  await tsaagan.ok('click', { ref: bob, confirm: true });
  expect(await page.saw()).toEqual(['Bob']);
});
