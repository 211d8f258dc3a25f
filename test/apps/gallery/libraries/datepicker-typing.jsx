import { renderWithState } from '../support/react.js';

const page = (props) => async (app) => {
  const [{ default: DatePicker }] = await Promise.all([
    import('react-datepicker'),
    import('react-datepicker/dist/react-datepicker.css'),
  ]);
  app.style.margin = '30px 200px';
  const read = await renderWithState(app, new Date(2027, 0, 5), (value, set) => (
    <>
      <label htmlFor="due">Due</label>
      <DatePicker id="due" selected={value} onChange={set} {...props} />
    </>
  ));
  return () => read()?.toDateString();
};

const ReadOnly = (props) => <input {...props} readOnly />;

export const pages = {
  worded: page({ dateFormat: 'd MMM yy' }),
  picked: page({ customInput: <ReadOnly />, monthsShown: 2, dateFormat: 'd MMM yy' }),
  plain: page({}),
  limited: page({ maxDate: new Date(2027, 1, 1), strictParsing: true }),
};

const call = ['type', { label: 'Due', text: '03/14/2027' }];

export const tasks = [
  {
    name: 'a date that it writes in its own way',
    page: 'worded',
    call: ['type', { label: 'Due', text: '2027-04-30' }],
    model: 'Fri Apr 30 2027',
  },
  {
    name: 'a day in the second of two months',
    page: 'picked',
    call: ['type', { label: 'Due', text: '2027-04-30' }],
    model: 'Fri Apr 30 2027',
  },
  { name: 'a typed date', page: 'plain', call, model: 'Sun Mar 14 2027' },
  { name: 'a date past its limit', page: 'limited', call, model: 'Tue Jan 05 2027', fails: 'value_mismatch' },
];
