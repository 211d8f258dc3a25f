import { asPattern } from '../../base/pattern.js';
import { childrenOf, is, isElement, isText } from './tree.js';

export const UNREAD_TAGS = new Set([
  'script',
  'style',
  'noscript',
  'template',
  'head',
  'title',
  'desc',
  'defs',
  'datalist',
]);

/** Soft hyphens, and accents that are written as marks of their own. */
const INSIDE_WORDS = /[\u00ad\u200b]|[\u0300-\u036f]/;

/** Collapses white space, and drops the invisible marks and icon-font glyphs that are no part of a label. */
export function tidy(text: string): string {
  return text
    .replace(/[\u00ad\u200b\u200e\u200f\ufeff\ue000-\uf8ff]/g, '')
    .replace(/\s+/g, ' ')
    .trim()
    .normalize();
}

/** The first `limit` characters once white space is collapsed, at a cost that does not depend on what follows. */
export function squeezed(text: string, limit: number): string {
  for (let read = limit; ; read *= 4) {
    const start = text.slice(0, read).replace(/\s+/g, ' ');
    if (start.length >= limit || read >= text.length) return start.slice(0, limit);
  }
}

/** As `clip(tidy(text), limit)`, for a text of any size. */
export function brief(text: string, limit: number): string {
  return clip(tidy(squeezed(text, limit * 8)), limit);
}

export function clip(text: string, limit: number): string {
  return text.length > limit ? `${text.slice(0, limit - 1).replace(/[\ud800-\udbff]$/, '')}…` : text;
}

export function checksum(text: string): string {
  let sum = 0;
  for (let index = 0; index < text.length; index++) sum = (Math.imul(sum, 31) + text.charCodeAt(index)) | 0;
  return (sum >>> 0).toString(36);
}

/** A page's words, for use in a message of ours. */
export function quote(text: string): string {
  return JSON.stringify(clip(text, 200));
}

export function isInline(display: string): boolean {
  return display === 'inline' || display === 'contents' || display.startsWith('ruby');
}

/** The text that an element shows, read no further than about `limit` characters. */
export function textOf(root: Element, limit: number): string {
  let text = '';
  let visits = limit * 10;
  const read = (element: Element, visible: boolean): void => {
    for (const child of childrenOf(element)) {
      if (text.length > limit || visits-- < 0) return;
      if (isText(child) && visible) text += child.data.slice(0, limit * 8).replace(/\s+/g, ' ');
      if (!isElement(child) || UNREAD_TAGS.has(child.localName) || is(child, 'textarea')) continue;
      const style = getComputedStyle(child);
      if (style.display === 'none') continue;
      const gap = isInline(style.display) && !is(child, 'br') && child.localName !== 'text' ? '' : ' ';
      text += gap;
      read(child, style.visibility === 'visible');
      text += gap;
    }
  };
  read(root, true);
  return tidy(text);
}

export interface TextMatcher {
  /** A cheap first test on raw text, which may lack the spaces that layout adds. */
  mayHold(raw: string): boolean;
  holds(text: string): boolean;
  /** Holds it as whole words, so that "Invoice 104" is not in "Invoice 1048". */
  holdsWords(text: string): boolean;
  equals(text: string): boolean;
}

/** Matches regardless of letter case, spacing, and the style of quotes and ellipses. */
export function textMatcher(needle: string): TextMatcher {
  const words = tidy(needle)
    .split(' ')
    .map((word) =>
      asPattern(word)
        .replace(/['’]/g, "['’]")
        .replace(/["“”]/g, '["“”]')
        .replace(/…|(\\\.){3}/g, '(?:…|\\.{3})'),
    );
  const spaced = words.join(' ');
  const wordPart = '[\\p{sc=Latin}\\p{sc=Cyrillic}\\p{sc=Greek}\\p{sc=Arabic}\\p{sc=Hebrew}\\p{N}]';
  const edge = `(?:(?<!${wordPart})|(?!${wordPart}))(?!(?<=\\d)[.,]\\d)(?<!\\d[.,](?=\\d))`;
  const tester = (source: string): ((text: string) => boolean) => {
    let pattern: RegExp | undefined;
    return (text) => {
      pattern ??= new RegExp(source, 'iu');
      return pattern.test(text);
    };
  };
  const loosely = tester(words.join('\\s*'));
  return {
    mayHold: (raw) => loosely(raw) || (INSIDE_WORDS.test(raw) && loosely(tidy(raw))),
    holds: tester(spaced),
    holdsWords: tester(`${edge}${spaced}${edge}`),
    equals: tester(`^${spaced}(?: ?[:*])*$`),
  };
}
