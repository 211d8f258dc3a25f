import { renderWithState } from '../support/react.js';

const pageOf = (initial, view) => async (app) => {
  const antd = await import('antd');
  app.style.cssText = 'width: 400px; margin: 40px';
  return renderWithState(app, initial, (value, set) => view(antd, value, set));
};

export const pages = {
  slider: pageOf(10, ({ Slider }, value, set) => (
    <Slider ariaLabelForHandle="Zoom" step={5} reverse value={value} onChange={set} />
  )),
  range: pageOf([50, 70], ({ Slider }, value, set) => <Slider range value={value} onChange={set} />),
  number: pageOf(3, ({ InputNumber }, value, set) => (
    <InputNumber aria-label="Guests" min={1} max={20} value={value} onChange={set} />
  )),
  date: pageOf('', ({ DatePicker }, _, set) => <DatePicker aria-label="Due" onChange={(_date, text) => set(text)} />),
  picked: pageOf('', ({ DatePicker }, _, set) => (
    <DatePicker aria-label="Due" inputReadOnly onChange={(_date, text) => set(text)} />
  )),
  code: pageOf([], ({ Input }, sent, set) => (
    <Input.OTP defaultValue="111111" onChange={(code) => set([...sent, code])} />
  )),
};

const dating = { call: ['type', { label: 'Due', text: '2029-02-28' }], model: '2029-02-28' };

export const tasks = [
  { name: 'a typed date', page: 'date', ...dating },
  { name: 'a date that can only be picked', page: 'picked', ...dating },
  { name: 'a slider that runs backwards', page: 'slider', call: ['type', { label: 'Zoom', text: '85' }], model: 85 },
  {
    name: 'a value between two steps leaves the slider where it was',
    page: 'slider',
    call: ['type', { label: 'Zoom', text: '22' }],
    model: 10,
    fails: 'value_mismatch',
  },
  { name: 'both thumbs', page: 'range', call: ['type', { selector: '#app', text: '5-25' }], model: [5, 25] },
  { name: 'a number', page: 'number', call: ['type', { label: 'Guests', text: '12' }], model: 12 },
  {
    name: 'a number past its limit',
    page: 'number',
    call: ['type', { label: 'Guests', text: '50' }],
    model: 3,
    fails: 'bad_usage',
  },
  {
    name: 'a second code is never mixed with the first',
    page: 'code',
    call: ['type', { selector: '#app', text: '480913' }],
    model: ['480913'],
    quick: true,
  },
];
