import { OLD_PROSE, proseEditorTasks } from '../support/editor-tasks.js';

export const pages = {
  async editor(app) {
    const { EditorState } = await import('prosemirror-state');
    const { EditorView } = await import('prosemirror-view');
    const { schema } = await import('prosemirror-schema-basic');
    const { exampleSetup } = await import('prosemirror-example-setup');
    await import('prosemirror-view/style/prosemirror.css');
    const paragraphs = OLD_PROSE.map((text) => schema.node('paragraph', null, schema.text(text)));
    const plugins = exampleSetup({ schema, menuBar: false });
    const view = new EditorView(app, {
      state: EditorState.create({ doc: schema.node('doc', null, paragraphs), plugins }),
    });
    return () => {
      const { doc, selection } = view.state;
      return {
        paragraphs: doc.children.map(({ textContent }) => textContent),
        selected: doc.textBetween(selection.from, selection.to),
      };
    };
  },
};

export const tasks = [
  ...proseEditorTasks('editor', { selector: '#app' }),
  {
    name: 'an empty line parts two paragraphs',
    page: 'editor',
    call: ['type', { role: 'textbox', text: 'Dear Ann,\n\nThank you.' }],
    model: { paragraphs: ['Dear Ann,', 'Thank you.'], selected: '' },
  },
  {
    name: 'quotes and dashes stay as they were given',
    page: 'editor',
    call: ['type', { role: 'textbox', text: 'Wait -- she said "no"' }],
    model: { paragraphs: ['Wait -- she said "no"'], selected: '' },
  },
];
