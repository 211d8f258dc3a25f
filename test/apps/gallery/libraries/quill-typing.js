import { OLD_PROSE, proseEditorTasks } from '../support/editor-tasks.js';

export const pages = {
  async editor(app) {
    const { default: Quill } = await import('quill');
    await import('quill/dist/quill.snow.css');
    const quill = new Quill(app, { theme: 'snow' });
    quill.setText(OLD_PROSE.join('\n'));
    return () => {
      const { index = 0, length = 0 } = quill.getSelection() ?? {};
      return { paragraphs: quill.getText().trimEnd().split('\n'), selected: quill.getText(index, length) };
    };
  },
};

export const tasks = proseEditorTasks('editor', { selector: '#app' });
