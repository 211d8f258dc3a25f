import { type CssRect, inflate, intersection } from '../../base/geometry.js';
import { createHost } from '../dom/badge-host.js';
import { onScreenRect } from '../dom/layout.js';
import type { BadgeView } from '../protocol/badge.js';

const MARGIN = 12;
/** The second half of a double click on "Stop" must not land on "Resume". */
const STEADY_MS = 500;
const CORNERS = [
  ['bottom', 'right'],
  ['bottom', 'left'],
  ['top', 'right'],
  ['top', 'left'],
] as const;

// An important rule for the host outranks all that the page can say about it, its inline style too.
const STYLE = `
  :host { all: initial !important; display: contents !important }
  :host::before, :host::after, ::backdrop { display: none !important }
  [popover] {
    position: fixed; inset: auto; margin: 0; box-sizing: border-box; width: 330px; max-width: calc(100vw - 24px);
    padding: 7px 8px 7px 12px; border: 1px solid #fff; border-radius: 8px; overflow: hidden; direction: ltr;
    grid-template-columns: minmax(0, 1fr) auto; column-gap: 10px; align-items: center;
    font: 12px/16px system-ui, sans-serif; color: #fff; background: #1f2937; pointer-events: none; user-select: none;
  }
  :popover-open { display: grid }
  b, span { overflow: hidden; text-overflow: ellipsis; overflow-wrap: anywhere; max-height: 96px }
  .acting b { white-space: nowrap }
  .stopped { background: #7f1d1d }
  .notice { background: #1e3a8a }
  u {
    grid-area: 1 / 2 / span 2; padding: 7px 12px; border-radius: 5px; font-weight: bold; text-decoration: none;
    color: #111; background: #fff; pointer-events: auto; cursor: pointer;
  }
  u:empty { display: none }
  @media print { :popover-open { display: none } }`;

function setText(element: Element, text = ''): void {
  if (element.textContent !== text) element.textContent = text;
}

/** The badge's elements: in the top layer, in a closed root, and with nothing that can take the focus. */
export class Panel {
  private readonly host = createHost();
  private readonly panel = Object.assign(document.createElement('div'), { popover: 'manual' });
  private readonly title = document.createElement('b');
  private readonly detail = document.createElement('span');
  private readonly button = document.createElement('u');
  private corner: (typeof CORNERS)[number] = CORNERS[0];
  private avoided: CssRect[] = [];
  private shown?: string;
  private modal?: Element;
  private inViewSince?: number;
  private readonly visibility = new IntersectionObserver(
    (entries) => {
      for (const { isVisible, time } of entries as (IntersectionObserverEntry & { isVisible: boolean })[])
        this.inViewSince = isVisible ? time : undefined;
    },
    { threshold: 1, trackVisibility: true, delay: 100 } as IntersectionObserverInit,
  );

  constructor() {
    const root = this.host.attachShadow({ mode: 'closed' });
    // A sheet made by script is not subject to the page's content security policy.
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(STYLE);
    root.adoptedStyleSheets = [sheet];
    this.panel.ariaHidden = 'true';
    this.panel.append(this.title, this.detail, this.button);
    root.append(this.panel);
  }

  get box(): CssRect | undefined {
    return this.isOpen ? this.panel.getBoundingClientRect().toJSON() : undefined;
  }

  get buttonBox(): CssRect | undefined {
    return this.isOpen && this.button.textContent ? this.button.getBoundingClientRect() : undefined;
  }

  /** Nothing has covered, faded or distorted the button for a moment. */
  get isButtonInPlainView(): boolean {
    return this.inViewSince !== undefined && performance.now() - this.inViewSince > STEADY_MS;
  }

  private get isOpen(): boolean {
    return this.panel.matches(':popover-open');
  }

  show({ id, tone, title, detail, button, releases }: BadgeView): void {
    if (this.host.parentNode !== document.documentElement) document.documentElement.append(this.host);
    setText(this.title, title);
    setText(this.detail, detail);
    setText(this.button, button);
    // What enters the top layer later lies above it.
    const dialogs = [...document.getElementsByTagName('dialog')];
    const modal = dialogs.find((dialog) => dialog.matches(':modal')) ?? document.fullscreenElement ?? undefined;
    if (this.isOpen && id === this.shown && modal === this.modal) return;
    this.hide();
    Object.assign(this, { shown: id, modal });
    this.panel.className = tone;
    this.panel.showPopover();
    this.place();
    // It may have been hidden for a picture while the target was chosen.
    if (tone === 'acting') this.avoid(...this.avoided);
    if (releases) this.visibility.observe(this.button);
  }

  hide(): void {
    if (this.isOpen) this.panel.hidePopover();
    this.visibility.disconnect();
    this.inViewSince = undefined;
  }

  /** Goes to a corner that is clear of the first area, and of as many more as it can be. */
  avoid(...areas: CssRect[]): void {
    this.avoided = areas;
    const covers = (area: CssRect): boolean => {
      const { box } = this;
      return box !== undefined && intersection(inflate(box, 4), area) !== undefined;
    };
    if (!areas.some(covers)) return;
    const corners = [this.corner, ...CORNERS];
    for (let count = areas.length; count > 0; count--) {
      for (const corner of corners) {
        this.corner = corner;
        this.place();
        if (!areas.slice(0, count).some(covers)) return;
      }
    }
    // The window has no room for both.
    this.hide();
  }

  private place(): void {
    const { x, y, width, height } = onScreenRect();
    const offScreen = { top: y, left: x, bottom: innerHeight - y - height, right: innerWidth - x - width };
    this.panel.style.cssText = this.corner.map((side) => `${side}: ${MARGIN + offScreen[side]}px`).join(';');
  }
}
