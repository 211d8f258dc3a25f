import { codeEditorTasks, OLD_CODE } from '../support/editor-tasks.js';

const editorWith = (options) => async (app) => {
  const monaco = await import('monaco-editor/editor/editor.api.js');
  await import('monaco-editor/features/register.all.js');
  await import('monaco-editor/languages/definitions/javascript/register.js');
  app.style.cssText = 'width: 700px; height: 300px';
  const editor = monaco.editor.create(app, { value: OLD_CODE, language: 'javascript', ...options });
  return () => ({ text: editor.getValue(), selected: editor.getModel().getValueInRange(editor.getSelection()) });
};

export const pages = {
  EditContext: editorWith({ editContext: true }),
  textarea: editorWith({ editContext: false }),
  readOnly: editorWith({ readOnly: true }),
};

export const tasks = [
  ...codeEditorTasks('EditContext', { selector: '#app' }),
  ...codeEditorTasks('textarea', { label: 'Editor content' }).map((task) => ({ ...task, quick: false })),
  {
    name: 'a read-only editor is no success',
    page: 'readOnly',
    call: ['type', { selector: '#app', text: 'SELECT 1;' }],
    model: { text: OLD_CODE, selected: '' },
    fails: 'value_mismatch',
  },
];
