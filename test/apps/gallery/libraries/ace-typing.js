import { codeEditorTasks, OLD_CODE } from '../support/editor-tasks.js';

export const pages = {
  async editor(app) {
    const { default: ace } = await import('ace-builds');
    await import('ace-builds/src-noconflict/mode-javascript.js');
    await import('ace-builds/src-noconflict/ext-language_tools.js');
    app.style.cssText = 'width: 700px; height: 300px';
    const options = { value: OLD_CODE, useWorker: false, mode: 'ace/mode/javascript', enableLiveAutocompletion: true };
    const editor = ace.edit(app, options);
    return () => ({ text: editor.getValue(), selected: editor.getSelectedText() });
  },
};

export const tasks = codeEditorTasks('editor', { selector: '#app' });
