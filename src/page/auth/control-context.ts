import { fieldKindOf, rawValueOf } from '../dom/fields.js';
import { isRendered } from '../dom/layout.js';
import { controlAround, isChecked, labelOf, nameOf, roleOf, wrappedControl } from '../dom/roles.js';
import { brief, textOf } from '../dom/text.js';
import { childrenOf, is, isElement, isFrame, lineageOf } from '../dom/tree.js';
import type { Control, ControlContext, NearField } from '../protocol/control.js';
import { DIALOGS } from '../structure/layers.js';
import { markupOf, silhouetteOf } from './icon.js';

// This runs with every action, so it reads outwards from the control and stops at a fixed number of elements.

const MOST_ELEMENTS = 600;
const MOST_FIELDS = 60;
const MOST_BUTTONS = 12;
/** Fewer characters than this are labels of buttons, not what they answer. */
const FEWEST_CHARACTERS = 60;
const BUTTONS = 'button, [role=button], input:is([type=submit], [type=image], [type=button])';
const SCRIPTED_LINK =
  '[onclick], [data-method], [data-turbo-method], [data-confirm], [data-post], [hx-post], [hx-delete]';
const DANGEROUS =
  '[class*=danger], [class*=destructive]:not([class*="invalid:"]), [data-variant=danger], [data-variant=destructive]';
/** What lies outside one of these has nothing to do with what is in it. */
const BOUNDARIES = `${DIALOGS}, .modal, nav, aside, main, body`;

/** An ancestor of the control, with the fields, buttons and labels that it adds to those of the one before. */
interface Ring {
  box: Element;
  fields: Element[];
  buttons: Element[];
  labels: HTMLLabelElement[];
}

const formOf = (element: Element): Element | undefined =>
  (element as HTMLInputElement).form ?? lineageOf(element).find((ancestor) => is(ancestor, 'form'));

const submitsForm = (element: Element): boolean =>
  /^(submit|image)$/.test((element as HTMLInputElement).type) && formOf(element) !== undefined;

const isField = (element: Element): boolean =>
  isFrame(element) ? !element.contentDocument : /^(line|lines|rich|select)$/.test(fieldKindOf(element) ?? '');

function ringsAround(control: Element): Ring[] {
  const rings: Ring[] = [];
  let budget = MOST_ELEMENTS;
  for (const box of lineageOf(control)) {
    const ring: Ring = { box, fields: [], buttons: [], labels: [] };
    const read = (element: Element): void => {
      if (element === rings.at(-1)?.box || budget-- < 0) return;
      if (is(element, 'label')) ring.labels.push(element);
      if (isField(element) || (element.matches('[type=radio]') && isChecked(element))) ring.fields.push(element);
      else if (element.matches(BUTTONS)) ring.buttons.push(element);
      else if (!is(element, 'svg' as 'a'))
        for (const child of childrenOf(element)) {
          if (budget < 0) return;
          if (isElement(child)) read(child);
        }
    };
    read(box);
    if (budget < 0) break;
    rings.push(ring);
    if (box.matches(BOUNDARIES)) break;
  }
  return rings;
}

function firstElementsOf(form: Element): Element[] {
  const walker = document.createTreeWalker(form, NodeFilter.SHOW_ELEMENT);
  const first: Element[] = [];
  while (first.length < MOST_ELEMENTS * 3 && walker.nextNode()) first.push(walker.currentNode as Element);
  return first;
}

function describeControl(element: Element): Control {
  const role = roleOf(element);
  const name = nameOf(element, role);
  const wordless = !/\p{L}{2}/u.test(name) && !isField(element);
  const address = is(element, 'a') && !element.matches(SCRIPTED_LINK) ? (element.getAttribute('href') ?? '') : '';
  return {
    role,
    name,
    markup: wordless ? markupOf(element) : undefined,
    silhouette: wordless ? silhouetteOf(element) : undefined,
    href: /^\s*(#[!/0]?$|javascript:|$)/i.test(address) ? undefined : address.slice(0, 300),
    dangerous: element.matches(DANGEROUS) || undefined,
    submits: submitsForm(element) || undefined,
    toggles:
      element.matches(
        'summary, [aria-pressed], [aria-haspopup]:is([aria-haspopup=menu], [aria-haspopup=true], [aria-haspopup=listbox])',
      ) || undefined,
  };
}

const heldBy = (field: Element): string | undefined =>
  field.matches('[type=password]') ? undefined : rawValueOf(field)?.slice(0, 200);

function describeField(field: Element, labels: HTMLLabelElement[]): NearField {
  const kind = fieldKindOf(field);
  // The field's own `labels` would search the whole document.
  const written = field.closest('label') ?? labels.find(({ htmlFor }) => htmlFor && htmlFor === field.id);
  const placeholder = ['placeholder', 'aria-placeholder', 'data-placeholder'].map((name) => field.getAttribute(name));
  const label = (written ? textOf(written, 80) : labelOf(field)) || placeholder.find(Boolean) || '';
  return {
    // A label that is not tied to its field mostly stands right before it.
    label: brief(label || (field.previousElementSibling ?? field.previousSibling)?.textContent || '', 80),
    markup: ['name', 'id', 'type', 'autocomplete', 'placeholder', 'src']
      .flatMap((attribute) => field.getAttribute(attribute)?.slice(0, 100) ?? [])
      .join(' '),
    kind: isFrame(field)
      ? 'frame'
      : kind === 'line'
        ? 'line'
        : kind === 'lines' || kind === 'rich'
          ? 'lines'
          : 'choice',
    value: (kind === 'toggle' ? label : kind === 'rich' ? textOf(field, 100) : heldBy(field)) ?? '',
  };
}

function nearText(boxes: Element[]): string {
  let text = '';
  for (const box of boxes) {
    text = textOf(box, 500);
    if (text.length >= FEWEST_CHARACTERS || text.includes('?') || box.matches('tr, li')) break;
  }
  return text;
}

/** The control that input at this element would work, with the fields, buttons and words around it. */
export function controlContextOf(target: Element): ControlContext {
  const element =
    controlAround(target) ??
    wrappedControl(target) ??
    lineageOf(target, 4).find((ancestor) => roleOf(ancestor) === 'clickable') ??
    target;
  const control = describeControl(element);
  const rings = ringsAround(element);
  const form = formOf(element);
  const partner = isField(element) ? 'buttons' : 'fields';
  const nearest = rings.findIndex((ring) =>
    form ? ring.box === form : ring[partner].some((each) => isRendered(each)),
  );
  const group = nearest < 0 ? rings : rings.slice(0, nearest + 1);
  // A form may be too large for the rings, or lie apart from its button.
  const ofForm = form && nearest < 0 ? firstElementsOf(form) : [];
  const listed = ofForm.filter((each) => each.matches(`${BUTTONS}, input, textarea, select`));
  const labels = [...rings.flatMap((ring) => ring.labels), ...ofForm.filter((each) => is(each, 'label'))];
  const near = new Set([...group.flatMap((ring) => [...ring.fields, ...ring.buttons]), ...listed.slice(0, 300)]);
  const isOurs = (other: Element): boolean => formOf(other) === form || (!form && near.has(other));
  const fields = [...new Set([...near, ...rings.flatMap((ring) => ring.fields)])]
    .filter((other) => !other.matches(BUTTONS) && (isField(other) || isChecked(other)) && isOurs(other))
    .slice(0, MOST_FIELDS)
    .flatMap((field) => {
      const [described, shown] = [describeField(field, labels), isRendered(field)];
      const distant = !near.has(field) || undefined;
      // An earlier step of a form is hidden, but what it holds is still sent.
      return shown || described.value ? { ...described, own: field === element || undefined, distant } : [];
    });
  const buttons = [...near].filter((other) => other.matches(BUTTONS) && isOurs(other)).slice(-40);
  const follows = (other: Element): boolean =>
    Boolean(element.compareDocumentPosition(other) & Node.DOCUMENT_POSITION_FOLLOWING) && isRendered(other);
  const dialog = lineageOf(element).find((ancestor) => ancestor.matches(`${DIALOGS}, .modal`));
  return {
    ...control,
    fields,
    buttons: isField(element)
      ? buttons
          .filter((button) => isRendered(button) || submitsForm(button))
          .slice(-MOST_BUTTONS)
          .map(describeControl)
      : [],
    hasSubmitButton: buttons.some(submitsForm) || undefined,
    last: !buttons.some(follows) || undefined,
    action:
      element.getAttribute('formaction') ?? (form && Element.prototype.getAttribute.call(form, 'action')) ?? undefined,
    text: dialog ? textOf(dialog, 800) : nearText(rings.map(({ box }) => box)),
    inDialog: Boolean(dialog) || undefined,
    widerText: textOf(rings.at(-1)?.box ?? element, 2000),
  };
}
