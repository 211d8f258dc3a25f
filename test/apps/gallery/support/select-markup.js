/** Draws a labelled `<select>` for a library to replace, and gives it with the reader of its choice. */
export function drawSelect(app, labels, chosen) {
  const many = Array.isArray(chosen);
  app.style.cssText = 'width: 420px; margin: 30px';
  app.innerHTML = `<label for="fruit">Fruit</label><select id="fruit" style="width: 400px" ${many ? 'multiple' : ''}></select>`;
  const select = app.lastChild;
  select.append(...labels.map((label) => new Option(label, label, false, [chosen].flat().includes(label))));
  const read = () => (many ? [...select.selectedOptions].map(({ value }) => value).sort() : select.value);
  return { select, read };
}
