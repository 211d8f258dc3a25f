/** A button that records its id when it is clicked, and shows that it was. */
export function button(id, label, attributes = '') {
  return `<button id="${id}" onclick="saw(this.id); this.after(' clicked ' + this.id)" ${attributes}>${label}</button>`;
}

export function repeat(count, item) {
  return Array.from({ length: count }, (_, index) => item(index)).join('');
}
