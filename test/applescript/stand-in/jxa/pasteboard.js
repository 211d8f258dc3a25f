import { execFileSync, spawnSync } from 'node:child_process';
import { strict } from '../strict.js';
import { contents, nil, nsArray, nsData, nsString, object } from './foundation.js';

const TEXT = 'public.utf8-plain-text';
const SELECTION_ATTEMPTS = 200;

/**
 * The general pasteboard: `{changeCount, items}`, an item being base64 by type. Its text is also the X clipboard,
 * which is where the browser pastes from, and where a copy in any window shows.
 */
export class Pasteboard {
  constructor(state, env = process.env) {
    this.state = state;
    this.env = env;
  }

  textOnDisplay() {
    return execFileSync('xsel', ['--clipboard', '--output'], { env: this.env, maxBuffer: Number.POSITIVE_INFINITY });
  }

  read() {
    const stored = this.state.read('pasteboard', { changeCount: 0, items: [] });
    const text = this.textOnDisplay().toString('base64');
    if (text === (stored.items[0]?.[TEXT] ?? '')) return stored;
    const copied = { changeCount: stored.changeCount + 1, items: text ? [{ [TEXT]: text }] : [] };
    this.state.write('pasteboard', copied);
    return copied;
  }

  /** Only clearing counts as a change. */
  write(items, changes = 1) {
    const { changeCount } = this.read();
    const text = Buffer.from(items[0]?.[TEXT] ?? '', 'base64');
    const options = { env: this.env, input: text, stdio: ['pipe', 'ignore', 'ignore'] };
    spawnSync('xsel', ['--clipboard', text.length > 0 ? '--input' : '--clear'], options);
    // xsel takes the selection in a child, after it has returned.
    for (let attempt = 0; !this.textOnDisplay().equals(text); attempt++) {
      if (attempt === SELECTION_ATTEMPTS) throw new Error('The X clipboard did not take the text.');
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

export function pasteboardClasses(state) {
  const pasteboard = new Pasteboard(state);
  return {
    NSPasteboardItem: strict('NSPasteboardItem', {
      alloc: strict('NSPasteboardItem', {
        get init() {
          return pasteboardItem({}, true);
        },
      }),
    }),
    NSPasteboard: strict('NSPasteboard', {
      generalPasteboard: strict('NSPasteboard', {
        get changeCount() {
          return String(pasteboard.read().changeCount);
        },
        get pasteboardItems() {
          return nsArray(pasteboard.read().items.map((types) => pasteboardItem(types, false)));
        },
        prepareForNewContentsWithOptions: () => pasteboard.write([]),
        writeObjects(array) {
          const items = array[contents].map((item) => item[contents]);
          if (items.some((item) => typeof item === 'string')) throw new Error('An item can be written only once.');
          pasteboard.write([...pasteboard.read().items, ...items], 0);
          return true;
        },
      }),
    }),
  };
}
