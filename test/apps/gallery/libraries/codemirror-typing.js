import { codeEditorTasks, OLD_CODE } from '../support/editor-tasks.js';

export const pages = {
  async version5(app) {
    const { default: CodeMirror } = await import('codemirror5');
    await import('codemirror5/lib/codemirror.css');
    await import('codemirror5/mode/javascript/javascript.js');
    await import('codemirror5/addon/edit/closebrackets.js');
    app.innerHTML = '<label for="query">Query</label><textarea id="query"></textarea>';
    app.lastChild.value = OLD_CODE;
    const editor = CodeMirror.fromTextArea(app.lastChild, { lineNumbers: true, autoCloseBrackets: true });
    return () => ({ text: editor.getValue(), selected: editor.getSelection() });
  },
  async version6(app) {
    const { basicSetup, EditorView } = await import('codemirror');
    const { javascript } = await import('@codemirror/lang-javascript');
    const extensions = [basicSetup, javascript(), EditorView.theme({ '&': { height: '200px' } })];
    const view = new EditorView({ doc: OLD_CODE, parent: app, extensions });
    return () => {
      const { from, to } = view.state.selection.main;
      return { text: view.state.doc.toString(), selected: view.state.sliceDoc(from, to) };
    };
  },
};

export const tasks = [
  ...codeEditorTasks('version5', { selector: '.CodeMirror' }),
  ...codeEditorTasks('version6', { selector: '.cm-editor' }),
  {
    name: 'version5: by the label of the text area that it took over',
    page: 'version5',
    call: ['fill_form', { fields: [{ label: 'Query', value: 'SELECT (1' }] }],
    model: { text: 'SELECT (1', selected: '' },
  },
];
