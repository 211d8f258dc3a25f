export const OLD_CODE = Array.from({ length: 120 }, (_, n) => `drop("table ${n}");`).join('\n');
export const OLD_PROSE = ['The quick brown fox.', 'It jumps over the dog.'];

const NESTED = 'if (a) {\n  run("x");\n\n\treturn [\n}';
const LONG = Array.from({ length: 300 }, (_, n) => `keep(${n});`).join('\n');

/** For a page that starts with `OLD_CODE`, and whose model is `{text, selected}`. */
export function codeEditorTasks(page, target) {
  const typing = (name, text, more) => ({
    name: `${page}: ${name}`,
    page,
    call: ['type', { ...target, text }],
    model: { text, selected: '' },
    reply: text.length < 100 ? { verify: { value: text } } : {},
    ...more,
  });
  return [
    typing('one line replaces more than is drawn', 'SELECT 1;', { quick: true }),
    typing('brackets stay open and lines keep their indent', NESTED),
    typing('300 lines', LONG),
    typing('nothing', ''),
    {
      name: `${page}: by ref, a word that it would complete`,
      page,
      call: ['type', async ({ ref }) => ({ ref: await ref('textbox'), text: 'call("é", dro' })],
      model: { text: 'call("é", dro', selected: '' },
    },
    {
      name: `${page}: text is added at the end`,
      page,
      call: ['paste', { ...target, text: '\nend(' }],
      model: { text: `${OLD_CODE}\nend(`, selected: '' },
    },
    {
      name: `${page}: a phrase out of view is selected`,
      page,
      call: ['select', { ...target, phrase: 'table 57' }],
      model: { text: OLD_CODE, selected: 'table 57' },
      reply: { selection: 'table 57' },
    },
  ];
}

/** For a page that starts with `OLD_PROSE`, and whose model is `{paragraphs, selected}`. */
export function proseEditorTasks(page, target) {
  const typing = (name, paragraphs, more) => ({
    name: `${page}: ${name}`,
    page,
    call: ['type', { ...target, text: paragraphs.join('\n') }],
    model: { paragraphs, selected: '' },
    ...more,
  });
  return [
    typing('one line replaces all', ['Dear Zoë, <b>hello</b>']),
    typing('three paragraphs', ['One', 'Two & a half', 'Three'], { quick: true }),
    typing('an address replaces the text, and does not link it', ['https://example.org/a']),
    {
      name: `${page}: a phrase is selected`,
      page,
      call: ['select', { ...target, phrase: 'jumps over' }],
      model: { paragraphs: OLD_PROSE, selected: 'jumps over' },
      reply: { selection: 'jumps over' },
    },
  ];
}
