import { isBadge } from '../dom/badge-host.js';
import { isSecret } from '../dom/fields.js';
import { unshadowed } from '../dom/shadowing.js';
import { clip } from '../dom/text.js';
import { frameOf, is, isElement, isText, shadowOf } from '../dom/tree.js';
import type { ElementPath, InspectionApi } from '../protocol/inspection.js';
import { elementOf } from '../targets/handles.js';

const VOID_TAGS = /^(area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/;
const LONGEST_DATA_URL = 80;
const entities: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

const escaped = (text: string, special: RegExp): string =>
  text.replace(special, (character) => entities[character] ?? character);

function openingTag(element: Element, limit: number): string {
  const attributes = [...unshadowed(element, 'attributes')].map(({ name, value }) => {
    // Frameworks copy what is typed into this attribute.
    if (name === 'value' && value && isSecret(element)) return ' value="[redacted]"';
    return ` ${name}="${escaped(value.startsWith('data:') ? clip(value, LONGEST_DATA_URL) : value.slice(0, limit), /[&<>"]/g)}"`;
  });
  return `<${element.localName}${attributes.join('')}>`;
}

/** Unlike `outerHTML`, this shows shadow roots, hides passwords, and stops at the limit however large the page is. */
export const markup: InspectionApi['markup'] = ({ node, limit }) => {
  let html = '';
  const writeChildren = (parent: Node): void => {
    for (let child = parent.firstChild; child && html.length <= limit; child = child.nextSibling) {
      if (isElement(child) && !isBadge(child)) write(child);
      if (!isText(child)) continue;
      const text = child.data.slice(0, limit + 1);
      html += is(parent, 'script') || is(parent, 'style') ? text : escaped(text, /[&<>]/g);
    }
  };
  const write = (element: Element): void => {
    html += openingTag(element, limit);
    if (VOID_TAGS.test(element.localName)) return;
    const shadow = shadowOf(element);
    if (shadow) {
      html += `<template shadowrootmode="${shadow.mode}">`;
      writeChildren(shadow);
      html += '</template>';
    }
    writeChildren(is(element, 'template') && element.content ? element.content : element);
    html += `</${element.localName}>`;
  };
  write(node === undefined ? document.documentElement : elementOf(node));
  return { html: clip(html, limit), truncated: html.length > limit };
};

export const pathOf: InspectionApi['pathOf'] = (node) => {
  const path: ElementPath = [];
  for (let at: Element | undefined = elementOf(node); at; ) {
    const parent = unshadowed(at, 'parentNode') as Element | Document | ShadowRoot;
    path.unshift([...unshadowed<ParentNode, 'children'>(parent, 'children')].indexOf(at));
    if (isElement(parent)) {
      at = parent;
      continue;
    }
    const isDocument = parent.nodeType === Node.DOCUMENT_NODE;
    if (!isDocument && (parent as ShadowRoot).mode === 'closed') return null;
    at = isDocument ? frameOf(parent as Document) : (parent as ShadowRoot).host;
    if (at) path.unshift('inside');
  }
  return path;
};
