import type { Element } from '@crowecawcaw/xa11y';
import type { Deadline } from '../../base/deadline.js';
import { intersection, type ScreenRect } from '../../base/geometry.js';
import type { Accessibility, AccessibleNode, PageTreeRequest } from '../../engine/accessibility.js';
import type { TabId } from '../../engine/ports.js';
import type { OsBackend } from '../os-backend.js';
import { type AccessibilityTree, boxOf, variantOf } from './tree.js';

/** Chrome builds a page's tree a moment after it is first asked for. */
const BUILDING_MS = 2000;
const READING_MS = 8000;
const MOST_ELEMENTS = 3000;

const ROLES: Record<string, string> = {
  web_area: 'document',
  static_text: 'text',
  text_field: 'textbox',
  text_area: 'textbox',
  spin_button: 'spinbutton',
  check_box: 'checkbox',
  radio_button: 'radio',
  combo_box: 'combobox',
  menu_item: 'menuitem',
  list_item: 'listitem',
  table_row: 'row',
  image: 'img',
};
const SAME_ROLE = /^(button|link|heading|switch|slider|tab|dialog|alert)$/;
/** Their name or value says all that is in them. */
const LEAF = /^(button|textbox|spinbutton|checkbox|radio|switch|slider|combobox|img)$/;
/** The browser's own parts, among which no page lies. */
const AROUND_PAGE = /^(toolbar|button|static_text|alert|dialog|window)$/;

/** An object replacement character stands for each child. */
const plain = (text: string | null): string => (text ?? '').replaceAll('\ufffc', '').replace(/\s+/g, ' ').trim();

async function documentsIn(element: Element): Promise<Element[]> {
  const children = (await element.children()).filter(({ role, visible }) => visible && !AROUND_PAGE.test(role));
  return (
    await Promise.all(children.map((child) => (child.role === 'web_area' ? [child] : documentsIn(child))))
  ).flat();
}

/** A side panel and the developer tools are documents too. */
async function pageIn(window: Element, title: string): Promise<Element | undefined> {
  const documents = (await documentsIn(window)).filter(({ bounds }) => bounds && bounds.width * bounds.height > 0);
  const [page, rival] = documents.length > 1 ? documents.filter(({ name }) => name === title) : documents;
  return rival ? undefined : page;
}

async function optionsOf(list: Element): Promise<Element[]> {
  const [menu] = await list.children();
  return ((await menu?.children()) ?? []).filter(({ role }) => role === 'menu_item');
}

class PageReader {
  private count = 0;

  constructor(
    private readonly scale: number,
    private readonly areas: ScreenRect[],
  ) {}

  /** `depth` counts the documents around it. A frame is read whole, as it scrolls by itself. */
  async read(element: Element, depth = 0): Promise<AccessibleNode[]> {
    const box = boxOf(element, this.scale);
    const isWanted = !box || depth !== 1 || this.areas.some((area) => intersection(area, box));
    if (!element.visible || !isWanted) return [];
    if (++this.count > MOST_ELEMENTS) throw new RangeError('too many elements');
    const isList = element.raw.ax_role === 'AXPopUpButton' || (element.role === 'combo_box' && !element.editable);
    const role = isList
      ? 'combobox'
      : (ROLES[element.role] ?? (SAME_ROLE.test(element.role) ? element.role : 'generic'));
    const inner = LEAF.test(role) ? [] : await element.children();
    const innerDepth = depth + Number(role === 'document');
    const children = (await Promise.all(inner.map((child) => this.read(child, innerDepth)))).flat();
    if (!box) return children;
    const options = isList ? await optionsOf(element) : undefined;
    const isField = /^(textbox|spinbutton|combobox|slider)$/.test(role);
    const held = options ? (options.find(({ selected }) => selected)?.name ?? plain(element.value)) : element.value;
    const isSwitch = /^(checkbox|radio|switch)$/.test(role);
    return [
      {
        role: role === 'text' && children.length > 0 ? 'generic' : role,
        name: plain(element.name ?? (role === 'text' ? element.value : null)),
        value: isField ? (held ?? String(element.numericValue ?? '')) : undefined,
        checked: isSwitch ? (element.checked === 'mixed' ? 'mixed' : element.checked === 'on') : undefined,
        options: options?.map(({ name }) => plain(name)),
        multiline: element.role === 'text_area',
        password: variantOf(element) === 'password',
        disabled: !element.enabled,
        focused: element.focused,
        box,
        children,
        scrollIntoView: async () => void (await Promise.allSettled([element.scrollIntoView()])),
      },
    ];
  }
}

/** What a tab shows, from the system's accessibility tree. */
export class PageTree implements Accessibility {
  private hasSeenPage = false;

  constructor(
    private readonly desktop: OsBackend,
    private readonly tree: AccessibilityTree,
  ) {}

  get mayExist(): boolean {
    return this.tree.mayExist;
  }

  async readPage(
    tab: TabId,
    { title, areasIn }: PageTreeRequest,
    deadline: Deadline,
  ): Promise<AccessibleNode | undefined> {
    const bounds = await this.desktop.windowShowing(tab, deadline);
    if (!bounds) return undefined;
    const read = async (window: Element, scale: number): Promise<AccessibleNode | undefined> => {
      const page = await pageIn(window, title);
      const box = page && boxOf(page, scale);
      if (!page || !box || (await page.children()).length === 0) return undefined;
      return (await new PageReader(scale, areasIn(box)).read(page))[0];
    };
    const patience = deadline.within(this.hasSeenPage ? 0 : BUILDING_MS);
    const outcome = await patience.poll(async () => {
      const root = await this.tree.read({ bounds, title }, deadline.within(READING_MS), read);
      return (root !== undefined || !this.mayExist) && { root };
    });
    this.hasSeenPage ||= this.mayExist;
    return outcome?.root;
  }
}
