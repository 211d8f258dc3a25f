import { OLD_PROSE, proseEditorTasks } from '../support/editor-tasks.js';

export const pages = {
  async editor(app) {
    const { $createParagraphNode, $createTextNode, $getRoot, $getSelection, createEditor } = await import('lexical');
    const { registerRichText } = await import('@lexical/rich-text');
    app.contentEditable = 'true';
    const editor = createEditor({ namespace: 'gallery' });
    editor.setRootElement(app);
    registerRichText(editor);
    const paragraphOf = (text) => $createParagraphNode().append($createTextNode(text));
    editor.update(() => $getRoot().append(...OLD_PROSE.map(paragraphOf)), { discrete: true });
    return () =>
      editor.read(() => ({
        paragraphs: $getRoot()
          .getChildren()
          .map((node) => node.getTextContent()),
        selected: $getSelection()?.getTextContent() ?? '',
      }));
  },
};

export const tasks = proseEditorTasks('editor', { selector: '#app' });
