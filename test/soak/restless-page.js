/** Runs in the page: a list that redraws, recycles its rows, shifts and covers itself, all by one seed. */
function restless(seed) {
  let state = seed;
  const random = (below) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % below;
  };
  let nextNumber = 1000;
  let items = Array.from({ length: 8 }, () => `Parcel ${++nextNumber}`);
  const [list, spacer, cover, status] = ['list', 'spacer', 'cover', 'status'].map((id) => document.getElementById(id));
  const row = '<td></td><td><button>Star</button></td><td><input aria-label="Note"></td>';
  const show = () => {
    for (const [index, name] of items.entries()) list.rows[index].cells[0].textContent = name;
  };
  const redraw = () => {
    list.innerHTML = items.map(() => `<tr>${row}</tr>`).join('');
    show();
  };
  const disturbances = [
    redraw,
    () => {
      items.push(...items.splice(random(items.length), 1));
      show();
    },
    () => {
      items = [...items.slice(1), `Parcel ${++nextNumber}`];
      show();
    },
    () => {
      spacer.style.height = `${random(90)}px`;
    },
    () => {
      cover.style.top = `${random(600)}px`;
    },
  ];
  const nameOf = ({ target }) => target.closest('tr')?.cells[0].textContent;
  addEventListener('click', (event) => {
    if (event.target === cover) saw('cover');
    if (event.target.localName !== 'button') return;
    saw(`star ${nameOf(event)}`);
    status.textContent = `Starred ${nameOf(event)} (${random(100_000)})`;
  });
  addEventListener('input', (event) => saw(`note ${nameOf(event)} ${event.target.value}`));
  redraw();
  (function disturb() {
    disturbances[random(disturbances.length)]();
    setTimeout(disturb, 10 + random(150));
  })();
}

export const restlessPage = (
  seed,
) => `<div id="spacer"></div><table><tbody id="list"></tbody></table><p id="status"></p>
  <div id="cover" style="position:fixed;left:0;top:600px;width:100%;height:50px;background:#ccc">Offer</div>
  <script>(${restless})(${seed})</script>`;
