import { lineageOf } from '../dom/tree.js';

// Selectors that are likely to mean the same element at another visit.

const NAMING = ['name', 'data-testid', 'data-test', 'data-cy', 'data-action', 'data-command', 'data-icon'];
const STATES =
  /(^|[-_])(active|selected|focus(ed)?|hover(ed)?|open(ed)?|visible|hidden|show|current|checked|disabled|dirty|empty|(in)?valid|loading|expanded|collapsed)($|[-_])|^(is|has|mod|ng|css|sc)-/i;
const MOST_CLASSES = 3;

/** Numbers and hashes are mostly generated. */
const isWritten = (word: string): boolean => /^[a-z][a-z_-]{1,60}$/i.test(word) && !/[^aeiouy_-]{6}/i.test(word);

/** By the id or the attributes that its author gave it. */
export function namingSelectors(element: Element): string[] {
  const id = element.getAttribute('id') ?? '';
  const byAttribute = NAMING.flatMap((attribute) => {
    const value = element.getAttribute(attribute) ?? '';
    return /^[\w[\].:-]{1,60}$/.test(value) && !/\d{3}|[\da-f]{12}|:r/.test(value)
      ? `${CSS.escape(element.localName)}[${attribute}="${value}"]`
      : [];
  });
  return [...(isWritten(id) ? [`#${id}`] : []), ...byAttribute];
}

const classesOf = (element: Element): string[] =>
  [...element.classList].filter((name) => isWritten(name) && !STATES.test(name));

/** By its tag, its type and its classes, which others may share. */
export function kindSelector(element: Element): string {
  const type = element.localName === 'input' && element.getAttribute('type');
  const classes = classesOf(element).slice(0, MOST_CLASSES);
  return [CSS.escape(element.localName), ...classes].join('.') + (type && isWritten(type) ? `[type=${type}]` : '');
}

/** By the icon that it holds, and by the nearest of its ancestors that have a name or a class. */
export function placedSelectors(element: Element): string[] {
  const own = kindSelector(element);
  const icon = [...element.querySelectorAll('svg, i, span, img')].slice(0, 3).find((each) => classesOf(each).length);
  const ancestors = lineageOf(element, 20)
    .slice(1)
    .filter((ancestor) => ancestor.getRootNode() === element.getRootNode() && !ancestor.matches('body, html'));
  const named = ancestors.flatMap((ancestor) => namingSelectors(ancestor).slice(0, 1)).slice(0, 2);
  const classed = ancestors.filter((ancestor) => classesOf(ancestor).length > 0).slice(0, 3);
  return [
    ...(icon ? [`${own}:has(${kindSelector(icon)})`] : []),
    ...[...named, ...classed.map(kindSelector)].map((ancestor) => `${ancestor} ${own}`),
  ];
}
