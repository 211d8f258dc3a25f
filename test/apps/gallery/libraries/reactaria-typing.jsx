import { renderWithState } from '../support/react.js';

export const pages = {
  async date(app) {
    const { DateField, DateInput, DateSegment, Label } = await import('react-aria-components');
    return renderWithState(app, null, (_, set) => (
      <DateField onChange={(date) => set(String(date))}>
        <Label>Birthday</Label>
        <DateInput>{(segment) => <DateSegment segment={segment} />}</DateInput>
      </DateField>
    ));
  },
  async slider(app) {
    const { Label, Slider, SliderThumb, SliderTrack } = await import('react-aria-components');
    return renderWithState(app, 30, (value, set) => (
      <Slider value={value} onChange={set}>
        <Label>Volume</Label>
        <SliderTrack style={{ width: 300, height: 30 }}>
          <SliderThumb style={{ width: 20, height: 20, top: 15, background: '#333' }} />
        </SliderTrack>
      </Slider>
    ));
  },
};

const parts = Object.entries({ month: '3', day: '09', year: '1984' });

export const tasks = [
  { name: 'a slider', page: 'slider', call: ['type', { label: 'Volume', text: '64' }], model: 64 },
  {
    name: 'a date, part by part',
    page: 'date',
    call: ['fill_form', { fields: parts.map(([part, value]) => ({ selector: `[data-type=${part}]`, value })) }],
    model: '1984-03-09',
  },
];
