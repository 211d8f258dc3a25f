import { expect, test } from 'vitest';
import { refOf } from '../support/index.js';
import { expectFailure, useContract } from './judge.js';

const { tsaagan, open, snapshot } = useContract();
const layer = 'position:fixed;inset:0';

test('a dialog that follows a fading veil is in the reply, and hides the page', async () => {
  await open(`<button id="add">Add</button><div id="veil" style="${layer};background:#000;opacity:0;transition:opacity .4s;pointer-events:none"></div>
    <div class="modal" id="sheet" style="${layer}" hidden><p style="position:relative;background:#fff"><input aria-label="Label"></div>
    <script>add.onclick = () => { veil.style.opacity = 0.5; veil.append(' ') }; veil.ontransitionend = () => { sheet.hidden = false }</script>`);
  const { verify } = await tsaagan.ok('click', { text: 'Add' });
  expect(verify.changes.join('\n')).toContain('+ textbox "Label"');
  expect(await snapshot()).not.toContain('"Add"');
});

test("a dialog's button outlasts our typing, but not a change of record", async () => {
  const page = await open(`<div role="dialog"><p>Rename file</p><input id="file" aria-label="Name" value="old.txt">
    <button id="ok" onclick="saw(file.value); this.after('Renamed')">OK</button></div>`);
  const ref = refOf(await snapshot(), 'OK');
  await tsaagan.ok('type', { label: 'Name', text: 'new.txt' });
  await page.eval('file.value = "other.txt"');
  expectFailure(await tsaagan.call('click', { ref }), 'stale_ref');
  await page.eval('file.value = "new.txt"');
  await tsaagan.ok('click', { ref });
  expect(await page.saw()).toEqual(['new.txt']);
});

test('a new panel shows its fields past a long toolbar, and rows only where they tell twins apart', async () => {
  const tools = Array.from({ length: 25 }, (_, n) => `<button>Tool ${n}</button>`).join('');
  const files = ['Ann', 'Bob'].map((who) => `<li>${who} <button>Open</button>`).join('');
  await open(`<button onclick="panel.hidden = false">Edit</button>
    <section id="panel" hidden><h2>Other note</h2><ul>${files}</ul>${tools}<textarea aria-label="Body"></textarea></section>`);
  const changes = (await tsaagan.ok('click', { text: 'Edit' })).verify.changes.join('\n');
  expect(changes).toContain('textbox "Body"');
  expect(changes).toMatch(/button "Open" \[ref=e\d+\] \(in "Bob"\)/);
  expect(changes).toMatch(/button "Tool 0" \[ref=e\d+\]$/m);
});

test('a list of controls has each once, unindented, and a clue to those with no name', async () => {
  await open(`<div role="toolbar"><span style="cursor:pointer" title="Cut"><button aria-label="Cut"></button></span>
    <button class="btn"><i class="fa fa-fw fa-bold"></i></button><button id="some-app-main-view-zoom-out"></button></div>`);
  expect((await snapshot({ interactive: true })).replace(/ \[ref=e\d+\]/g, '').split('\n')).toEqual([
    '- button "Cut"',
    '- button [icon=bold]',
    '- button [#…main-view-zoom-out]',
  ]);
});
