// The lines that each kind of element becomes.
import type { CssRect } from '../../base/geometry.js';
import { fieldKindOf, shownValueOf } from '../dom/fields.js';
import { boxOf, clipsAll, isRendered } from '../dom/layout.js';
import { ariaRoleOf, CONTROL_SELECTOR, labelOf, NAME_LIMIT, nameOf, statesOf } from '../dom/roles.js';
import { clip, tidy } from '../dom/text.js';
import { is, isFrame } from '../dom/tree.js';
import { idOf } from '../targets/handles.js';
import { hidesContent } from '../vision/opaque-regions.js';
import { purposeHint } from './hints.js';
import type { Context, OutlineWriter } from './outline-writer.js';

const GROUPS = new Set(
  'dialog alertdialog alert status navigation main table grid menu menubar tablist tree toolbar radiogroup'.split(' '),
);
const OPTIONS_SHOWN = 12;

export function writeControl(writer: OutlineWriter, element: Element, role: string, context: Context): void {
  writer.flush();
  const name = nameOf(element, role);
  const states = statesOf(element);
  if (!name) states.push(purposeHint(element));
  if (is(element, 'select')) states.push(optionsOf(element));
  writer.add(element, context, { role, name, states, value: shownValueOf(element), control: true, addressable: true });
  const kind = fieldKindOf(element);
  if (kind && kind !== 'list' && kind !== 'toggle') return;
  const cut = name.length >= NAME_LIMIT;
  if (cut || role === 'listbox' || element.querySelector(CONTROL_SELECTOR))
    writer.nested(element, { ...context, muted: !cut && role !== 'listbox' });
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
  const notable = clickable || (role === 'canvas' ? box.width * box.height > 400 : name && !context.muted);
  if (!notable) return;
  writer.flush();
  writer.add(element, context, {
    role,
    name: nameOf(element, role),
    control: clickable,
    states: role === 'canvas' ? ['opaque'] : undefined,
    addressable: true,
  });
}

function writeOpaque(writer: OutlineWriter, element: Element, context: Context): void {
  writer.flush();
  writer.add(element, context, { role: 'embed', name: labelOf(element), states: ['opaque'] });
}

function writeRow(writer: OutlineWriter, row: Element, context: Context): void {
  const entry = writer.add(row, context, { role: 'row', name: '', addressable: true });
  const inside = writer.nested(row, context);
  const texts = inside.filter((line) => line.role === 'text');
  const cells = texts.map((line) => line.name).join(' | ');
  if (inside.some((line) => line.role === 'row') || cells.length > 400) return;
  entry.value = cells;
  writer.entries.length -= inside.length;
  writer.entries.push(...inside.filter((line) => line.role !== 'text'));
  for (const text of texts) writer.budget.spend(context.away, text.addressable ? -20 : -8);
}

function writeNamed(writer: OutlineWriter, element: Element, role: string, context: Context): void {
  writer.flush();
  const name = nameOf(element, role);
  const control = role === 'clickable';
  if (!control && (!name || context.transparent)) {
    writer.children(element, context);
    return;
  }
  const states = control ? [...statesOf(element), ...(name ? [] : [purposeHint(element)])] : undefined;
  writer.add(element, context, { role, name, states, control, addressable: control });
  const [only, second] = writer.nested(element, { ...context, muted: context.muted || name.length < NAME_LIMIT });
  // A wrapper that only repeats the control in it gives way to that control.
  if (control && name && !second && only?.control && only.name === name)
    writer.entries.splice(-2, 2, { ...only, depth: context.depth });
}

function writeGroup(writer: OutlineWriter, element: Element, role: string, context: Context): void {
  writer.flush();
  // A list of controls leaves the group out, and must not seem to nest its members in the control before them.
  if (writer.options.interactive) {
    writer.children(element, context);
    return;
  }
  writer.add(element, context, { role, name: labelOf(element) });
  if (writer.nested(element, context).length === 0) writer.entries.pop();
}

function optionsOf(select: HTMLSelectElement): string {
  const labels = Array.from({ length: Math.min(select.length, OPTIONS_SHOWN) }, (_, index) =>
    tidy(select.options[index]?.label ?? ''),
  );
  const more = select.length > OPTIONS_SHOWN ? ` and ${select.length - OPTIONS_SHOWN} more` : '';
  return `options: ${labels.map((label) => JSON.stringify(clip(label, 40))).join(', ')}${more}`;
}
