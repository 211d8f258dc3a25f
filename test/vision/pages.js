import sharp from 'sharp';

/** Runs in the page. `widgets` may be changed there, followed by `draw()`. A press is reported as its widget's id. */
function canvasApp(initial) {
  const canvas = document.querySelector('canvas');
  const [width, height] = [canvas.width, canvas.height];
  Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
  Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio, tabIndex: 0 });
  const pen = canvas.getContext('2d');
  pen.scale(devicePixelRatio, devicePixelRatio);
  window.widgets = initial.map((widget) => ({ width: 130, height: 30, id: widget.text, ...widget }));
  window.note = '';
  let [focused, dragged] = [];
  window.draw = () => {
    Object.assign(pen, { fillStyle: '#fff', font: '15px "Liberation Sans", Arial', textBaseline: 'middle' });
    pen.fillRect(0, 0, width, height);
    for (const { kind = 'button', text, x, y, width, height } of window.widgets) {
      Object.assign(pen, { fillStyle: '#2563eb', strokeStyle: '#777' });
      if (kind === 'button') pen.fillRect(x, y, width, height);
      if (kind === 'field') pen.strokeRect(x + 0.5, y + 0.5, width, height);
      pen.fillStyle = kind === 'button' ? '#fff' : '#222';
      pen.fillText(text, x + 10, y + height / 2);
    }
    pen.fillStyle = '#222';
    pen.fillText(window.note, 20, height - 20);
  };
  const under = ({ offsetX, offsetY }) =>
    window.widgets.find(
      ({ x, y, width, height }) => offsetX >= x && offsetX < x + width && offsetY >= y && offsetY < y + height,
    );
  canvas.onpointermove = (event) => {
    window.hovered = under(event)?.id;
    under(event)?.onHover?.();
  };
  canvas.onpointerdown = (event) => {
    dragged = under(event);
  };
  canvas.onpointerup = (event) => {
    const widget = under(event);
    saw(widget === dragged ? (widget?.id ?? null) : `${dragged?.id} onto ${widget?.id}`);
    focused = widget?.kind === 'field' ? widget : undefined;
    if (widget?.says) window.note = widget.says;
    window.draw();
  };
  canvas.onkeydown = (event) => {
    if (!focused || focused.deaf) return;
    event.preventDefault();
    if (event.ctrlKey || event.metaKey) focused.selected ||= event.key === 'a';
    else if (event.key.length === 1)
      Object.assign(focused, { text: (focused.selected ? '' : focused.text) + event.key, selected: false });
    window.draw();
  };
  window.draw();
}

/** Markup of a canvas of widgets: `{text, x, y, kind: 'button' | 'field' | 'label', id, says, deaf}`. */
export function canvasOf(widgets) {
  return `<canvas width="640" height="320" style="outline: none"></canvas><script>(${canvasApp})(${JSON.stringify(widgets)})</script>`;
}

/** A one-page PDF whose lines, `{text, url}`, are links where they have a URL. */
export function pdfOf(lines) {
  const top = (index) => 720 - index * 40;
  const text = lines.map((line, index) => `BT /F1 14 Tf 72 ${top(index)} Td (${line.text}) Tj ET`).join('\n');
  const links = lines.flatMap(({ url }, index) =>
    url
      ? `<</Subtype/Link/Border[0 0 0]/Rect[70 ${top(index) - 5} 300 ${top(index) + 15}]/A<</S/URI/URI(${url})>>>>`
      : [],
  );
  const objects = [
    '<</Type/Catalog/Pages 2 0 R>>',
    '<</Type/Pages/Kids[3 0 R]/Count 1>>',
    `<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R/Resources<</Font<</F1 5 0 R>>>>/Annots[${links.join('')}]>>`,
    `<</Length ${text.length}>>\nstream\n${text}\nendstream`,
    '<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>',
  ];
  let file = '%PDF-1.4\n';
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [index, body] of objects.entries()) {
    table += `${String(file.length).padStart(10, '0')} 00000 n \n`;
    file += `${index + 1} 0 obj\n${body}\nendobj\n`;
  }
  return `${file}${table}trailer\n<</Size ${objects.length + 1}/Root 1 0 R>>\nstartxref\n${file.length}\n%%EOF`;
}

/** The number of the first mark with this name. */
export function markOf({ marks, snapshot }, name) {
  const number = Object.keys(marks).find((key) => marks[key].name === name);
  if (!number) throw new Error(`No mark is named ${name}:\n${snapshot}`);
  return Number(number);
}

/** `count('255,0,0')` gives how many pixels of an image file have that colour, and `first` where the first one is. */
export async function pixelsOf(path) {
  const { data, info } = await sharp(path).removeAlpha().raw().toBuffer({ resolveWithObject: true });
  const pixels = Uint32Array.from({ length: data.length / 3 }, (_, at) => data.readUIntBE(at * 3, 3));
  const packed = (colour) => Buffer.from(colour.split(',').map(Number)).readUIntBE(0, 3);
  const pointOf = (at) => ({ x: at % info.width, y: Math.floor(at / info.width) });
  const count = (wanted) => pixels.filter((pixel) => pixel === wanted).length;
  return { count: (colour) => count(packed(colour)), first: (colour) => pointOf(pixels.indexOf(packed(colour))) };
}
