import fc from 'fast-check';
import { expect, test } from 'vitest';
import { useSite, useTsaagan } from '../support/index.js';

const site = useSite();
const tsaagan = useTsaagan();
site.onlyEvents = 'none';

/** Some are a part of another, or differ from it by one character. */
const NAMES = ['Ann', 'Anna', 'Ann Lee', 'Bob', 'Invoice 104', 'Invoice 1048', 'Invoice 105', 'Cy'];
const open = '<button>Open</button>';
const LAYOUTS = [
  ['table', `<tr><td class="who"></td><td>${open}</td></tr>`],
  ['ul', `<li><span class="who"></span> ${open}</li>`],
  ['div', `<article><h3 class="who"></h3><p>Member</p><div>${open}</div></article>`],
  ['div', `<div>${open} <b class="who"></b></div>`],
];

/** Runs in the page. `keyed` moves nodes with their records, `recycled` rewrites them in place, `anew` replaces all. */
function draw(names, how, item) {
  const list = document.getElementById('list');
  const spare = how === 'anew' ? [] : [...list.children];
  const rows = names.map((name) => {
    const at = how === 'keyed' ? spare.findIndex((row) => row.record === name) : 0;
    const template = Object.assign(document.createElement('template'), { innerHTML: item });
    const row = (at >= 0 && spare.splice(at, 1)[0]) || template.content.firstChild;
    row.querySelector('.who').textContent = name;
    row.querySelector('button').onclick = () => {
      saw(name);
      document.getElementById('count').textContent++;
    };
    return Object.assign(row, { record: name });
  });
  list.replaceChildren(...rows);
}

const place = fc.nat(7);
const edit = fc.oneof(
  fc.constant(['keep']),
  fc.tuple(fc.constantFrom('move', 'duplicate', 'drop'), place, place),
  fc.tuple(fc.constantFrom('add', 'replace'), place, fc.constantFrom(...NAMES)),
);

function edited(names, [kind, from, other]) {
  const at = from % names.length;
  if (kind === 'move') return names.toSpliced(at, 1).toSpliced(other, 0, names[at]);
  if (kind === 'duplicate') return names.toSpliced(other, 0, names[at]);
  if (kind === 'drop') return names.length > 1 ? names.toSpliced(at, 1) : names;
  return kind === 'keep' ? names : names.toSpliced(at, Number(kind === 'replace'), other);
}

test('however a list is redrawn, a ref reaches its own record or nothing', { timeout: 600_000 }, async () => {
  const pages = LAYOUTS.map(([tag]) => site.page(`<${tag} id="list"></${tag}><h1 id="count">0</h1>`));
  const outcomes = new Set();
  for (const [index, [, item]] of LAYOUTS.entries()) {
    const page = await tsaagan.open(pages[index]);
    const property = fc.asyncProperty(
      fc.array(fc.constantFrom(...NAMES), { minLength: 2, maxLength: 6 }),
      place,
      fc.array(fc.tuple(edit, fc.constantFrom('keyed', 'recycled', 'anew')), { minLength: 1, maxLength: 3 }),
      async (first, chosen, changes) => {
        await page.eval(draw, first, 'anew', item);
        const { snapshot } = await tsaagan.ok('snapshot');
        const ref = [...snapshot.matchAll(/"Open" \[ref=(\w+)\]/g)][chosen % first.length][1];
        const meant = first[chosen % first.length];
        let names = first;
        for (const [change, how] of changes) {
          names = edited(names, change);
          await page.eval(draw, names, how, item);
        }
        page.log.saw.length = 0;
        const result = await tsaagan.call('click', { ref });
        outcomes.add(result.code ?? (result.selfHealed ? 'healed' : 'kept'));

        expect(await page.saw()).toEqual(result.ok ? [meant] : []);
        const isUnique = (list) => list.filter((name) => name === meant).length === 1;
        // It heals exactly when there was one such record, and there is one now.
        if (isUnique(first) && isUnique(names)) expect(result).toMatchObject({ ok: true });
        else expect(result.selfHealed).toBeUndefined();
      },
    );
    await fc.assert(property, { seed: 11 + index, numRuns: process.env.FULL ? 250 : 20 });
  }
  expect([...outcomes].sort()).toEqual(['ambiguous_target', 'healed', 'kept', 'stale_ref']);
});
