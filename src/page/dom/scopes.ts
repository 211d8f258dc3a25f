import { isElement, lineageOf, type Scope } from './tree.js';

// Mutations do not cross shadow roots, and events do not cross frames, so each scope that we meet is watched itself.

/** With each document, its root element then. `document.open()` replaces that, and erases all listeners. */
const met = new WeakMap<Scope, Element | undefined>();
const listeners: ((scope: Scope) => void)[] = [];
let scopes: WeakRef<Scope>[] = [];

export function onScope(listener: (scope: Scope) => void): void {
  listeners.push(listener);
}

/** Adds a capturing listener to the window of each document that we meet. */
export function onEvent<Name extends keyof WindowEventMap>(
  names: readonly Name[],
  listener: (event: WindowEventMap[Name]) => void,
  options: { passive?: boolean } = {},
): void {
  onScope((scope) => {
    for (const name of names)
      (scope as Document).defaultView?.addEventListener(name, listener, { capture: true, ...options });
  });
}

export function meetScope(scope: Scope | Element): void {
  if (isElement(scope)) return;
  const root = (scope as Partial<Document>).documentElement;
  if (!met.has(scope)) scopes.push(new WeakRef(scope));
  else if (met.get(scope) === root) return;
  met.set(scope, root);
  for (const listener of listeners) listener(scope);
}

export function meetScopesAround(element: Element): void {
  for (const ancestor of lineageOf(element)) meetScope(ancestor.getRootNode() as Scope);
}

export function metScopes(): Scope[] {
  scopes = scopes.filter((scope) => scope.deref());
  return scopes.flatMap((scope) => scope.deref() ?? []);
}
