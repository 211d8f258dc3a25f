import { basicSetup, EditorView } from 'codemirror';

const view = new EditorView({
  doc: 'old\ncode',
  parent: document.getElementById('app'),
  extensions: [
    basicSetup,
    EditorView.contentAttributes.of({ 'aria-label': 'Code' }),
    EditorView.theme({ '&': { height: '300px' } }),
  ],
});
window.model = () => view.state.doc.toString();
