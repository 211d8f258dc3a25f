import { hash } from 'node:crypto';
import { TsaaganError } from '../base/errors.js';
import {
  type CssRect,
  centreOf,
  distance,
  intersection,
  invert,
  mapPoint,
  mapRect,
  rounded,
} from '../base/geometry.js';
import type { Act } from '../engine/actions/act.js';
import { listed } from '../engine/session/refs.js';
import { checkActionability } from '../engine/targets/actionability.js';
import { mention } from '../engine/targets/lines.js';
import type { Target } from '../engine/targets/targets.js';
import type { Found, Want } from '../page/protocol/core.js';
import {
  type Appearance,
  appearanceOf,
  expectedBox,
  isSamePlace,
  isSameRegion,
  phraseAt,
  recognise,
  staleError,
} from './appearance.js';
import { captureViewport, readLayout, toImage } from './capture.js';
import { fieldsNamedBy } from './fields.js';
import { pixelField, readArea } from './text-field.js';
import { type Item, look, type Reached, reach, readImage, textItems, type View } from './view.js';
import { steadyImage, watchFrom } from './watch.js';

// Makes what was seen into refs and targets, which then take the same path as those of the DOM.

/** For the pictures that each such target costs, of which a form may have many. */
const CHECKING_MS = 3000;

export interface PixelListing {
  ref: string;
  role: string;
  name: string;
  row?: string;
  box: CssRect;
}

/** Gives an item its ref, which is also the number of its mark. */
export function list(view: View, { item, region }: Reached<Item>): PixelListing {
  const appearance = appearanceOf(view, item, region);
  const box = rounded(mapRect(invert(toImage(view.picture)), item.box));
  const handle = { node: region.node, role: item.role, name: item.name, row: appearance.row.join(' | ').slice(0, 200) };
  const { url } = region.frame;
  const ref: string = region.frame.tab.session.refs.mint(region.frame, handle, false, {
    place: `${Math.round(box.x - region.box.x)},${Math.round(box.y - region.box.y)} ${appearance.ink && hash('sha1', appearance.ink.data)}`,
    recall: (act, want, heal) => recall(act, appearance, { ref, url, want, heal }),
  });
  return { ref, role: item.role, name: item.name, row: handle.row || undefined, box };
}

async function recall(
  act: Act,
  appearance: Appearance,
  { ref, url, want, heal }: { ref: string; url: string; want: Want; heal: boolean },
): Promise<Target> {
  const visionContext = act.visionContext;
  const region = (await readLayout(act.tab, act.deadline)).regions.find((each) =>
    isSameRegion(each, appearance.region),
  );
  if (!region || region.frame.url !== url) throw staleError(appearance, `of ${ref} is no longer on the page`);
  const expected = expectedBox(appearance, region);
  if (
    !region.shown ||
    !intersection(
      region.shown,
      mapRect<'image', 'css'>({ origin: { x: 0, y: 0 }, scale: 1 / appearance.scale }, expected),
    )
  ) {
    await region.frame.call('reveal', region.node, act.deadline, { document: region.document });
  }
  const view = await look(visionContext, (each) => isSameRegion(each, region));
  const box = view && (await recognise(visionContext, view, appearance, { inPlace: !heal }));
  const [field, rival] = view && box && want !== 'any' && appearance.role === 'text' ? fieldsNamedBy(view, box) : [];
  const item: Item | undefined =
    box &&
    (field && !rival
      ? { role: 'textbox', name: appearance.name, box: field }
      : { role: appearance.role, name: appearance.name, box });
  const [reached] = view && item ? await reach(visionContext, view, [item]) : [];
  if (!view || !reached) throw staleError(appearance, `of ${ref} no longer shows as it did`);
  const target = await targetFor(act, view, reached, true);
  const moved = box && !isSamePlace(centreOf(box), centreOf(expectedBox(appearance, reached.region)), appearance.scale);
  return moved ? { ...target, healedFrom: ref } : { ...target, ref };
}

/** `rowMatters` when the row is part of what was asked for. */
export async function targetFor(act: Act, view: View, reached: Reached<Item>, rowMatters: boolean): Promise<Target> {
  const { item, region, node, cover } = reached;
  const { frame, document } = region;
  if (node === undefined) {
    const message = `The ${mention(item)} is covered by ${mention(cover as Found)}.`;
    throw new TsaaganError('covered', message, 'Close or answer what covers it, then try again.', {
      cover: cover && listed(act.session.refs.mint(frame, cover), cover),
    });
  }
  act.allowMore(CHECKING_MS);
  const { ref, row = '', box } = list(view, reached);
  const element = await act.ask({ frame, document }, 'inspect', node);
  const appearance = appearanceOf(view, item, region);
  const toFrame = invert(region.mapping);
  const { toScreen } = view.picture;
  return {
    source: 'ocr',
    frame,
    document,
    ref,
    found: {
      node,
      origin: element.origin,
      role: item.role,
      // The guards must judge the whole label, whichever of its words were asked for.
      name: (item.role === 'text' && phraseAt(view, item.box)) || item.name,
      row,
      box: mapRect(toFrame, box),
      field: item.role === 'textbox' ? 'line' : undefined,
    },
    point: mapPoint(toFrame, mapPoint(invert(toImage(view.picture)), centreOf(item.box))),
    blind: region.kind !== 'canvas' && region.kind !== 'image',
    surroundings: textItems(view).map(({ name }) => name),
    async locate(this: Target, acting, options): ReturnType<Target['locate']> {
      const aim = await checkActionability(acting, this, options);
      return 'obstacle' in aim ? aim : { ...aim, onScreen: toScreen && mapPoint(toScreen, centreOf(item.box)) };
    },
    confirm: (acting) => confirm(acting, view, appearance, rowMatters && appearance.hadTwin),
    read: (acting) => readArea(acting, item.box),
    textField(this: Target, acting, entry): ReturnType<typeof pixelField> {
      return pixelField(acting, this, entry, appearance);
    },
  };
}

/** With the pointer on it, and its hover effects over, the item must be where it was on the screen. */
async function confirm(act: Act, seen: View, appearance: Appearance, rowMatters: boolean): Promise<void> {
  const visionContext = act.visionContext;
  const { image, restless } = await steadyImage(
    visionContext,
    seen.picture,
    await captureViewport(act.tab, act.deadline),
  );
  const [then, now] = [seen.picture.toScreen, image.toScreen];
  if (then && now && distance(then.origin, now.origin) > 2)
    throw staleError(appearance, 'moved with its window, and was not pressed');
  if (!image.bitmap.data.equals(seen.picture.bitmap.data)) {
    const regions = image.layout.regions.filter((region) => isSameRegion(region, appearance.region));
    // A field's label may be above it. All else that matters is level with the item.
    const reachOfRow = appearance.box.height * (appearance.role === 'textbox' ? 3 : 1);
    const view = await readImage(
      visionContext,
      image,
      regions,
      (line) => Math.abs(centreOf(line).y - centreOf(appearance.box).y) <= reachOfRow,
    );
    const box = await recognise(visionContext, view, appearance, { inPlace: true, anyRow: !rowMatters });
    if (!box || !isSamePlace(centreOf(box), centreOf(appearance.box), appearance.scale))
      throw staleError(appearance, 'moved or changed as the pointer arrived, and was not pressed');
  }
  if (!act.input.sent) act.input.pixels = watchFrom(visionContext, image, restless);
}
