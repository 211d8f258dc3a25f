import { dataOf, itemsOf } from './foundation.js';

/** Keeps it off the person's other devices. */
const CURRENT_HOST_ONLY = 1;
/** By convention, clipboard managers leave out what carries these. */
const markerTypes = ['org.nspasteboard.ConcealedType', 'org.nspasteboard.TransientType'];

/** One item, in each of its types. */
type Item = { type: NSString; data: NSData }[];

let loan: { saved: Item[]; changeCount: number } | undefined;

function read(): Item[] {
  return itemsOf($.NSPasteboard.generalPasteboard.pasteboardItems).map((item) =>
    itemsOf(item.types)
      .map((type) => ({ type, data: item.dataForType(type) }))
      .filter(({ data }) => !data.isNil()),
  );
}

function write(items: Item[]): boolean {
  const objects = items.map((item) => {
    const object = $.NSPasteboardItem.alloc.init;
    for (const { type, data } of item) object.setDataForType(data, type);
    return object;
  });
  const pasteboard = $.NSPasteboard.generalPasteboard;
  pasteboard.prepareForNewContentsWithOptions(CURRENT_HOST_ONLY);
  return objects.length === 0 || pasteboard.writeObjects($(objects));
}

const changeCount = (): number => Number($.NSPasteboard.generalPasteboard.changeCount);

/** Does nothing if the person has copied something since. */
export function restorePasteboard(): void {
  const saved = loan && loan.changeCount === changeCount() ? loan.saved : undefined;
  loan = undefined;
  if (saved && !write(saved)) throw new Error('The pasteboard did not take back its earlier contents.');
}

export function lendPasteboard({ text }: { text: string }): void {
  restorePasteboard();
  const saved = read();
  const markers = markerTypes.map((type) => ({ type: $(type), data: dataOf('') }));
  const written = write([[{ type: $('public.utf8-plain-text'), data: dataOf(text) }, ...markers]]);
  loan = { saved, changeCount: changeCount() };
  if (written) return;
  restorePasteboard();
  throw new Error('The pasteboard did not take the text.');
}
