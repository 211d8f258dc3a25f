import { areaOf, type CssPoint, type CssRect, centreOf, inflate, intersection } from '../../base/geometry.js';
import { isSecret } from '../dom/fields.js';
import { boxesOf, boxOf, hitAt, isRendered, viewport, visiblePart } from '../dom/layout.js';
import { labelOf } from '../dom/roles.js';
import { is, isFrame, isWithin, lineageOf, queryAll, scopesIn, shadowOf } from '../dom/tree.js';
import { describeCover } from '../input/aim.js';
import type { PageReply } from '../protocol/core.js';
import type { OpaqueKind, VisionApi } from '../protocol/vision.js';
import { elementOf, idOf } from '../targets/handles.js';
import { findHitPoint, surfacesOf } from '../targets/hit-test.js';
import { select } from '../targets/search.js';
import { isOverlay, showMarks } from './marks.js';
import { shownTextApi } from './shown-text.js';

// What the page can say about the parts of itself that only pixels explain.

/** Anything smaller has no room for a word. */
const SMALLEST = { width: 24, height: 12 };
const MOST_REGIONS = 200;

const isPdf = (): boolean => document.contentType === 'application/pdf';

export function surfaceOfPage(): PageReply['surface'] {
  if (isPdf()) return 'pdf';
  return document.getElementsByTagName('canvas')[0] && 'canvas';
}

/** A closed shadow root cannot be seen, but an element that takes up room for no visible reason gives it away. */
function mayHideShadow(element: Element): boolean {
  if (shadowOf(element)) return false;
  if (element.localName.includes('-'))
    return [...element.children].every((child) => child.slot !== '' || !isRendered(child));
  if (!element.matches('div, span, section') || element.childElementCount > 0 || element.textContent?.trim())
    return false;
  return (
    String(element.computedStyleMap().get('height')) === 'auto' &&
    !/fixed|absolute/.test(getComputedStyle(element).position)
  );
}

/** For the snapshot: an embed, or a custom element that has room for words and nothing to show for it. */
export function hidesContent(element: Element, box: CssRect): boolean {
  if (box.width < 60 || box.height < SMALLEST.height) return false;
  if (is(element, 'embed') || is(element, 'object')) return true;
  return element.localName.includes('-') && !element.hasChildNodes() && !shadowOf(element);
}

function kindOf(element: Element): OpaqueKind {
  if (is(element, 'canvas')) return 'canvas';
  if (element.matches('img, image, input[type=image]')) return 'image';
  if (isFrame(element)) return element.contentDocument ? 'embed' : 'frame';
  return element.matches('embed, object, body') ? 'embed' : 'shadow';
}

/** The part of an element that the panes around it do not cut off. */
function shownPart(element: Element, box: CssRect): CssRect | undefined {
  let shown = visiblePart(box);
  for (const [depth, ancestor] of lineageOf(element).entries()) {
    const { overflow, position } = getComputedStyle(ancestor);
    const clips =
      depth > 0 &&
      overflow !== 'visible' &&
      !is(ancestor, 'body') &&
      !is(ancestor, 'html') &&
      ancestor.clientHeight > 0;
    if (shown && clips) shown = intersection(shown, boxOf(ancestor));
    if (position === 'fixed' && ancestor.ownerDocument === document) break;
  }
  return shown;
}

function contentBoxOf(element: Element): CssRect {
  return isFrame(element) ? inflate(boxOf(element), -element.clientLeft) : boxOf(element);
}

const frameLayout: VisionApi['frameLayout'] = ({ shadows, selector }) => {
  const { scopes, foreignFrames } = scopesIn();
  const pdfFrames = queryAll('iframe', scopes).filter(
    (frame) => is(frame, 'iframe') && frame.contentDocument?.contentType === 'application/pdf',
  );
  const hosts = shadows ? queryAll(':not(td, tr, a, button, li, option, p, path)', scopes).filter(mayHideShadow) : [];
  const elements = isPdf()
    ? [document.body]
    : [
        ...queryAll('canvas, embed, object', scopes),
        ...foreignFrames,
        ...pdfFrames,
        ...hosts,
        ...queryAll('img, image, input[type=image]', scopes),
      ];
  const roots = selector === undefined ? undefined : select(selector, scopes);
  const regions = elements
    .filter((element) => roots?.some((root) => isWithin(element, root)) ?? true)
    .flatMap((element) => {
      const box = contentBoxOf(element);
      const kind = kindOf(element);
      if (
        box.width < SMALLEST.width ||
        box.height < SMALLEST.height ||
        !isRendered(element, { opaque: true }) ||
        isOverlay(element)
      )
        return [];
      return { element, kind, box, shown: visiblePart(box) && shownPart(element, box) };
    });
  return {
    viewport: viewport(),
    pageSize: { width: document.documentElement.scrollWidth, height: document.documentElement.scrollHeight },
    regions: regions
      .sort((a, b) => Number(!a.shown) - Number(!b.shown))
      .slice(0, MOST_REGIONS)
      .map(({ element, ...region }) => ({ ...region, node: idOf(element), name: labelOf(element) })),
    secrets: queryAll('input, textarea', scopes)
      .filter((field) => isSecret(field) && isRendered(field))
      .map(boxOf),
    foreignFrames: regions.filter(({ kind }) => kind === 'frame').map(({ element }) => idOf(element)),
  };
};

/** Canvas programs often take their input on a clear layer over the picture, or on the element around it. */
function takesInputFor(hit: Element, region: Element): boolean {
  if (isWithin(hit, region)) return true;
  if (isWithin(region, hit)) return getComputedStyle(region).pointerEvents === 'none';
  const stack = lineageOf(region, 3).find((ancestor) => isWithin(hit, ancestor));
  const { backgroundColor, position } = getComputedStyle(hit);
  const isClear =
    backgroundColor === 'rgba(0, 0, 0, 0)' &&
    position !== 'fixed' &&
    !hit.textContent?.trim() &&
    !hit.matches('input, button, a, iframe');
  return is(region, 'canvas') && isClear && stack !== undefined && areaOf(boxOf(hit)) <= areaOf(boxOf(region)) * 1.2;
}

const reach: VisionApi['reach'] = ({ node, points }) => {
  const region = elementOf(node);
  return points.map((point: CssPoint) => {
    const hit = hitAt(point) ?? document.documentElement;
    return takesInputFor(hit, region) ? { node: idOf(hit) } : { cover: describeCover(hit, region) };
  });
};

const exposedBoxes: VisionApi['exposedBoxes'] = (nodes) =>
  nodes.map((node) => {
    const element = elementOf(node);
    const surfaces = surfacesOf(element);
    const [box] = surfaces.flatMap((surface) => boxesOf(surface).flatMap((each) => shownPart(surface, each) ?? []));
    return box && (hitAt(centreOf(box)) === element || findHitPoint(element, surfaces).point) ? box : null;
  });

let framesToCome = 0;

/** What the screen shows lags behind the document by up to two frames. */
const painted: VisionApi['painted'] = (begin) => {
  const tick = (): void => {
    if (--framesToCome > 0) requestAnimationFrame(tick);
  };
  if (begin && framesToCome === 0) requestAnimationFrame(tick);
  if (begin) framesToCome = 3;
  return framesToCome === 0 || document.hidden;
};

const reveal: VisionApi['reveal'] = (node) => {
  elementOf(node).scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
};

export const visionApi: VisionApi = { ...shownTextApi, frameLayout, reach, exposedBoxes, painted, reveal, showMarks };
