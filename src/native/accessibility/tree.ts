import type { Element } from '@crowecawcaw/xa11y';
import type { Deadline } from '../../base/deadline.js';
import { hasCode, messageOf } from '../../base/errors.js';
import { mapRect, type ScreenRect } from '../../base/geometry.js';
import { currentPlatform } from '../../base/platform.js';
import { requestTree } from './request-tree.js';

/** One element that shows on the screen. */
export interface TreeNode {
  role: string;
  name: string;
  description: string;
  focused: boolean;
  enabled: boolean;
  /** It is a password field, or on macOS a sheet. */
  variant?: 'password' | 'sheet';
  box: ScreenRect;
  children: TreeNode[];
}

const READING_MS = 2500;
/** A browser that has no tree is left alone for this long. */
const RETRY_MS = 10_000;
/** The tree and the window system may disagree on a window's border and title bar. */
const MOST_MISFIT = 60;
const LAYER = /^(alert|dialog|window)$/;

export function descendants(node: TreeNode): TreeNode[] {
  return node.children.flatMap((child) => [child, ...descendants(child)]);
}

export function boxOf({ bounds }: Element, scale: number): ScreenRect | undefined {
  return bounds ? mapRect<'screen', 'screen'>({ origin: { x: 0, y: 0 }, scale }, bounds) : undefined;
}

export function variantOf({ raw }: Element): TreeNode['variant'] {
  if (raw.atspi_role === 'password text' || raw.ax_subrole === 'AXSecureTextField') return 'password';
  return raw.ax_role === 'AXSheet' ? 'sheet' : undefined;
}

/** Leaves out what is long and never a prompt's own: a document within a document, and lists of files. */
async function copy(element: Element, scale: number, inDocument = false): Promise<TreeNode[]> {
  const { role } = element;
  if (!element.visible) return [];
  const isDocument = role === 'web_area';
  const isLeaf = (isDocument && inDocument) || /^(button|combo_box|table|list)$/.test(role);
  const inner = isLeaf ? [] : await element.children();
  const children = (await Promise.all(inner.map((child) => copy(child, scale, inDocument || isDocument)))).flat();
  const box = boxOf(element, scale);
  if (!box) return children;
  const name = element.name ?? (role === 'static_text' ? element.value : null) ?? '';
  const { description, focused, enabled } = element;
  return [{ role, name, description: description ?? '', focused, enabled, variant: variantOf(element), box, children }];
}

/** The tree's units may be points where the window system's are pixels. */
function scaleIfAt({ bounds }: Element, place: ScreenRect): number | undefined {
  if (!bounds) return undefined;
  const scale = Math.round((place.width / bounds.width) * 20) / 20;
  const sides = ['x', 'y', 'width', 'height'] as const;
  const misfit = sides.reduce((sum, side) => sum + Math.abs(place[side] - bounds[side] * scale), 0);
  return misfit <= MOST_MISFIT * scale ? scale : undefined;
}

/** How a browser window is told from the others. */
export interface WindowIdentity {
  bounds: ScreenRect;
  title: string;
}

/** The system's accessibility tree of one browser. It is only read, and only on demand. */
export class AccessibilityTree {
  /** Once it has been read, a failure means no more than that an element went during the reading. */
  isBuilt = false;
  private missingUntil = 0;
  private requestedOf?: number;

  constructor(private readonly pid: () => number) {}

  get mayExist(): boolean {
    // Without a session bus, the library would look for one or start one.
    const hasBus = currentPlatform() !== 'linux' || Boolean(process.env.DBUS_SESSION_BUS_ADDRESS);
    return hasBus && performance.now() >= this.missingUntil;
  }

  /** The dialogs and bubbles that the browser has put over the window. A page's own are never among them. */
  layersOver(identity: WindowIdentity, deadline: Deadline): Promise<TreeNode[] | undefined> {
    return this.read(identity, deadline.within(READING_MS), async (window, scale) => {
      const layers = (await window.children()).filter(({ role }) => LAYER.test(role));
      return (await Promise.all(layers.map((layer) => copy(layer, scale)))).flat();
    });
  }

  /** Nothing if there is no tree, or it cannot tell that window from another. */
  async read<T>(
    identity: WindowIdentity,
    deadline: Deadline,
    use: (window: Element, scale: number) => Promise<T>,
  ): Promise<T | undefined> {
    const reading = async (): Promise<T | undefined> => {
      const window = await this.findWindow(identity);
      return window && use(window, scaleIfAt(window, identity.bounds) ?? 1);
    };
    try {
      return await deadline.race(reading(), 'the accessibility tree');
    } catch (error) {
      if (hasCode(error, 'cancelled')) throw error;
      deadline.note(`no accessibility tree: ${messageOf(error).slice(0, 120)}`);
      if (!this.isBuilt && !hasCode(error, 'timeout')) this.missingUntil = performance.now() + RETRY_MS;
      return undefined;
    }
  }

  private async findWindow({ bounds, title }: WindowIdentity): Promise<Element | undefined> {
    const { App } = await import('@crowecawcaw/xa11y');
    const pid = this.pid();
    const app = await App.byPid(pid, { timeout: 0 });
    if (this.requestedOf !== pid) await requestTree(app.asElement());
    this.requestedOf = pid;
    // The address bar's popups are nameless windows of the same size.
    const fitting = (await app.children()).filter(
      (each) => each.role === 'window' && each.name && scaleIfAt(each, bounds),
    );
    this.isBuilt = true;
    const active = fitting.filter((each) => each.active);
    const [window, twin] =
      [fitting, active].find(({ length }) => length === 1) ?? fitting.filter(({ name }) => name?.startsWith(title));
    return twin ? undefined : window;
  }
}
