import { describe, expect, test } from 'vitest';
import { expectFailure, expectRefusal, repeat, useContract } from './judge.js';

const { tsaagan, open } = useContract();

describe('an editor', () => {
  const hiddenInput = (script) => `
    <div id="editor" style="position:relative;width:400px;height:80px" onmousedown="keys.focus(); return false">
      <textarea id="keys" aria-label="Code" style="position:absolute;opacity:0"></textarea>
      <pre id="shown" style="position:absolute;inset:0;margin:0">DROP TABLE a;</pre>
    </div><script>${script}</script>`;

  test('that keeps its text out of its input is replaced whole', async () => {
    const page = await open(
      hiddenInput(`let kept = shown.textContent;
        keys.onkeydown = ({ key, ctrlKey, metaKey }) => {
          if (key === 'a' && (ctrlKey || metaKey)) [keys.value, kept] = [shown.textContent, ''];
        };
        keys.oninput = () => (shown.textContent = keys.value + kept)`),
    );
    const { verify } = await tsaagan.ok('type', { selector: '#shown', text: 'SELECT 1;' });
    expect([await page.eval('shown.textContent'), verify.value]).toEqual(['SELECT 1;', 'SELECT 1;']);
  });

  test('that keeps its old text is a mismatch', async () => {
    await open(
      hiddenInput(`keys.oninput = () => (shown.textContent += keys.value);
        keys.oncopy = (event) => { event.clipboardData.setData('text/plain', shown.textContent); return false }`),
    );
    const result = await tsaagan.call('type', { label: 'Code', text: 'SELECT 1;' });
    expectFailure(result, 'value_mismatch');
    expect(result.verify.value).toBe('DROP TABLE a;SELECT 1;');
  });

  test('that cannot be read back says so', async () => {
    const page = await open(hiddenInput(`keys.oninput = () => { shown.textContent += keys.value; keys.value = '' }`));
    const { verify, warning } = await tsaagan.ok('type', { label: 'Code', text: 'SELECT 1;' });
    expect(await page.eval('shown.textContent')).toBe('DROP TABLE a;SELECT 1;');
    expect([verify.value, warning]).toEqual([undefined, expect.stringContaining('could not be read back')]);
  });

  test('on a bare EditContext is replaced', async () => {
    const page = await open(`<div id="editor" role="textbox" aria-label="Code" tabindex="0">old</div><script>
      editor.editContext = new EditContext({ text: 'old' });
      editor.editContext.ontextupdate = () => (editor.textContent = editor.editContext.text)</script>`);
    const { verify } = await tsaagan.ok('type', { label: 'Code', text: 'new words' });
    expect([await page.eval('editor.editContext.text'), verify.value]).toEqual(['new words', 'new words']);
  });

  test('that makes new blocks of pasted lines is read back from them', async () => {
    const page =
      await open(`<div id="blocks"><p contenteditable aria-label="Block" style="height:20px"></p></div><script>
      blocks.onpaste = ({ target, clipboardData }) => {
        const lines = clipboardData.getData('text/plain').split('\\n');
        target.closest('p').outerHTML = lines.map((line) => '<p contenteditable>' + line + '</p>').join('');
        blocks.lastChild.focus();
        return false;
      }</script>`);
    const { verify } = await tsaagan.ok('type', { label: 'Block', text: 'One\nTwo' });
    expect(await page.eval('[...blocks.children].map((block) => block.textContent)')).toEqual(['One', 'Two']);
    expect(verify.value).toBe('One\nTwo');
  });

  test('two separate ones are not taken for one document', async () => {
    const page = await open('<div id="both"><p contenteditable>Title</p><p contenteditable>Body</p></div>');
    expectFailure(await tsaagan.call('type', { selector: '#both', text: 'New' }), 'ambiguous_target');
    expect(await page.eval('both.textContent')).toBe('TitleBody');
  });
});

describe('a phrase', () => {
  const area = '<textarea id="field" aria-label="Note">a cat, a catalogue, a cat</textarea>';

  test('is selected by its occurrence as a whole word, and replaced by a paste', async () => {
    const page = await open(area);
    expect(await tsaagan.ok('select', { label: 'Note', phrase: 'cat', occurrence: 2 })).toMatchObject({
      selection: 'cat',
    });
    await tsaagan.ok('paste', { text: 'dog' });
    expect(await page.value('field')).toBe('a cat, a catalogue, a dog');
  });

  test.for([
    ['cat', 'ambiguous_target'],
    ['cow', 'not_found'],
  ])('%s is refused as %s', async ([phrase, code]) => {
    const page = await open(area);
    await expectRefusal(await tsaagan.call('select', { label: 'Note', phrase }), page, code);
  });
});

test('a terminal that swallows its keys gets them, and Enter', async () => {
  const page = await open(`<textarea id="keys" aria-label="Terminal input" rows="1"></textarea><pre id="shown">$ </pre>
    <script>keys.onkeydown = ({ key }) => { shown.append(key === 'Enter' ? ' ran' : key); return false }</script>`);
  await tsaagan.ok('type', { label: 'Terminal input', text: 'echo hello', submit: true });
  expect(await page.eval('shown.textContent')).toBe('$ echo hello ran');
});

test('a cell that takes keys itself gets them', async () => {
  const page = await open(`<table border><tr><td tabindex="0">Bolt<td id="count" tabindex="0" width="60"></table>
    <script>onkeydown = ({ key, target }) => { if (key.length === 1) target.append(key) }</script>`);
  const { verify } = await tsaagan.ok('type', { selector: '#count', text: '42' });
  expect([await page.eval('count.textContent'), verify.value]).toEqual(['42', '42']);
});

describe('boxes that share a code', () => {
  const boxes = (
    moveOn,
  ) => `<div id="code">${repeat(4, (n) => `<input maxlength="1" size="1" value="9" aria-label="Digit ${n + 1}">`)}</div>
    <script>code.oninput = ({ target }) => {
      const next = () => target.value && target.nextSibling?.focus();
      ${moveOn};
      const whole = [...code.children].map((box) => box.value).join('');
      if (whole.length === 4) saw(whole);
    }</script>`;

  test.for(['next()', 'setTimeout(next, 40)', ''])(
    'send only the new code, when they move on by %j',
    async (moveOn) => {
      const page = await open(boxes(moveOn));
      await tsaagan.ok('type', { label: 'Digit 1', text: '4809' });
      expect(await page.saw()).toEqual(['4809']);
    },
  );

  test('refuse a code that is too long', async () => {
    const page = await open(boxes('next()'));
    await expectRefusal(await tsaagan.call('type', { label: 'Digit 1', text: '48091' }), page, 'bad_usage');
  });
});

describe('a value that is stepped to', () => {
  const stepper = (role, keys) => `<div id="field" role="${role}" aria-label="Level" tabindex="0" aria-valuemin="-10"
    aria-valuemax="50" aria-valuenow="20" onkeydown="this.ariaValueNow -= ${keys}[event.key] ?? 0">Level</div>`;

  test.for([
    ['slider', '{ArrowLeft: 1, ArrowRight: -1}', '-8'],
    ['spinbutton', '{ArrowDown: 2, ArrowUp: -2}', '26'],
  ])('a %s is set', async ([role, keys, text]) => {
    const page = await open(stepper(role, keys));
    const { verify } = await tsaagan.ok('type', { label: 'Level', text });
    expect([await page.eval('field.ariaValueNow'), verify.value]).toEqual([text, text]);
  });

  test.for(['51', 'loud', '1 2'])('%j is refused untouched', async (text) => {
    const page = await open(stepper('slider', '{}'));
    await expectRefusal(await tsaagan.call('type', { label: 'Level', text }), page, 'bad_usage');
  });
});

test.for([
  ['date', '2027-03-09', ''],
  ['date', '1999-12-31', 'value="2020-02-02" max="2030-01-01"'],
  ['time', '00:05', 'value="13:00"'],
  ['time', '17:45:30', 'step="1"'],
  ['datetime-local', '2027-03-09T17:45', ''],
  ['month', '2027-11', ''],
  ['range', '73', ''],
])('type=%s is set to %s by keys wherever the input is real', async ([kind, text, attributes]) => {
  const page = await open(`<input id="field" aria-label="Field" type="${kind}" ${attributes}>`);
  const { via } = await tsaagan.ok('type', { label: 'Field', text });
  const real = tsaagan.via.input === 'os';
  const trusted = new Set((await page.events('input')).map((event) => event.trusted));
  expect([await page.value('field'), [...trusted], via.input]).toEqual([text, [real], real ? 'os' : 'script']);
});

describe('a field that takes its text when it is left', () => {
  test('is left, if it is a spin button or has a calendar', async () => {
    const page =
      await open(`<input role=spinbutton aria-label=Weight onblur="saw(value); value = parseInt(value) + ' kg'">
      <p><input aria-label=Due onfocus="days.hidden = false" onblur="saw(value); days.hidden = true">
      <div id=days hidden style="position: absolute; margin-top: -12px; height: 90px">24 25 26 27 28</div>`);
    await tsaagan.ok('type', { label: 'Due', text: '2027-03-14' });
    expect(await page.saw()).toEqual(['2027-03-14']);
    expect((await tsaagan.ok('type', { label: 'Weight', text: '12' })).verify.value).toBe('12 kg');
  });

  test('fails if it then takes the text back, and a plain field keeps the focus', async () => {
    const page = await open(
      `<input aria-label=Due aria-haspopup=dialog onblur="value = ''"><input id=plain aria-label=Search>`,
    );
    expectFailure(await tsaagan.call('type', { label: 'Due', text: '2027-13-45' }), 'value_mismatch');
    await tsaagan.ok('type', { label: 'Search', text: '2027-03-14' });
    expect(await page.eval('document.activeElement.id')).toBe('plain');
  });
});

test('a placeholder that turns into a field is typed in, and no other button is pressed for that', async () => {
  const page = await open(`<button onclick="saw('pressed')">Add note</button>
    <p role=button aria-label="Add block" onclick="outerHTML = '<input id=made>'; made.focus()">Type here</p>`);
  await tsaagan.ok('type', { label: 'Add block', text: 'Boats' });
  expectFailure(await tsaagan.call('type', { selector: 'button', text: 'Boats' }), 'not_editable');
  expect([await page.value('made'), await page.saw()]).toEqual(['Boats', []]);
});
