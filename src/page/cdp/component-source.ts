// Runs in the page's own world, the only one that sees what frameworks attach to elements.
import type { ComponentSource, ElementPath } from '../protocol/inspection.js';

interface Fiber {
  type?: string | ComponentType | null;
  return?: Fiber | null;
  _debugOwner?: Fiber | null;
  /** Until React 18. */
  _debugSource?: { fileName: string; lineNumber: number; columnNumber?: number };
  /** From React 19. */
  _debugStack?: Error;
}

interface ComponentType {
  name?: string;
  displayName?: string;
  render?: ComponentType;
  type?: ComponentType;
  __name?: string;
  __file?: string;
}

interface VueInstance {
  type: ComponentType;
  parent?: VueInstance | null;
}

interface Vue2Instance {
  $options: ComponentType;
  $parent?: Vue2Instance;
}

interface Marked extends Element {
  __vueParentComponent?: VueInstance;
  __vue__?: Vue2Instance;
  __svelte_meta?: { loc: { file: string; line: number; column: number; char?: number } };
}

const MOST_PARENTS = 8;

function chain<T>(first: T | null | undefined, next: (item: T) => T | null | undefined): T[] {
  const items: T[] = [];
  for (let item = first; item; item = next(item)) items.push(item);
  return items;
}

const nameOfFile = (file: string | undefined): string | undefined => file?.match(/([^/\\]+)\.\w+$/)?.[1];

function named(names: (string | undefined)[]): Pick<ComponentSource, 'component' | 'parents'> {
  const [component, ...parents] = names.filter((name) => name !== undefined && name !== '');
  return { component, parents: parents.slice(0, MOST_PARENTS) as string[] };
}

function reactName(type: Fiber['type']): string | undefined {
  if (!type || typeof type === 'string') return undefined;
  return type.displayName || type.name || reactName(type.render ?? type.type);
}

function reactPlace({ _debugSource: source, _debugStack: created }: Fiber): Partial<ComponentSource> {
  if (source) return { file: source.fileName, line: source.lineNumber, column: source.columnNumber };
  // The stack starts with its message and React's own `jsx`. The next frame is the code that wrote the element.
  const [, file, line, column] = created?.stack?.split('\n')[2]?.match(/\(?([^\s(]+):(\d+):(\d+)\)?$/) ?? [];
  return file ? { file, line: Number(line), column: Number(column), compiled: true } : {};
}

function react(element: Element): ComponentSource | undefined {
  const key = Object.keys(element).find((name) => name.startsWith('__reactFiber$'));
  const fiber = key && (Reflect.get(element, key) as Fiber);
  if (!fiber || !('_debugOwner' in fiber)) return undefined;
  const owners = chain(fiber._debugOwner ?? fiber.return, (owner) => owner.return);
  return { framework: 'react', ...named(owners.map(({ type }) => reactName(type))), ...reactPlace(fiber) };
}

function vue({ __vueParentComponent: current, __vue__: older }: Marked): ComponentSource | undefined {
  const types = [
    ...chain(current, ({ parent }) => parent).map(({ type }) => type),
    ...chain(older, ({ $parent }) => $parent).map(({ $options }) => $options),
  ];
  if (!types[0]) return undefined;
  const names = types.map((type) => type.name ?? type.__name ?? nameOfFile(type.__file) ?? 'Anonymous');
  return { framework: 'vue', ...named(names), file: types[0].__file };
}

function svelte(element: Marked): ComponentSource | undefined {
  if (!element.__svelte_meta) return undefined;
  const { file, line, column, char } = element.__svelte_meta.loc;
  const files = new Set(chain<Marked>(element, parentOf).map((ancestor) => ancestor.__svelte_meta?.loc.file));
  // Until Svelte 4, which also gives `char`, lines count from 0.
  return {
    framework: 'svelte',
    ...named([...files].map(nameOfFile)),
    file,
    line: char === undefined ? line : line + 1,
    column,
  };
}

function parentOf(element: Element): Element | undefined {
  return element.parentElement ?? (element.getRootNode() as ShadowRoot).host;
}

function follow(path: ElementPath): Element | undefined {
  let at: ParentNode | null | undefined = document;
  for (const step of path) {
    const frameOrHost = at as HTMLIFrameElement | null | undefined;
    at = step === 'inside' ? (frameOrHost?.shadowRoot ?? frameOrHost?.contentDocument) : at?.children[step];
  }
  return (at ?? undefined) as Element | undefined;
}

/** The component that made the element, or else its nearest ancestor that one made. */
export default function componentSource(path: ElementPath): ComponentSource | null {
  for (const element of chain(follow(path), parentOf)) {
    const source = react(element) ?? vue(element) ?? svelte(element);
    if (source) return source;
  }
  return null;
}
