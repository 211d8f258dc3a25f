const trees = ['Ash', 'Birch', 'Cedar', 'Damson', 'Elm'];
const many = Array.from({ length: 40 }, (_, n) => `Track ${n + 1}`);
const card = (name) => `<div class="card" data-id="${name}">${name}</div>`;

/** The model is the order of each list. */
function sortable(lists, options, { item = card, style = '' } = {}) {
  return async (app) => {
    const { default: Sortable } = await import('sortablejs');
    const columns = Object.entries(lists).map(
      ([title, names]) => `<section><h2>${title}</h2><div class="list">${names.map(item).join('')}</div></section>`,
    );
    app.innerHTML = `<style>#app{display:flex;gap:30px} .list{width:260px;min-height:120px}
      .card{padding:12px;margin:4px;border:1px solid;background:white} ${style}</style>${columns.join('')}`;
    const made = [...app.querySelectorAll('.list')].map((list) => new Sortable(list, { animation: 150, ...options }));
    return () => made.map((each) => each.toArray().join(' ')).join(' / ');
  };
}

export const pages = {
  plain: sortable({ Trees: trees }, {}),
  fallback: sortable({ Trees: trees }, { forceFallback: true }),
  delayed: sortable({ Trees: trees }, { delay: 300 }),
  locked: sortable({ Trees: trees }, { sort: false }, { style: '.card{cursor:grab}' }),
  handle: sortable(
    { Trees: trees },
    { handle: '.grip' },
    { item: (name) => `<div class="card" data-id="${name}"><span class="grip">☰</span> <span>${name}</span></div>` },
  ),
  uneven: sortable({ Trees: trees }, {}, { style: '.card:is([data-id=Birch], [data-id=Damson]){height:90px}' }),
  tiles: sortable({ Trees: trees }, {}, { style: '.list{display:grid;grid-template-columns:repeat(3,1fr)}' }),
  long: sortable({ Tracks: many }, {}, { style: '.list{height:300px;overflow:auto}' }),
  board: sortable({ Open: trees.slice(0, 2), Doing: trees.slice(2), Done: [] }, { group: 'cards' }),
};

const drag = (name, page, from, to, model, more) => ({ name, page, call: ['drag', { from, to }], model, ...more });

export const tasks = [
  drag('an item goes down', 'plain', 'Ash', 'Damson', 'Birch Cedar Damson Ash Elm', {
    reply: { order: ['Birch', 'Cedar', 'Damson', 'Ash', 'Elm'] },
    quick: true,
  }),
  drag('an item goes to the top', 'plain', 'Elm', 'Ash', 'Elm Ash Birch Cedar Damson'),
  drag('neighbours trade places', 'plain', 'Birch', 'Cedar', 'Ash Cedar Birch Damson Elm'),
  drag('without HTML drag and drop', 'fallback', 'Ash', 'Elm', 'Birch Cedar Damson Elm Ash'),
  drag('after a delay', 'delayed', 'Damson', 'Birch', 'Ash Damson Birch Cedar Elm'),
  drag('a list that does not sort is a failure', 'locked', 'Ash', 'Cedar', trees.join(' '), { fails: 'missed' }),
  drag('by its handle', 'handle', 'Ash', 'Cedar', 'Birch Cedar Ash Damson Elm'),
  drag('a low item onto a tall one', 'uneven', 'Ash', 'Damson', 'Birch Cedar Damson Ash Elm'),
  drag('a tall item onto a low one', 'uneven', 'Damson', 'Ash', 'Damson Ash Birch Cedar Elm'),
  drag('a tile to another row', 'tiles', 'Ash', 'Elm', 'Birch Cedar Damson Elm Ash'),
  drag(
    'to an item out of view',
    'long',
    'Track 2',
    'Track 30',
    many.toSpliced(30, 0, many[1]).toSpliced(1, 1).join(' '),
  ),
  drag('a card onto one in another column', 'board', 'Ash', 'Damson', 'Birch / Cedar Ash Damson Elm / '),
  drag('a card onto the heading of a column', 'board', 'Ash', 'Done', 'Birch / Cedar Damson Elm / Ash'),
  {
    name: 'a card into an empty column',
    page: 'board',
    call: ['drag', { from: 'Birch', toSelector: 'section:last-child .list' }],
    model: 'Ash / Cedar Damson Elm / Birch',
  },
];
