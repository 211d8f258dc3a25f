// @ts-check
// What is being done when a fault strikes, and the moments at which it can.

/** Longer than one burst of keys. A space would press the button of a dialog. */
const code = 'AB 4711 0815 CD 2024 1999 EF 3141 2718 GH';
const letter = 'Dear Ada,\nthe parcel left today.';

export const form = `<form onsubmit="event.preventDefault(); this.after('Sent')">
    <input id="code" aria-label="Code" size="50"> <input id="town" aria-label="Town">
    <input id="gift" type="checkbox" aria-label="Gift"> <button id="done">Done</button>
  </form>
  <textarea id="letter" aria-label="Letter" cols="40" rows="3"></textarea>
  <button id="go" onclick="this.after('Went')">Go</button>
  <div style="display: flex; gap: 200px; user-select: none">
    <div id="card" style="padding: 40px">Card</div>
    <div id="tray" style="padding: 40px" onmouseup="this.append(' holds it')">Tray</div>
  </div>`;

/**
 * `targets` may get a press, once each, or keys. When it is done, the fields hold `values` and the page has seen
 * `last`. `moments` gives how many events of each type are sure to come; real input brings `osMoments` as well.
 * @type {import('../support/types.js').ArgsByVerb}
 */
export const actions = {
  click: {
    args: { selector: '#go' },
    targets: ['go'],
    last: { type: 'click', id: 'go' },
    moments: { mousemove: 1, mousedown: 1, mouseup: 1, click: 1 },
  },
  type: {
    args: { label: 'Code', text: code },
    targets: ['code'],
    values: { code },
    moments: { focusin: 1, keydown: code.length, input: code.length, keyup: code.length },
    osMoments: { mousemove: 1, mousedown: 1 },
  },
  paste: {
    args: { label: 'Letter', text: letter },
    targets: ['letter'],
    values: { letter },
    moments: { focusin: 1, beforeinput: 1, input: 1 },
    osMoments: { keydown: 2, paste: 1 },
  },
  drag: {
    args: { fromSelector: '#card', toSelector: '#tray' },
    targets: ['card'],
    last: { type: 'mouseup', id: 'tray' },
    moments: { mousedown: 1, mousemove: 4, mouseup: 1 },
  },
  fill_form: {
    args: {
      fields: [
        { label: 'Code', value: '4711' },
        { label: 'Town', value: 'Ulaanbaatar' },
        { label: 'Gift', value: 'true' },
      ],
      submit: true,
    },
    targets: ['code', 'town', 'gift', 'done'],
    values: { code: '4711', town: 'Ulaanbaatar' },
    last: { type: 'submit' },
    moments: { focusin: 4, keydown: 4, input: 6, mousedown: 2, submit: 1 },
  },
};

/** Runs in the page. Reports all input, and at the `nth` event of `type` runs `strike`. */
export function arm(type, nth, strike) {
  const seen = [];
  const types = 'mousemove mousedown mouseup click focusin keydown keyup paste beforeinput input submit';
  const note = (/** @type {any} */ { type: arrived, target: { id, value } }) => {
    seen.push({ type: arrived, id, value });
    saw(seen.at(-1));
    if (arrived === type && --nth === 0) new Function(`(${strike})(...arguments)`)(seen);
  };
  for (const each of types.split(' ')) document.addEventListener(each, note, true);
}

/** Runs in the page, and holds it still until the server has struck. A page that is killed can report nothing later. */
export function callServer(seen) {
  const request = new XMLHttpRequest();
  request.open('POST', '/strike', false);
  request.send(JSON.stringify(seen));
}
