const sliderFrom = (options) => async (app) => {
  const { default: noUiSlider } = await import('nouislider');
  await import('nouislider/dist/nouislider.css');
  app.style.cssText = 'width: 400px; margin: 40px';
  const slider = noUiSlider.create(app, options);
  return () => slider.get();
};

export const pages = {
  price: sliderFrom({ start: [100, 400], step: 10, range: { min: 0, max: 5000 } }),
  uneven: sliderFrom({ start: 1, range: { min: [0, 1], '50%': [10, 10], max: 100 } }),
};

export const tasks = [
  {
    name: 'both thumbs',
    page: 'price',
    call: ['type', { selector: '#app', text: '$1,250 - $3,000' }],
    model: ['1250.00', '3000.00'],
  },
  { name: 'steps that grow', page: 'uneven', call: ['type', { role: 'slider', text: '70' }], model: '70.00' },
];
