import { spawnSync } from 'node:child_process';
import { strict } from '../strict.js';
import { contents, nil, nsArray, nsData, nsString, object } from './foundation.js';

const SELECTION_ATTEMPTS = 200;

/** The types that the X clipboard can show, by their names there. */
const targets = { 'public.utf8-plain-text': 'UTF8_STRING', 'public.png': 'image/png' };

/** The one type of the first item that goes on the X clipboard, as an item. */
function shownPart([item = {}]) {
  const type = Object.keys(targets).find((name) => name in item);
  return type ? { [type]: item[type] } : {};
}

const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/**
 * The general pasteboard: `{changeCount, items}`, an item being base64 by type. Part of it is also on the X clipboard,
 * which is where the browser pastes from, and where a copy in any window shows.
 */
export class Pasteboard {
  constructor(state, env = process.env) {
    this.state = state;
    this.env = env;
  }

  xclip(target, direction, options) {
    const args = ['-selection', 'clipboard', '-target', target, direction];
    const { stdout, error } = spawnSync('xclip', args, { env: this.env, maxBuffer: 2 ** 30, ...options });
    if (error) throw error;
    return stdout;
  }

  onDisplay() {
    const offered = String(this.xclip('TARGETS', '-out')).split('\n');
    const [type, target] = Object.entries(targets).find(([, name]) => offered.includes(name)) ?? [];
    return type ? { [type]: this.xclip(target, '-out').toString('base64') } : {};
  }

  read() {
    const stored = this.state.read('pasteboard', { changeCount: 0, items: [] });
    const shown = this.onDisplay();
    if (same(shown, shownPart(stored.items))) return stored;
    const copied = { changeCount: stored.changeCount + 1, items: same(shown, {}) ? [] : [shown] };
    this.state.write('pasteboard', copied);
    return copied;
  }

  /** Only clearing counts as a change. */
  write(items, changes = 1) {
    const { changeCount } = this.read();
    const [[type, data] = [undefined, '']] = Object.entries(shownPart(items));
    const options = { input: Buffer.from(data, 'base64'), stdio: ['pipe', 'ignore', 'ignore'] };
    this.xclip(targets[type] ?? 'application/x-nothing', '-in', options);
    // xclip takes the selection in a child, after it has returned.
    for (let attempt = 0; !same(this.onDisplay(), shownPart(items)); attempt++) {
      if (attempt === SELECTION_ATTEMPTS) throw new Error('The X clipboard did not take the data.');
    }
    this.state.write('pasteboard', { changeCount: changeCount + changes, items });
  }
}

function pasteboardItem(types, isNew) {
  return object('NSPasteboardItem', isNew ? types : 'bound to a pasteboard', {
    get types() {
      return nsArray(Object.keys(types).map(nsString));
    },
    dataForType: (type) => (type[contents] in types ? nsData(Buffer.from(types[type[contents]], 'base64')) : nil),
    setDataForType(data, type) {
      types[type[contents]] = data[contents].toString('base64');
      return true;
    },
  });
}

/** One that only its name reaches, and that outlives the process which wrote it. */
function namedStore(state, name) {
  const file = `pasteboard-${name}`;
  return { read: () => state.read(file, { items: [] }), write: (items) => state.write(file, { items }) };
}

function nsPasteboard(store) {
  return strict('NSPasteboard', {
    get pasteboardItems() {
      return nsArray(store.read().items.map((types) => pasteboardItem(types, false)));
    },
    prepareForNewContentsWithOptions: () => store.write([]),
    writeObjects(array) {
      const items = array[contents].map((item) => item[contents]);
      if (items.some((item) => typeof item === 'string')) throw new Error('An item can be written only once.');
      store.write([...store.read().items, ...items], 0);
      return true;
    },
  });
}

export function pasteboardClasses(state) {
  return {
    NSPasteboardItem: strict('NSPasteboardItem', {
      alloc: strict('NSPasteboardItem', {
        get init() {
          return pasteboardItem({}, true);
        },
      }),
    }),
    NSPasteboard: strict('NSPasteboard', {
      generalPasteboard: nsPasteboard(new Pasteboard(state)),
      pasteboardWithName: (name) => nsPasteboard(namedStore(state, name[contents])),
    }),
  };
}
