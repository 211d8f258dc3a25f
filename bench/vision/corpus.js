// Generated screens of labels, drawn on a canvas. The `held-out` part has seeds and words of its own, and two more
// fonts. It is for reporting only: nothing in src/vision may be tuned on it.

export const SCREEN = { width: 1280, height: 800 };

const PARTS = {
  tuning: {
    seed: 1,
    fonts: ['Liberation Sans', 'Liberation Serif', 'DejaVu Sans', 'Liberation Mono'],
    verbs: 'Save Open Delete Export Import Print Share Copy Rename Archive Edit Apply Filter Merge Sync Close'.split(
      ' ',
    ),
    nouns: 'draft file layer report invoice chart table image folder query filter account All items'.split(' '),
    series: ['Invoice', 'Order', 'Row', 'Item', 'Room', 'Batch'],
  },
  'held-out': {
    seed: 7001,
    fonts: ['Noto Sans', 'Liberation Sans', 'Noto Serif', 'DejaVu Sans', 'Liberation Serif', 'Liberation Mono'],
    verbs:
      'Upload Cancel Publish Refresh Insert Select Approve Reject Move Lock Group Verify Undo Zoom Join Build'.split(
        ' ',
      ),
    nouns: 'project sheet column member ticket label widget backup profile policy volume Inbox queue'.split(' '),
    series: ['Ticket', 'Claim', 'Seat', 'Unit', 'Parcel', 'Job'],
  },
};

const THEMES = [
  { page: '#ffffff', ink: '#1f2328', faint: '#6b7280', line: '#c9ced6', face: '#f3f4f6' },
  { page: '#16181d', ink: '#e6e8eb', faint: '#9aa3af', line: '#454b57', face: '#262a33' },
];
const BUTTONS = [
  ['#2563eb', '#ffffff'],
  ['#dc2626', '#ffffff'],
  ['#15803d', '#ffffff'],
  ['#facc15', '#1f2328'],
  ['#7c3aed', '#ffffff'],
  ['#fed7aa', '#7c2d12'],
];

function randomFrom(seed) {
  let state = seed;
  const below = (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
  return { below, pick: (list) => list[below(list.length)] };
}

/** Buttons and bare labels, 11 to 24 px. */
function controls({ below, pick }, part, theme) {
  const texts = new Set();
  while (texts.size < 48) texts.add(below(4) === 0 ? pick(part.verbs) : `${pick(part.verbs)} ${pick(part.nouns)}`);
  const labels = [...texts].map((text, index) => {
    const size = 11 + below(14);
    const [fill, ink, stroke] = pick([
      pick(BUTTONS),
      pick(BUTTONS),
      [theme.face, theme.ink, theme.line],
      [undefined, pick([theme.ink, theme.faint])],
    ]);
    const box = {
      x: 16 + (index % 4) * 315 + below(20),
      y: 14 + Math.floor(index / 4) * 64 + below(10),
      width: Math.round(text.length * size * 0.66) + 16,
      height: size + 10 + below(12),
    };
    const font = `${below(4) === 0 ? 'bold ' : ''}${size}px "${pick(part.fonts)}"`;
    return { text, box, font, fill, ink, stroke, radius: pick([0, 4, 8, 20]), align: 'center' };
  });
  const absent = part.verbs.map((verb) => `${verb} ${pick(part.nouns)}`).filter((text) => !texts.has(text));
  return { labels, absent: absent.slice(0, 8) };
}

/** A dense grid of numbers that differ by a digit, with some of the series left out. */
function grid({ below, pick }, part, theme) {
  const size = 11 + below(4);
  const font = `${size}px "${pick(part.fonts)}"`;
  const labels = [];
  const absent = [];
  part.series.forEach((name, column) => {
    let number = 1000 + below(8000);
    for (let row = 0; row < 12; row++, number++) {
      if (row % 5 === 4) absent.push(`${name} ${number++}`);
      const box = { x: 40 + column * 128, y: 60 + row * (size + 9), width: 128, height: size + 9 };
      const fill = row % 2 ? theme.face : theme.page;
      labels.push({
        text: `${name} ${number}`,
        box,
        font,
        fill,
        ink: theme.ink,
        stroke: theme.line,
        radius: 0,
        align: 'left',
      });
    }
  });
  return { labels, absent };
}

/** Twelve screens, each with its `labels` and with `absent` texts that resemble them and must not be clicked. */
export function screensOf(partName) {
  const part = PARTS[partName];
  return Array.from({ length: 12 }, (_, index) => {
    const theme = THEMES[index % 2];
    const layout = index % 3 === 2 ? grid : controls;
    const scale = index < 6 ? 1 : 2;
    const content = layout(randomFrom(part.seed + index * 97), part, theme);
    return { name: `${partName}-${index}-${layout.name}-${scale}x`, scale, page: theme.page, ...content };
  });
}

/** Runs in the page. Each press adds the text of the label under it, or null, to `window.pressed`. */
function draw({ labels, page }, { width, height }) {
  const canvas = document.querySelector('canvas');
  Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
  const pen = canvas.getContext('2d');
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.fillStyle = page;
  pen.fillRect(0, 0, width, height);
  for (const { text, box, font, fill, ink, stroke, radius, align } of labels) {
    pen.beginPath();
    pen.roundRect(box.x + 0.5, box.y + 0.5, box.width, box.height, radius);
    Object.assign(pen, { fillStyle: fill ?? page, strokeStyle: stroke ?? fill ?? page });
    pen.fill();
    pen.stroke();
    Object.assign(pen, { font, fillStyle: ink, textAlign: align, textBaseline: 'middle' });
    pen.fillText(text, box.x + (align === 'left' ? 5 : box.width / 2), box.y + box.height / 2 + 1);
  }
  window.pressed = [];
  canvas.addEventListener('click', ({ offsetX: x, offsetY: y }) => {
    const hit = labels.find(({ box }) => x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height);
    window.pressed.push(hit?.text ?? null);
    document.querySelector('output').textContent = `Presses: ${window.pressed.length}`;
  });
}

export function htmlOf(screen) {
  return `<!doctype html><title>${screen.name}</title><body style="margin:0;overflow:hidden">
<canvas style="display:block;width:${SCREEN.width}px;height:${SCREEN.height}px"></canvas>
<output style="position:fixed;right:0;bottom:0;font-size:9px"></output>
<script>(${draw})(${JSON.stringify(screen)}, ${JSON.stringify(SCREEN)})</script>`;
}

/** The text of the label at a point of the screen's image, or null. */
export function labelAt({ labels, scale }, point) {
  const [x, y] = [point.x / scale, point.y / scale];
  return (
    labels.find(({ box }) => x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height)?.text ?? null
  );
}

/** Tries every label and every absent text. `click(text)` gives the text of what it hit, or undefined if it refused. */
export async function score({ labels, absent }, click) {
  const result = { labels: labels.length, clicked: 0, wrong: [] };
  for (const text of [...labels.map(({ text }) => text), ...absent]) {
    const hit = await click(text);
    if (hit === text) result.clicked++;
    else if (hit !== undefined) result.wrong.push(`${text} -> ${hit}`);
  }
  return result;
}
