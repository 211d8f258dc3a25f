const page = (settings) => async (app) => {
  const [{ default: flatpickr }] = await Promise.all([import('flatpickr'), import('flatpickr/dist/flatpickr.css')]);
  app.innerHTML = '<label for="due">Due</label> <input id="due" value="2027-01-05">';
  const picker = flatpickr(app.lastChild, settings);
  return () => picker.selectedDates.map((date) => picker.formatDate(date, 'Y-m-d')).join();
};

export const pages = {
  typed: page({ allowInput: true }),
  limited: page({ allowInput: true, maxDate: '2027-02-01' }),
  picked: page({}),
};

const call = ['type', { label: 'Due', text: '2027-03-14' }];

export const tasks = [
  { name: 'a typed date', page: 'typed', call, model: '2027-03-14' },
  { name: 'a date past its limit', page: 'limited', call, model: '', fails: 'value_mismatch' },
  { name: 'a date that can only be picked', page: 'picked', call, model: '2027-03-14', quick: true },
];
