import Quill from 'quill';
import 'quill/dist/quill.snow.css';

const quill = new Quill('#app', { theme: 'snow' });
quill.setText('Old\ntext\n');
window.model = () => quill.getContents().ops;
