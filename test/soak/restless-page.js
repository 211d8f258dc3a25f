/** Runs in the page: a list that redraws, recycles its rows, shifts and covers itself, all by one seed. */
function restless(seed) {
  let state = seed;
  const random = (below) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % below;
  };
  let nextNumber = 1000;
  const parcel = () => ({ name: `Parcel ${++nextNumber}`, note: '', size: 'S', done: false });
  let items = Array.from({ length: 8 }, parcel);
  const [list, spacer, cover, status] = ['list', 'spacer', 'cover', 'status'].map((id) => document.getElementById(id));
  const cells = [
    '',
    '<button>Star</button>',
    '<input name="note" aria-label="Note">',
    '<select name="size" aria-label="Size"><option>S<option>M<option>L</select>',
    '<input name="done" aria-label="Done" type="checkbox">',
  ];
  const stateOf = (field) => (field.type === 'checkbox' ? 'checked' : 'value');
  const itemOf = (element) => items[element?.closest('tr')?.sectionRowIndex];
  const show = () => {
    for (const [index, item] of items.entries()) {
      const row = list.rows[index];
      row.cells[0].textContent = item.name;
      for (const field of row.querySelectorAll('[name]')) field[stateOf(field)] = item[field.name];
    }
  };
  let droppedRows = [];
  const redraw = () => {
    droppedRows.push(...Array.from(list.rows, (row) => new WeakRef(row)));
    list.innerHTML = `<tr><td>${cells.join('<td>')}`.repeat(items.length);
    show();
  };
  const disturbances = [
    redraw,
    () => {
      items.push(...items.splice(random(items.length), 1));
      show();
    },
    () => {
      items = [...items.slice(1), parcel()];
      show();
    },
    () => {
      spacer.style.height = `${random(90)}px`;
    },
    () => {
      cover.style.top = `${random(600)}px`;
    },
  ];

  addEventListener('click', ({ target }) => {
    if (target === cover) saw({ got: 'cover' });
    if (target.localName !== 'button') return;
    saw({ got: 'star', name: itemOf(target)?.name });
    status.textContent = `Starred ${itemOf(target)?.name} (${random(100_000)})`;
  });
  addEventListener('input', ({ target }) => {
    const [item, value] = [itemOf(target), target[stateOf(target)]];
    if (item) item[target.name] = value;
    saw({ got: target.name, name: item?.name, value });
  });
  const noteHover = () => saw({ over: itemOf(list.querySelector('button:hover'))?.name ?? '' });
  for (const type of ['pointerover', 'pointermove']) addEventListener(type, noteHover);

  /** Every parcel that has been shown of late, as it last stood. */
  const recent = new Map();
  window.parcelNamed = (name) => recent.get(name);
  window.footprint = async () => {
    // Only the last resort empties V8's cache of compiled scripts, to which every call adds.
    const collect = () => gc({ type: 'major', execution: 'async', flavor: 'last-resort' });
    await collect();
    droppedRows = droppedRows.filter((row) => row.deref());
    await collect();
    return { pageHeapMb: performance.memory.usedJSHeapSize / 2 ** 20, droppedRowsAlive: droppedRows.length };
  };

  redraw();
  (function disturb() {
    disturbances[random(disturbances.length)]();
    for (const item of items) recent.set(item.name, item);
    if (recent.size > 500) recent.delete(recent.keys().next().value);
    noteHover();
    setTimeout(disturb, 10 + random(150));
  })();
}

export const restlessPage = (
  seed,
) => `<div id="spacer"></div><table><tbody id="list"></tbody></table><p id="status"></p>
  <div id="cover" style="position:fixed;left:0;top:600px;width:100%;height:50px;background:#ccc">Offer</div>
  <style>body { height: 130vh; overflow-anchor: none }</style><script>(${restless})(${seed})</script>`;
