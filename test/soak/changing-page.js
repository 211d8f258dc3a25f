/** Runs in the page: a list of parcels in one of several layouts, which changes whenever it is asked to. */
function changing(layout) {
  const STATES = ['Packed', 'Shipped', 'Late'];
  const star = '<button class="star">Star</button>';
  const [who, state, note] = ['<b class="who"></b>', '<span class="state"></span>', '<input aria-label="Note">'];
  const [container, row] = {
    table: [
      '<table><thead><tr><th>Parcel<th>State<th>Note<th>Spare<th></thead><tbody id="list"></table>',
      `<tr><td>${who}<td>${state}<td>${note}<td class="spare"><td>${star}`,
    ],
    list: [
      '<ul id="list"></ul>',
      `<li>${state} ${who} ${note} ${star}<ul><li>Scan <i class="scan"></i><li>Weighed</ul></li>`,
    ],
    cards: [
      '<div id="list" style="display:flex;flex-wrap:wrap"></div>',
      `<div class="card"><div><h3>${who}</h3></div><p>${state}</p><div>${note}</div><div>${star}</div></div>`,
    ],
    rows: ['<div id="list"></div>', `<div class="row">${who} ${state} ${note} ${star}</div>`],
  }[layout];
  const pager = '<div><button class="pager">More</button></div>';
  document.getElementById('app').innerHTML =
    `<h2>Latest: <b id="latest"></b></h2>${pager}${container}<p id="tally"></p>${pager}`;
  const byId = (id) => document.getElementById(id);
  let number = 1000;
  const parcel = () => ({ name: `Parcel ${++number}`, state: STATES[number % 3], note: '', locked: number % 4 === 0 });
  let items = Array.from({ length: 7 }, parcel);
  let ticks = 0;
  const itemOf = (element) => items[[...byId('list').children].findIndex((each) => each.contains(element))];
  const show = () => {
    for (const [index, item] of items.entries()) {
      const part = (selector) => byId('list').children[index].querySelector(selector);
      part('.who').textContent = item.name;
      part('.state').textContent = item.state;
      part('.scan')?.replaceChildren(ticks);
      part('input').value = item.note;
      part('.star').hidden = item.locked;
    }
    byId('latest').textContent = items[ticks % items.length].name;
    byId('tally').textContent = `${ticks} updates`;
  };
  const redraw = () => {
    byId('list').innerHTML = row.repeat(items.length);
  };
  const changes = [
    redraw,
    (at) => items.push(...items.splice(at, 1)),
    () => {
      items = [...items.slice(1), parcel()];
    },
    (at) => {
      items[at].state = STATES[(STATES.indexOf(items[at].state) + 1) % 3];
    },
    () => ticks++,
    () => history.replaceState(null, '', '?draft_id=5'),
  ];
  window.change = (picks) => {
    for (const [kind, at] of picks) changes[kind % changes.length](at % items.length);
    show();
    return items;
  };
  addEventListener('click', ({ target }) => {
    const pagers = [...document.querySelectorAll('.pager')];
    if (target.matches('.star, .spare')) saw(`${target.className} ${itemOf(target).name}`);
    if (pagers.includes(target)) saw(`pager ${pagers.indexOf(target) + 1}`);
    ticks++;
    byId('tally').textContent = `${ticks} updates`;
  });
  addEventListener('input', ({ target }) => {
    itemOf(target).note = target.value;
    saw(`note ${itemOf(target).name}`);
  });
  redraw();
  show();
}

export const LAYOUTS = ['table', 'list', 'cards', 'rows'];

export const changingPage = (layout) => `<main id="app"></main><script>(${changing})('${layout}')</script>`;
