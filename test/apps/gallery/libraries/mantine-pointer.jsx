import { renderWithState } from '../support/react.js';

async function render(app, initial, view) {
  const [mantine] = await Promise.all([import('@mantine/core'), import('@mantine/core/styles.css')]);
  return renderWithState(app, initial, (value, set) => (
    <mantine.MantineProvider>{view(mantine, value, set)}</mantine.MantineProvider>
  ));
}

export const pages = {
  slider: (app) =>
    render(app, 20, ({ Slider }, value, set) => <Slider w={416} m={50} step={10} value={value} onChange={set} />),
  area: (app) =>
    render(app, false, ({ ScrollArea }, _, set) => (
      <ScrollArea h={200} onBottomReached={() => set(true)}>
        {Array.from({ length: 60 }, (_, n) => `Clause ${n + 1}`).map((text) => (
          <p key={text}>{text}</p>
        ))}
      </ScrollArea>
    )),
  async press(app) {
    const { useLongPress } = await import('@mantine/hooks');
    const Photo = ({ label, onHeld }) => (
      <button type="button" {...useLongPress(onHeld)}>
        {label}
      </button>
    );
    return render(app, false, (_, held, set) => <Photo label={held ? 'Chosen' : 'Photo'} onHeld={() => set(true)} />);
  },
};

export const tasks = [
  {
    name: "a slider's thumb is dragged",
    page: 'slider',
    call: ['drag', { fromSelector: '[role=slider]', dx: 200 }],
    model: 70,
  },
  {
    name: 'a scroll area is scrolled to its end',
    page: 'area',
    call: ['scroll', { text: 'Clause 1', pages: 30 }],
    model: true,
  },
  { name: 'a long press is taken as one', page: 'press', call: ['click', { text: 'Photo', hold: 600 }], model: true },
];
