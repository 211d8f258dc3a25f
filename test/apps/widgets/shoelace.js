import '@shoelace-style/shoelace/dist/components/button/button.js';
import '@shoelace-style/shoelace/dist/components/checkbox/checkbox.js';
import '@shoelace-style/shoelace/dist/components/dialog/dialog.js';
import '@shoelace-style/shoelace/dist/components/input/input.js';
import '@shoelace-style/shoelace/dist/components/option/option.js';
import '@shoelace-style/shoelace/dist/components/select/select.js';
import '@shoelace-style/shoelace/dist/components/switch/switch.js';
import '@shoelace-style/shoelace/dist/themes/light.css';

document.getElementById('app').innerHTML = `<form>
    <sl-input name="name" label="Name"></sl-input>
    <sl-select name="size" label="Size"><sl-option value="s">Small</sl-option><sl-option value="l">Large</sl-option></sl-select>
    <sl-checkbox name="agreed">Agreed</sl-checkbox><sl-switch name="alerts">Alerts</sl-switch>
    <sl-button type="submit">Review</sl-button>
  </form>
  <sl-dialog label="Check your answers"><sl-button slot="footer">Looks right</sl-button></sl-dialog>`;

const form = document.querySelector('form');
const dialog = document.querySelector('sl-dialog');
let accepted = null;
form.onsubmit = (event) => {
  event.preventDefault();
  dialog.show();
};
dialog.querySelector('sl-button').onclick = () => {
  accepted = Object.fromEntries(new FormData(form));
  dialog.hide();
};
window.model = () => accepted;
