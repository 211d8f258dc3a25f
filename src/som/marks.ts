import {
  areaOf,
  type CssRect,
  centreOf,
  contains,
  inflate,
  intersection,
  invert,
  type Mapping,
  mapRect,
} from '../base/geometry.js';
import type { Frame } from '../engine/session/frame.js';
import { mappingToTop } from '../engine/session/frames.js';
import { refNumber } from '../engine/session/refs.js';
import { formatLine } from '../engine/targets/lines.js';
import { gatherLines, type PlacedLine } from '../engine/targets/snapshot.js';
import type { VisionContext } from '../engine/targets/vision.js';
import type { Handle } from '../page/protocol/core.js';
import { type Bitmap, edit } from '../vision/bitmap.js';
import type { ViewportImage } from '../vision/capture.js';
import { emptyFields } from '../vision/fields.js';
import { saveImage } from '../vision/files.js';
import { list } from '../vision/pixel-targets.js';
import { captureWithoutSecrets } from '../vision/screenshot.js';
import { inRows } from '../vision/search.js';
import { hideOverlay, type Item, reach, readImage, textItems, type View } from '../vision/view.js';
import { colourOf, drawMarks } from './draw.js';
import { placeLabels } from './place.js';

/** Vision models shrink anything larger. */
const LONGEST_SIDE = 1568;
const MOST_MARKS = 400;

interface Marked {
  ref: string;
  role: string;
  name: string;
  box: CssRect;
  /** Its line in the legend. */
  line: string;
  row?: string;
  source: 'dom' | 'ocr';
}

export interface MarkedPage {
  url: string;
  title: string;
  screenshot: string;
  width: number;
  height: number;
  scale: number;
  count: number;
  refs: number;
  marks: Record<string, { ref: string; role: string; name: string; cx: number; cy: number; source: Marked['source'] }>;
  snapshot: string;
  truncated?: boolean;
}

/** The controls that a click could reach now. */
async function domMarks({ tab, deadline }: VisionContext, lines: PlacedLine[]): Promise<Marked[]> {
  const controls = lines.filter((line): line is PlacedLine & { handle: Handle } =>
    Boolean(line.handle && line.control && line.away === 0),
  );
  const mint = tab.session.refs.minter(lines.flatMap((line) => line.handle ?? []));
  const ofFrame = async (frame: Frame): Promise<Marked[]> => {
    const own = controls.filter((line) => line.frame === frame);
    const boxes = await frame.call(
      'exposedBoxes',
      own.map(({ handle }) => handle.node),
      deadline,
    );
    const mapping = await mappingToTop(frame, deadline);
    return own.flatMap((line, index) => {
      const box = boxes[index];
      if (!box) return [];
      const ref = mint(frame, line.handle);
      return {
        ref,
        role: line.role,
        name: line.name,
        box: mapRect(mapping, box),
        line: formatLine(line, ref),
        row: line.handle.row,
        source: 'dom',
      } as const;
    });
  };
  return (await Promise.all([...new Set(controls.map(({ frame }) => frame))].map(ofFrame))).flat();
}

/** A line for each mark. Its row is given only where the name alone would not tell it from another. */
function legendOf(marks: (readonly [number, Marked])[]): string {
  const hasTwin = (mark: Marked): boolean => marks.some(([, other]) => other !== mark && other.name === mark.name);
  const where = (mark: Marked): string =>
    mark.row && mark.name && hasTwin(mark) ? ` (in ${JSON.stringify(mark.row.slice(0, 60))})` : '';
  return marks.map(([number, mark]) => `${number}. ${mark.line}${where(mark)}`).join('\n');
}

function itemsOf(view: View): Item[] {
  const texts = textItems(view);
  const isDoubtful = ({ name, box }: Item): boolean =>
    name.length === 1 && !/\d/.test(name) && view.icons.some((icon) => contains(icon, centreOf(box)));
  const words = texts.filter((item) => !isDoubtful(item));
  const icons = view.icons.filter((icon) => !words.some(({ box }) => intersection(box, icon)));
  return inRows([
    ...words,
    ...emptyFields(view),
    ...icons.map((box): Item => ({ role: 'icon', name: '', box })),
  ]).flat();
}

/** What the opaque regions show, less what the DOM has marked there already. */
async function ocrMarks(visionContext: VisionContext, image: ViewportImage, known: Marked[]): Promise<Marked[]> {
  const isControl = (box: CssRect): boolean =>
    known.some((mark) => areaOf(intersection(mark.box, box)) > areaOf(box) * 0.8 && areaOf(box) < 150 * 150);
  const regions = image.layout.regions.filter(({ shown, kind }) => shown && !(kind === 'image' && isControl(shown)));
  if (regions.length === 0) return [];
  const view = await readImage(visionContext, image, regions);
  const reached = (await reach(visionContext, view, itemsOf(view))).filter(({ cover }) => !cover);
  return reached.map((each) => {
    const { ref, role, name, row, box } = list(view, each);
    const line = formatLine({ role, name, depth: 0, away: 0, states: ['ocr'] }, ref);
    return { ref, role, name, box: role === 'textbox' ? box : inflate(box, 3), row, line, source: 'ocr' };
  });
}

/** One pixel for each CSS pixel, unless that would be too large. */
async function sizedForModel({ bitmap, scale }: ViewportImage): Promise<{ page: Bitmap; scale: number }> {
  const shrink = Math.min(1 / scale, LONGEST_SIDE / Math.max(bitmap.width, bitmap.height));
  if (shrink === 1) return { page: bitmap, scale };
  const [width, height] = [Math.round(bitmap.width * shrink), Math.round(bitmap.height * shrink)];
  return {
    page: { data: await (await edit(bitmap)).resize(width, height, { fit: 'fill' }).raw().toBuffer(), width, height },
    scale: scale * shrink,
  };
}

/** A picture of the viewport with a number on each target. The number of a mark is that of its ref. */
export async function markPage(
  visionContext: VisionContext,
  options: { overlay?: boolean; path?: string },
): Promise<MarkedPage> {
  const { tab, deadline } = visionContext;
  if (tab.marked) await hideOverlay(visionContext);
  const { lines, title } = await gatherLines(tab.top, { budget: 0, interactive: true }, deadline);
  const [fromDom, image] = await Promise.all([domMarks(visionContext, lines), captureWithoutSecrets(visionContext)]);
  const all = [...fromDom, ...(await ocrMarks(visionContext, image, fromDom))];
  const { page, scale } = await sizedForModel(image);
  const toPage: Mapping<'css', 'image'> = { origin: { x: 0, y: 0 }, scale };
  const byNumber = new Map(all.slice(0, MOST_MARKS).map((mark) => [refNumber(mark.ref) as number, mark]));
  const placed = placeLabels(
    page,
    [...byNumber].map(([number, { box }]) => ({ number, box: mapRect(toPage, box) })),
  );
  await drawMarks(page, placed);
  if (options.overlay) {
    const toCss = invert(toPage);
    const marks = placed.map(({ number, box, label }) => ({
      number,
      box: mapRect(toCss, box),
      label: mapRect(toCss, label),
      colour: `rgb(${colourOf(number).join()})`,
    }));
    await tab.top.call('showMarks', marks, deadline);
    tab.marked = true;
  }
  const shown = placed.map(({ number }) => [number, byNumber.get(number) as Marked] as const);
  const entries = shown.map(([number, { ref, role, name, box, source }]) => {
    const { x, y } = centreOf(box);
    return [number, { ref, role, name, cx: Math.round(x), cy: Math.round(y), source }];
  });
  return {
    url: tab.top.url,
    title,
    screenshot: await saveImage(page, 'marks', options.path),
    width: page.width,
    height: page.height,
    scale: Math.round(scale * 1000) / 1000,
    count: shown.length,
    refs: shown.length,
    marks: Object.fromEntries(entries),
    snapshot: legendOf(shown),
    truncated: shown.length < all.length || undefined,
  };
}
