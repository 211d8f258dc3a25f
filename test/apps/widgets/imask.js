import IMask from 'imask';

const masked = (label, options) => {
  const input = Object.assign(document.createElement('input'), { ariaLabel: label });
  return IMask(document.getElementById('app').appendChild(input), options);
};

const masks = {
  phone: masked('Phone', { mask: '(000) 000-0000', lazy: false }),
  card: masked('Card', { mask: '0000 0000 0000 0000' }),
  amount: masked('Amount', { mask: Number, thousandsSeparator: ',', radix: '.' }),
};
window.model = () => Object.fromEntries(Object.entries(masks).map(([name, mask]) => [name, mask.unmaskedValue]));
