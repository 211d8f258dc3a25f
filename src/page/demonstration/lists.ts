import { blocksShown, typedValue, widgetOf } from '../controls/choice/display.js';
import { labelOfOption, optionsIn, textBlocks } from '../controls/choice/options.js';
import { frameOfPopup, popupsOf } from '../controls/choice/popup.js';
import { fieldKindOf } from '../dom/fields.js';
import { boxOf } from '../dom/layout.js';
import { is, isLive, isWithin, lineageOf } from '../dom/tree.js';
import type { Gesture, Subject } from '../protocol/demonstration.js';
import { turnInto } from './gesture.js';
import { source } from './outbox.js';
import { subjectOf } from './subjects.js';

// Opening a list, searching it and picking an option are one choice, if the list then shows that option as its own.

const TRIGGER = '[role=combobox], [aria-haspopup=listbox]';
const TALLEST_TRIGGER = 80;
const MOST_OPTIONS = 300;

export interface List {
  id: string;
  trigger: Element;
  widget: Element;
  subject: Subject;
  /** What it showed before it was opened. */
  before: string[];
}

let list: List | undefined;
let count = 0;

const popupsOfList = ({ trigger, widget }: List): Element[] =>
  isLive(trigger) ? popupsOf(trigger, widget, undefined) : [];

function shownBy({ trigger, widget }: Pick<List, 'trigger' | 'widget'>, popups: Element[]): string[] {
  return [...blocksShown(trigger, widget, popups).map(({ text }) => text), ...typedValue(trigger, widget)];
}

function triggerAt(hit: Element, actor: Element): Element {
  const around = lineageOf(hit, 5).filter((at) => boxOf(at).height < TALLEST_TRIGGER);
  const declared = [actor, ...around].find((at) => at.matches(TRIGGER));
  if (declared || fieldKindOf(actor)) return declared ?? actor;
  const inner = around.map((at) => at.querySelectorAll(TRIGGER)).find(({ length }) => length > 0);
  return inner?.length === 1 && isWithin(hit, widgetOf(inner[0] as Element)) ? (inner[0] as Element) : actor;
}

export function openList(): List | undefined {
  return list && popupsOfList(list).length > 0 ? list : undefined;
}

/** The list that input here works: the one that is open, or else the one that it may open. */
export function listAround(hit: Element, actor: Element, subject?: Subject): List | undefined {
  if (list) {
    const { trigger, widget } = list;
    const places = popupsOfList(list).map((popup) => frameOfPopup(popup, trigger));
    if (places.length > 0 && [widget, ...places].some((place) => isWithin(hit, place))) return list;
    if (hit === trigger && fieldKindOf(hit) === 'line') return list;
  }
  const trigger = triggerAt(hit, actor);
  const mayOpen = !is(trigger, 'select') && [undefined, 'list', 'line'].includes(fieldKindOf(trigger));
  if (!mayOpen || boxOf(trigger).height > TALLEST_TRIGGER) {
    list = undefined;
    return undefined;
  }
  const parts = { trigger, widget: widgetOf(trigger) };
  const named = trigger === actor && subject ? subject : subjectOf(trigger, 'choice');
  list = { ...parts, id: `${source}:list${++count}`, subject: named, before: shownBy(parts, []) };
  return list;
}

export function isDeclared({ trigger }: List): boolean {
  return trigger.matches(TRIGGER);
}

/** For a press on `hit`, or a key, in a list that is open: what turns the gesture into a choice once the list shows it. */
export function choiceWatch(open: List, hit?: Element): ((gesture: Gesture) => void) | undefined {
  const all = optionsIn(popupsOfList(open));
  const options = hit ? all.filter((option) => isWithin(hit, option) || isWithin(option, hit)) : all;
  if (options.length === 0 || (hit && options.length > 2)) return undefined;
  const labels = options
    .slice(0, MOST_OPTIONS)
    .flatMap((option) => [labelOfOption(option), textBlocks(option)[0]?.text ?? []].flat());
  const { before, subject } = open;
  return (gesture) => {
    if (!isLive(open.widget)) return;
    const shown = shownBy(open, popupsOfList(open));
    const value = labels.find((label) => shown.includes(label) && !before.includes(label));
    if (value === undefined) return;
    turnInto(gesture, { kind: 'choice', value, before: before.join(', '), shown }, { subject });
    open.before = shown;
  };
}
