import { dataOf, itemsOf } from './foundation.js';

/** Keeps it off the person's other devices. */
const CURRENT_HOST_ONLY = 1;
/** By convention, clipboard managers leave out what carries the first two. The last tells our text from the person's. */
const OWN_TYPE = 'dev.tsaagan.lent';
const markerTypes = ['org.nspasteboard.ConcealedType', 'org.nspasteboard.TransientType', OWN_TYPE];

/** One item, in each of its types. */
type Item = { type: NSString; data: NSData }[];

const general = (): NSPasteboard => $.NSPasteboard.generalPasteboard;
/** Holds what the person had copied. The system keeps it, so another process can put it back if this one is killed. */
const spare = (): NSPasteboard => $.NSPasteboard.pasteboardWithName($('dev.tsaagan.saved'));

let hasLent = false;

function read(pasteboard: NSPasteboard): Item[] {
  return itemsOf(pasteboard.pasteboardItems).map((item) =>
    itemsOf(item.types)
      .map((type) => ({ type, data: item.dataForType(type) }))
      .filter(({ data }) => !data.isNil()),
  );
}

function write(pasteboard: NSPasteboard, items: Item[]): boolean {
  const objects = items.map((item) => {
    const object = $.NSPasteboardItem.alloc.init;
    for (const { type, data } of item) object.setDataForType(data, type);
    return object;
  });
  pasteboard.prepareForNewContentsWithOptions(CURRENT_HOST_ONLY);
  return objects.length === 0 || pasteboard.writeObjects($(objects));
}

/** Leaves the pasteboard alone if the person has copied something since. */
export function restorePasteboard(): void {
  hasLent = false;
  const types = itemsOf(general().pasteboardItems).flatMap((item) => itemsOf(item.types));
  // It is empty for a moment while it is written.
  const isOurs = types.length === 0 || types.some((type) => ObjC.unwrap(type) === OWN_TYPE);
  if (isOurs && !write(general(), read(spare())))
    throw new Error('The pasteboard did not take back its earlier contents.');
  write(spare(), []);
}

export function restoreIfLent(): void {
  if (hasLent) restorePasteboard();
}

export function overridePasteboard({ text }: { text: string }): void {
  restorePasteboard();
  if (!write(spare(), read(general()))) throw new Error('What is on the pasteboard could not be put aside.');
  hasLent = true;
  const markers = markerTypes.map((type) => ({ type: $(type), data: dataOf('') }));
  if (write(general(), [[{ type: $('public.utf8-plain-text'), data: dataOf(text) }, ...markers]])) return;
  restorePasteboard();
  throw new Error('The pasteboard did not take the text.');
}
