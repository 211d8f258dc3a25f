// Parts for pages of controls. The attribute `it` marks the control that is used.

export const input = (label, value = '', more = '') =>
  `<p><label>${label} <input value="${value}" ${more}></label></p>`;
export const area = (label, more = '') => `<p><label>${label} <textarea ${more}>Some words</textarea></label></p>`;
export const list = (label, value) => `<label>${label} <select><option>${value}</select></label>`;
export const other = (label) => `<button type=button>${label}</button>`;
export const button = (label, more = '') => `<button it ${more}>${label}</button>`;
export const link = (label, href, more = '') => `<a it href="${href}" ${more}>${label}</a>`;
export const form = (...parts) => `<form>${parts.join('')}</form>`;
export const box = (title, ...parts) => `<section><h2>${title}</h2>${parts.join('')}</section>`;
export const row = (text, control) => `<table><tr><td>${text}<td>${control}<tr><td>Another row<td></table>`;
export const menu = (label) => `<ul role=menu><li role=menuitem>Rename<li role=menuitem it>${label}</ul>`;
export const dialog = (text, label) =>
  `<div role=dialog>${text}<footer>${other('Cancel')}${button(label)}</footer></div>`;
export const svg = (shapes, more = '') => `<svg width=24 height=24 viewBox="0 0 24 24" ${more}>${shapes}</svg>`;
export const outline = (path) => svg(`<path d="${path}"/>`, 'fill=none stroke=black stroke-width=2');
export const solid = (path) => svg(`<path d="${path}"/>`);
export const card = input('Card number', '4242 4242 4242 4242') + input('Expiry', '04/29') + input('CVC', '123');

/** Set off by Enter, or by Enter with Control, in place of a click. */
export const enter = (html) => ({ html, trigger: 'enter' });
export const shortcut = (html) => ({ html, trigger: 'shortcut' });
