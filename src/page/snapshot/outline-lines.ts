// The lines that each kind of element becomes.
import type { CssRect } from '../../base/geometry.js';
import { fieldKindOf, shownValueOf } from '../dom/fields.js';
import { purposeHint } from '../dom/hints.js';
import { boxOf, clipsAll, isRendered } from '../dom/layout.js';
import { ariaRoleOf, CONTROL_SELECTOR, labelOf, NAME_LIMIT, nameOf, statesOf } from '../dom/roles.js';
import { clip, tidy } from '../dom/text.js';
import { is, isFrame } from '../dom/tree.js';
import { columnOf } from '../structure/cells.js';
import { idOf } from '../targets/handles.js';
import { hidesContent } from '../vision/opaque-regions.js';
import { writeRow } from './outline-rows.js';
import type { Context, Entry, OutlineWriter } from './outline-writer.js';

const GROUPS = new Set(
  'dialog alertdialog alert status navigation main table grid menu menubar tablist tree toolbar radiogroup'.split(' '),
);
const OPTIONS_SHOWN = 12;
const GAUGES = /^(meter|progressbar|separator)$/;
/** The usual words for a state that a page shows by style alone. */
const CHOSEN_CLASS = /(^|\s|is-|--|__|Mui-)(active|selected|checked|current)($|\s)|-(selected|checked)($|\s)/;

export function writeControl(writer: OutlineWriter, element: Element, role: string, context: Context): void {
  writer.flush();
  const name = nameOf(element, role);
  const states = shownStates(element, name);
  if (is(element, 'select')) states.push(optionsOf(element));
  writer.add(element, context, { role, name, states, value: shownValueOf(element), control: true, addressable: true });
  const kind = fieldKindOf(element);
  if (kind && kind !== 'list' && kind !== 'toggle') return;
  if (role === 'listbox') writer.nested(element, context);
  else if (kind !== 'list' && mayBeCut(element, name)) writeRest(writer, element, name, context);
  else if (element.querySelector(CONTROL_SELECTOR)) writer.nested(element, { ...context, muted: true });
}

function shownStates(element: Element, name: string): string[] {
  const states = statesOf(element);
  const declares = ['aria-selected', 'aria-checked', 'aria-pressed', 'aria-expanded'].some((state) =>
    element.hasAttribute(state),
  );
  const isChosen =
    !declares && states.length === 0 && !fieldKindOf(element) && CHOSEN_CLASS.test(element.getAttribute('class') ?? '');
  if (isChosen) states.push(/checked/.test(element.getAttribute('class') ?? '') ? 'checked' : 'selected');
  if (element.matches('[role=treeitem][aria-expanded=false]')) states.push('collapsed');
  // A placeholder such as "#c320f6" would pass for a value.
  if (element.matches(':required:placeholder-shown') && name === element.getAttribute('placeholder'))
    states.push('empty');
  if (name) return states;
  const column = element.matches('input, select, textarea') && columnOf(element);
  return [...states, column ? `column=${JSON.stringify(clip(column, 40))}` : purposeHint(element)];
}

function mayBeCut(element: Element, name: string): boolean {
  return name.endsWith('…')
    ? name.length > NAME_LIMIT / 2
    : !element.ariaLabel && (element.textContent?.length ?? 0) > NAME_LIMIT;
}

/** The lines of an element's content, less the texts that its name has said. */
function writeRest(writer: OutlineWriter, element: Element, name: string, context: Context): Entry[] {
  const inside = writer.nested(element, context);
  const bare = (text: string): string => text.replaceAll(' ', '');
  const said = inside.filter((line) => !line.control && line.name && bare(name).includes(bare(line.name)));
  writer.drop(said, context);
  return inside.filter((line) => !said.includes(line));
}

export function writeStructure(
  writer: OutlineWriter,
  element: Element,
  role: string,
  box: CssRect,
  context: Context,
  clickable: boolean,
): void {
  if (is(element, 'label') && element.control) writeLabel(writer, element, element.control, context);
  else if (isFrame(element)) writeFrame(writer, element, box, context);
  else if (role === 'canvas' || role === 'img') writePicture(writer, element, role, box, context, clickable);
  else if (hidesContent(element, box)) writeOpaque(writer, element, context);
  else if (GAUGES.test(role) && (shownValueOf(element) ?? (element as HTMLMeterElement).value) !== undefined)
    writeGauge(writer, element, role, context);
  else if (role === 'row') writeRow(writer, element, context);
  else if (role === 'heading' || (clickable && !role.endsWith('dialog')))
    writeNamed(writer, element, role === 'heading' ? role : 'clickable', context);
  else if (GROUPS.has(role)) writeGroup(writer, element, role, context);
  else writer.children(element, context);
}

function writeLabel(writer: OutlineWriter, label: Element, control: Element, context: Context): void {
  const shown =
    isRendered(control) &&
    (!label.contains(control) ||
      !clipsAll(boxOf(control.parentElement ?? control), getComputedStyle(control.parentElement ?? control)));
  const standsIn = !shown && ['toggle', 'file'].includes(fieldKindOf(control) ?? '');
  if (standsIn) writeControl(writer, control, ariaRoleOf(control), context);
  const renamed = control.hasAttribute('aria-label') || (label.textContent?.trim().length ?? 0) >= NAME_LIMIT;
  writer.children(label, { ...context, muted: context.muted || ((shown || standsIn) && !renamed) });
}

function writeFrame(writer: OutlineWriter, frame: HTMLIFrameElement, box: CssRect, context: Context): void {
  if (box.width < 4 || box.height < 4) return;
  writer.flush();
  const foreignFrame = frame.contentDocument ? undefined : idOf(frame);
  writer.add(frame, context, { role: 'iframe', name: labelOf(frame), foreignFrame, addressable: true });
  writer.nested(frame, { ...context, cursor: '' });
}

function writePicture(
  writer: OutlineWriter,
  element: Element,
  role: string,
  box: CssRect,
  context: Context,
  clickable: boolean,
): void {
  const name = labelOf(element);
  if (is(element, 'img') && element.useMap) {
    writeMap(writer, element, context);
    return;
  }
  const notable = clickable || (role === 'canvas' ? box.width * box.height > 400 : name && !context.muted);
  if (!notable) return;
  writer.flush();
  writer.add(element, context, {
    role,
    name: nameOf(element, role),
    control: clickable,
    states: role === 'canvas' ? ['opaque'] : name ? undefined : [purposeHint(element)],
    addressable: true,
  });
}

function writeOpaque(writer: OutlineWriter, element: Element, context: Context): void {
  writer.flush();
  writer.add(element, context, { role: 'embed', name: labelOf(element), states: ['opaque'] });
}

function writeMap(writer: OutlineWriter, image: HTMLImageElement, context: Context): void {
  writer.flush();
  writer.add(image, context, { role: 'img', name: nameOf(image, 'img'), addressable: true });
  const maps = (image.getRootNode() as ParentNode).querySelectorAll('map');
  const map = [...maps].find(({ name, id }) => `#${name || id}` === image.useMap);
  for (const area of map?.querySelectorAll('area[href]') ?? [])
    writeControl(writer, area, 'link', { ...context, depth: context.depth + 1 });
}

function writeGauge(writer: OutlineWriter, element: Element, role: string, context: Context): void {
  writer.flush();
  const value = shownValueOf(element) ?? String((element as HTMLMeterElement).value);
  const control = role === 'separator';
  writer.add(element, context, { role, name: labelOf(element), value, control, addressable: control });
}

function writeNamed(writer: OutlineWriter, element: Element, role: string, context: Context): void {
  writer.flush();
  const name = nameOf(element, role);
  const control = role === 'clickable';
  if (!control && (!name || context.transparent)) {
    writer.children(element, context);
    return;
  }
  const states = control ? shownStates(element, name) : undefined;
  const entry = writer.add(element, context, { role, name, states, control, addressable: control });
  const inside = mayBeCut(element, name)
    ? writeRest(writer, element, name, context)
    : writer.nested(element, { ...context, muted: true });
  // A wrapper that only repeats the controls in it gives way to them, unless it is there to be dragged.
  const repeats = name && inside.every((line) => line.control) && inside.map((line) => line.name).join(' ') === name;
  if (
    !control ||
    !repeats ||
    (inside.length > 1 && (context.cursor !== 'pointer' || element.hasAttribute('draggable')))
  )
    return;
  writer.drop([entry], context);
  for (const line of inside) line.depth--;
}

function writeGroup(writer: OutlineWriter, element: Element, role: string, context: Context): void {
  writer.flush();
  // A list of controls leaves the group out, and must not seem to nest its members in the control before them.
  if (writer.options.interactive) {
    writer.children(element, context);
    return;
  }
  writer.add(element, context, { role, name: labelOf(element), group: true });
  if (writer.nested(element, context).length === 0) writer.entries.pop();
}

function optionsOf(select: HTMLSelectElement): string {
  // A few say what kind a long list is. `select` lists the nearest when it misses.
  const count = select.length > OPTIONS_SHOWN * 3 ? OPTIONS_SHOWN / 3 : Math.min(select.length, OPTIONS_SHOWN);
  const labels = Array.from({ length: count }, (_, index) => tidy(select.options[index]?.label ?? ''));
  const more = select.length > count ? ` and ${select.length - count} more` : '';
  return `options: ${labels.map((label) => JSON.stringify(clip(label, 40))).join(', ')}${more}`;
}
