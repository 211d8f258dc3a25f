// The page's text goes out to be searched for secrets, and the places that were found come back to be covered.
import { REDACTED } from '../../base/elision.js';
import { type CssRect, mapRect } from '../../base/geometry.js';
import { isSecret, rawValueOf } from '../dom/fields.js';
import { boxOf, documentMapping, visiblePart } from '../dom/layout.js';
import { childrenOf, is, isElement, isFrame, isText, queryAll } from '../dom/tree.js';
import type { ShownTextApi, Span, TextExtent } from '../protocol/vision.js';
import { idOf } from '../targets/handles.js';

/** A text node, an attribute, an element that draws text of its own, or the document for its title. */
type Source = Text | Attr | Element | Document;

interface Piece {
  source: Source;
  start: number;
  end: number;
}

/** What a PDF keeps without drawing it. */
const PRINTED_ATTRIBUTES = ['href', 'alt', 'title', 'aria-label'];
/** So that a daemon which dies while printing does not leave the page masked. */
const LAPSE_MS = 60_000;

let pieces: Piece[] = [];
let restorers: (() => void)[] = [];

function rangeOver(node: Text, start: number, end: number): Range {
  const range = node.ownerDocument.createRange();
  range.setStart(node, Math.min(start, node.length));
  range.setEnd(node, Math.min(end, node.length));
  return range;
}

function boxesOfRange(range: Range): CssRect[] {
  const mapping = documentMapping(range.startContainer.ownerDocument as Document);
  return [...range.getClientRects()].map((box) => mapRect<'css', 'css'>(mapping, box));
}

/** What an element draws that is in none of its text nodes. */
function ownTextOf(element: Element): string {
  const generated = ['::before', '::after'].map((part) => getComputedStyle(element, part).content);
  const field = element.matches('input:not([type=hidden]), textarea, select');
  return [
    ...generated.filter((content) => content.includes('"')),
    ...(field ? [rawValueOf(element), element.getAttribute('value'), element.getAttribute('placeholder')] : []),
    is(element, 'img') && element.naturalWidth === 0 && element.alt,
  ]
    .filter(Boolean)
    .join(' ');
}

function shownText(extent: TextExtent): ReturnType<ShownTextApi['shownText']> {
  const forPrint = extent === 'print';
  const foreignFrames: number[] = [];
  let text = '';
  pieces = [];
  const add = (source: Source, content: string): void => {
    if (content === '') return;
    const edge = isText(source) ? '' : ' ';
    const start = text.length + edge.length;
    pieces.push({ source, start, end: start + content.length });
    text += edge + content.replace(/\s/g, ' ') + edge;
  };
  const read = (element: Element): void => {
    const { display } = getComputedStyle(element);
    // A print style sheet may show what the screen does not.
    if (element.matches('script, style, head') || (display === 'none' && !forPrint)) return;
    if (isFrame(element) && !element.contentDocument) foreignFrames.push(idOf(element));
    const edge = /^(inline|contents)/.test(display) && !is(element, 'br') ? '' : ' ';
    text += edge;
    if (extent !== 'viewport' || visiblePart(boxOf(element))) add(element, ownTextOf(element));
    for (const child of is(element, 'textarea') ? [] : childrenOf(element)) {
      if (isElement(child)) read(child);
      else if (isText(child)) add(child, child.data);
    }
    for (const name of forPrint ? PRINTED_ATTRIBUTES : []) {
      const attribute = element.getAttributeNode(name);
      if (attribute) add(attribute, attribute.value);
    }
    text += edge;
  };
  read(document.documentElement);
  if (forPrint) add(document, document.title || location.href);
  return { text, foreignFrames };
}

/** The part of each piece that a span covers, from the last to the first, so that masking one moves no other. */
function coveredBy(spans: Span[]): Piece[] {
  const covered = spans.flatMap(([from, to]) =>
    pieces
      .filter(({ start, end }) => start < to && end > from)
      .map(({ source, start, end }) => ({ source, start: Math.max(from - start, 0), end: Math.min(to, end) - start })),
  );
  return covered.reverse();
}

function boxesOfText(spans: Span[]): CssRect[] {
  return coveredBy(spans).flatMap(({ source, start, end }) => {
    if (isText(source)) return boxesOfRange(rangeOver(source, start, end));
    return isElement(source) ? boxOf(source) : [];
  });
}

/** By an animation, which changes nothing that a script of the page could save. */
function hide(element: Element): void {
  const animation = element.animate({ visibility: ['hidden', 'hidden'] }, { duration: LAPSE_MS });
  restorers.push(() => animation.cancel());
}

function overwrite<Key extends string>(holder: Record<Key, string | null>, key: Key, masked: string): void {
  const original = holder[key];
  holder[key] = masked;
  restorers.push(() => {
    if (holder[key] === masked) holder[key] = original;
  });
}

function conceal({ source, start, end }: Piece): void {
  if (isElement(source)) hide(source);
  else if (source.nodeType === Node.DOCUMENT_NODE) overwrite(document, 'title', REDACTED);
  else if (source.parentElement?.isContentEditable) hide(source.parentElement);
  else {
    const content = source.nodeValue ?? '';
    overwrite(source, 'nodeValue', content.slice(0, start) + REDACTED + content.slice(end));
  }
}

let lapse: number | undefined;

function restoreText(): void {
  clearTimeout(lapse);
  for (const restore of restorers.reverse()) restore();
  restorers = [];
}

function concealText(spans: Span[]): void {
  for (const piece of coveredBy(spans)) conceal(piece);
  for (const field of queryAll('input:not([type=password]), textarea'))
    if (isSecret(field) && rawValueOf(field)) hide(field);
  lapse = window.setTimeout(restoreText, LAPSE_MS);
}

export const shownTextApi: ShownTextApi = { shownText, boxesOfText, concealText, restoreText };
