export const fruits = ['Apple', 'Apple juice', 'Banana', 'Cherry', 'Damson', 'Elderberry'];
export const depots = Array.from({ length: 300 }, (_, index) => `Depot ${index + 1}`);

/** A task that chooses in the list named "Fruit". Several values are the exact set. */
export function choosing(name, page, wanted, more = {}) {
  const args = Array.isArray(wanted) ? { values: wanted } : { value: wanted };
  return { name, page, call: ['select', { label: 'Fruit', ...args }], model: wanted, ...more };
}

export function checking(name, page, checked, model = checked) {
  return { name, page, call: ['check', { label: 'All', checked }], model };
}
