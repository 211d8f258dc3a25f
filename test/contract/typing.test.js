import { describe, expect, test } from 'vitest';
import { button, expectFailure, expectRefusal, repeat, useContract } from './judge.js';

const { site, tsaagan, open, snapshot } = useContract();
const form = (fields) =>
  `<form onsubmit="saw('submitted'); this.after('Thanks'); return false">${fields}<button>Go</button></form>`;
const field = (attributes = '') => form(`<label>Field <input id="field" ${attributes}></label>`);
const area = form('<label>Field <textarea id="field">old</textarea></label>');
const type = (text, args) => tsaagan.call('type', { label: 'Field', text, ...args });

describe('text arrives exactly', () => {
  const symbols = `!"#$%&'()*+,-./:;<=>?@[\\]^_\`{|}~ aZ09`;

  test.for([
    ['type', symbols],
    ['type', 'Grüße, Æsir, façade, naïve €5'],
    ['type', '東京 한국어 مرحبا שלום'],
    ['type', '👩‍👩‍👧 ok 👍🏽'],
    ['type', '  007  '],
    ['type', 'aaabbb  AAA'],
    ['type', 'long text '.repeat(300)],
    ['type', ''],
    ['paste', `${symbols} ü東👍`],
    ['type_human', 'Hi ü@'],
  ])('%s, case %$', async ([verb, text]) => {
    const page = await open(field('value="old"'));
    const { verify } = await tsaagan.ok(verb, { label: 'Field', text, clear: true });
    expect(await page.value('field')).toBe(text);
    if (text.length < 100) expect(verify.value).toBe(text);
    expect((await page.events('input')).map(({ trusted }) => trusted)).toContain(true);
    expect(await page.saw()).toEqual([]);
  });

  test.for([
    ['type', 'one\ntwo\n\n\tthree\n'],
    ['type', 'one\r\ntwo'],
    ['paste', 'one\ntwo'],
  ])('%s %j in a text area', async ([verb, text]) => {
    const page = await open(area);
    await tsaagan.ok(verb, { label: 'Field', text, clear: true });
    expect(await page.value('field')).toBe(text.replaceAll('\r', ''));
  });

  test.for([{}, { slowly: true }])('a newline does not post a chat message, with %j', async (args) => {
    const page = await open(`${area}<script>field.onkeydown = (event) => {
      if (event.key === 'Enter' && !event.shiftKey) { event.preventDefault(); saw('posted') } }</script>`);
    expect(await type('a\nb', args)).toMatchObject({ ok: true });
    expect([await page.value('field'), await page.saw()]).toEqual(['a\nb', []]);
  });

  test('a newline neither submits a one-line field nor is lost in silence', async () => {
    const page = await open(field());
    expectFailure(await type('one\ntwo'), 'value_mismatch', 'bad_usage');
    expect(await page.saw()).toEqual([]);
  });

  test('in an editable element, replacing what it held', async () => {
    const page = await open(
      '<div id="field" contenteditable aria-label="Field"><p>Old <b>text</b></p><p>More</p></div>',
    );
    expect(await type('New <text>\nSecond')).toMatchObject({ ok: true });
    expect(await page.eval('field.innerText')).toMatch(/^New <text>\n+Second\n?$/);
  });

  test.for([
    ['a text area', 'textarea', 'field.value'],
    ['an editable element', 'div', 'field.innerText.replaceAll("\\u00a0", " ").trimEnd()'],
  ])('in %s, as 1,000 lines that the page hears of', async ([, tag, held]) => {
    const editable = tag === 'div' ? 'contenteditable' : '';
    const page = await open(`<${tag} id="field" ${editable} aria-label="Field" oninput="saw('input')">old</${tag}>`);
    const text = Array.from({ length: 1000 }, (_, n) => `line  <b>${n}</b> &amp;`).join('\n');
    expect(await type(text)).toMatchObject({ ok: true });
    expect([await page.eval(held), await page.saw()]).toEqual([text, ['input']]);
  });
});

describe('options of type', () => {
  test.for(['text', 'email'])('clear=false adds to the end of a %s field', async (kind) => {
    const page = await open(field(`type="${kind}" value="a-long-name-that-fills-the-whole-field@example"`));
    expect(await type('.com', { clear: false })).toMatchObject({ ok: true });
    expect(await page.value('field')).toBe('a-long-name-that-fills-the-whole-field@example.com');
  });

  test('paste adds to what the field holds', async () => {
    const page = await open(field('value="old"'));
    await tsaagan.ok('paste', { label: 'Field', text: ' new' });
    expect(await page.value('field')).toBe('old new');
  });

  test('slowly sends each key', async () => {
    const page = await open(field());
    await type('xyz', { slowly: true });
    expect((await page.events('keydown')).map(({ key }) => key).slice(-3)).toEqual(['x', 'y', 'z']);
  });

  test('submit submits once, after the text', async () => {
    const page = await open(field());
    expect(await type('query', { submit: true, expectText: 'Thanks' })).toMatchObject({ ok: true });
    expect([await page.value('field'), await page.saw()]).toEqual(['query', ['submitted']]);
  });

  test('no target means the focused field, and no focused field is a refusal', async () => {
    const page = await open(field());
    await expectRefusal(await tsaagan.call('type', { text: 'lost' }), page, 'not_editable', 'not_found', 'bad_usage');
    await tsaagan.ok('click', { label: 'Field' });
    await tsaagan.ok('type', { text: 'here' });
    expect(await page.value('field')).toBe('here');
  });

  test('a list that listens for keys opens', async () => {
    await open(`${field(`onkeyup="hints.textContent = 'Results for ' + this.value"`)}<p id="hints"></p>`);
    expect(await type('berlin', { expectText: 'Results for berlin' })).toMatchObject({ ok: true });
  });
});

describe('a field that does not take the text', () => {
  test.for([
    ['cuts at maxlength', 'maxlength="5"', '1234567890', '12345'],
    ['cancels letters', `onbeforeinput="return !/[a-z]/.test(event.data)"`, 'abc', ''],
    ['cancels keys', 'onkeydown="return false" onpaste="return false"', 'abc', ''],
    ['cancels the keys of a longer text', 'onkeydown="return false" onbeforeinput="return false"', 'some words', ''],
    ['strips letters', `oninput="this.value = this.value.replace(/\\D/g, '')"`, '12ab34', '1234'],
    ['drops a decimal point', `oninput="this.value = this.value.replace('.', '')"`, '12.50', '1250'],
    ['drops a minus sign', `oninput="this.value = this.value.replace('-', '')"`, '-40', '40'],
    ['is reset a moment later', `oninput="setTimeout(() => { this.value = '' })"`, 'abc', ''],
  ])('because it %s is a mismatch, and is not submitted', async ([, attributes, text, held]) => {
    const page = await open(field(attributes));
    const result = await type(text, { submit: true });
    expectFailure(result, 'value_mismatch');
    expect([result.verify.value, await page.value('field'), await page.saw()]).toEqual([held, held, []]);
  });

  test.for([
    ['paste', 'abcdefgh'],
    ['type', 'abc\ndefg'],
    ['type', 'abc '.repeat(200)],
    ['type', 'abc\n'.repeat(60)],
  ])('is a mismatch too when the text goes in at once: %s, case %$', async ([verb, text]) => {
    await open(form('<textarea aria-label="Field" maxlength="5"></textarea>'));
    const result = await tsaagan.call(verb, { label: 'Field', text });
    expectFailure(result, 'value_mismatch');
    expect(result.verify.value).toBe(text.slice(0, 5));
  });

  test('a mask that adds only punctuation is fine', async () => {
    const page = await open(
      field(`oninput="this.value = this.value.replace(/\\D/g, '').replace(/(.{4})(?=.)/g, '$1 ')"`),
    );
    expect(await type('4242424242424242')).toMatchObject({ ok: true, verify: { value: '4242 4242 4242 4242' } });
    expect(await page.value('field')).toBe('4242 4242 4242 4242');
  });

  test('a mask that moves the decimal point is not', async () => {
    await open(field(`oninput="this.value = (this.value.replace(/\\D/g, '') / 100).toFixed(2)"`));
    expectFailure(await type('1250'), 'value_mismatch');
  });

  test.for([
    [field('readonly'), 'not_editable'],
    [field('disabled'), 'disabled'],
    [button('field', 'Save'), 'not_editable'],
  ])('case %$ is refused untouched', async ([html, code]) => {
    const page = await open(html);
    await expectRefusal(await tsaagan.call('type', { selector: '#field', text: 'a b' }), page, code);
  });

  test('a field that hands the focus away does not get its neighbour overwritten', async () => {
    const page = await open(`${field('onfocus="other.focus()"')}<input id="other" value="keep">`);
    expectFailure(await type('text', { timeout: 2000 }), 'focus_lost', 'missed', 'not_editable');
    expect(await page.value('other')).toBe('keep');
  });

  test('text does not spill onto a page that opens half way, and is no success', async () => {
    const next = site.page('<input id="other" autofocus>');
    await open(field(`oninput="if (this.value.length === 2) location = '${next}'"`));
    const result = await type('abcdefghijklmnopqrstuvwxyz', { slowly: true });
    expect(result.ok).toBe(false);
    // The one key that is on its way as the page changes cannot be called back.
    expect((await next.value('other')).length).toBeLessThan(2);
  });

  test('text does not spill into a field that takes the focus half way', async () => {
    const page = await open(`${field('oninput="if (this.value.length > 2) other.focus()"')}<input id="other">`);
    const result = await type('abcdefgh');
    expect(await page.value('other')).toBe('');
    expect(result.ok).toBe((await page.value('field')) === 'abcdefgh');
  });
});

describe('special fields', () => {
  test.for([
    ['date', '2027-03-09'],
    ['time', '17:45'],
    ['datetime-local', '2027-03-09T17:45'],
    ['month', '2027-11'],
    ['range', '73'],
    ['color', '#12ab9f'],
    ['number', '-12.5'],
  ])('type=%s is set to %s, and the page is told', async ([kind, text]) => {
    const page = await open(field(`type="${kind}" step="any" oninput="saw(this.value)"`));
    expect(await type(text)).toMatchObject({ ok: true, verify: { value: text } });
    expect([await page.value('field'), (await page.saw()).at(-1)]).toEqual([text, text]);
  });

  test.for([
    ['date', '2027-02-30', '2020-01-01'],
    ['date', '03/04/2027', '2020-01-01'],
    ['color', 'reddish', '#112233'],
  ])('type=%s refuses %s and keeps its value', async ([kind, text, old]) => {
    const page = await open(field(`type="${kind}" value="${old}"`));
    expectFailure(await type(text), 'bad_usage', 'value_mismatch');
    expect(await page.value('field')).toBe(old);
  });

  test('a range past its end is not a success', async () => {
    await open(field('type="range" max="10"'));
    expectFailure(await type('50'), 'bad_usage', 'value_mismatch');
  });

  test('narrow fields side by side are not one code', async () => {
    const size = (name) => `<input aria-label="${name}" value="0" style="width:20px">`;
    const page = await open(`<div id="sizes">${['Small', 'Medium', 'Large'].map(size).join('')}</div>`);
    await tsaagan.ok('type', { label: 'Small', text: '12' });
    expect(await page.eval('[...sizes.children].map((box) => box.value)')).toEqual(['12', '0', '0']);
  });

  test.for(['480913', 'qwerty'])('the code %s with a box for each character', async (text) => {
    const box = (n) => `<input maxlength="1" size="1" aria-label="Digit ${n + 1}" oninput="this.nextSibling?.focus()">`;
    const page = await open(`<div id="code">${repeat(6, box)}</div>`);
    await tsaagan.ok('type', { label: 'Digit 1', text });
    expect(await page.eval('[...code.children].map((box) => box.value).join()')).toBe([...text].join());
  });
});

describe('a password is in no output', () => {
  const reveal = `<button type="button" onclick="field.type = 'text'">Show</button>`;
  const everyRead = async () => [
    await snapshot({ full: true }),
    await tsaagan.ok('find', { role: 'textbox' }),
    await tsaagan.ok('extract', { format: 'markdown' }),
  ];

  test('when typed, nor once it is shown', async () => {
    const page = await open(field('type="password"') + reveal);
    const outputs = [await type('c0rrect-h0rse'), await everyRead()];
    outputs.push(await tsaagan.ok('click', { text: 'Show' }), await everyRead());
    expect(await page.eval('[field.type, field.value]')).toEqual(['text', 'c0rrect-h0rse']);
    expect(JSON.stringify(outputs)).not.toContain('h0rse');
  });

  test('when filled in by the page, nor once it is shown', async () => {
    await open(field('type="password" value="battery-st4ple"') + reveal);
    const outputs = [await everyRead(), await tsaagan.ok('click', { text: 'Show' }), await everyRead()];
    expect(JSON.stringify(outputs)).not.toContain('st4ple');
  });

  test('when it is cut short', async () => {
    await open(field('type="password" maxlength="9"'));
    const result = await type('tr0ub4dor-and-3');
    expectFailure(result, 'value_mismatch');
    expect(JSON.stringify(result)).not.toContain('tr0ub4dor');
  });
});

describe('keys', () => {
  const fields = form('<input id="first" aria-label="First" value="abc"><input id="second" aria-label="Second">');

  test.for([
    ['press', 'Escape', [{ key: 'Escape', modifiers: [] }]],
    ['press', 'shift+ArrowLeft', [{ key: 'ArrowLeft', modifiers: ['Shift'] }]],
    ['press', 'ctrl + b', [{ key: 'b', modifiers: ['Control'] }]],
    ['press', '? Home down', [{ key: '?' }, { key: 'Home' }, { key: 'ArrowDown' }]],
    ['key_human', 'space', [{ key: ' ' }]],
  ])('%s %s reaches the focused field, and every key comes up again', async ([verb, keys, expected]) => {
    const page = await open(`${fields}<script>first.focus(); onkeyup = () => document.body.append('up ')</script>`);
    await tsaagan.ok(verb, { keys });
    const downs = await page.events('keydown');
    expect(downs.filter(({ key }) => !['Shift', 'Control'].includes(key))).toMatchObject(
      expected.map((event) => ({ ...event, id: 'first', trusted: true })),
    );
    await expect.poll(() => page.events('keyup')).toHaveLength(downs.length);
  });

  test('editing shortcuts, Tab and Enter do what they do for a person', async () => {
    const page = await open(fields);
    await tsaagan.ok('press', { label: 'First', keys: 'Mod+A Backspace x Tab y' });
    await tsaagan.ok('press', { keys: 'Enter', expectText: 'Thanks' });
    expect([await page.value('first'), await page.value('second'), await page.saw()]).toEqual([
      'x',
      'y',
      ['submitted'],
    ]);
  });

  test('pressing a key on a button does not also click it', async () => {
    const page = await open(button('save', 'Save'));
    await tsaagan.ok('press', { text: 'Save', keys: 'Enter' });
    expect(await page.saw()).toEqual(['save']);
  });
});
