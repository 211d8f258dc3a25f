import { OLD_PROSE, proseEditorTasks } from '../support/editor-tasks.js';

export const pages = {
  async blocks(app) {
    const { default: EditorJS } = await import('@editorjs/editorjs');
    const blocks = OLD_PROSE.map((text) => ({ type: 'paragraph', data: { text } }));
    const editor = new EditorJS({ holder: app, data: { blocks } });
    await editor.isReady;
    const plain = (html) => new DOMParser().parseFromString(html, 'text/html').body.textContent;
    return async () => ({
      paragraphs: (await editor.save()).blocks.map(({ data }) => plain(data.text)),
      selected: String(getSelection()),
    });
  },
};

const inFirstBlock = (paragraphs) => ({
  name: `one block is replaced by ${paragraphs.length}, and the next stays`,
  page: 'blocks',
  call: ['type', { selector: '.ce-block:first-child [contenteditable]', text: paragraphs.join('\n') }],
  model: { paragraphs: [...paragraphs, OLD_PROSE[1]], selected: '' },
});

export const tasks = [
  ...proseEditorTasks('blocks', { selector: '#app' }),
  inFirstBlock(['New']),
  inFirstBlock(['One', 'Two']),
];
