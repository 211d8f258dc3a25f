import { type CssPoint, centreOf } from '../../../base/geometry.js';
import { showsBusy } from '../../dom/busy.js';
import { fieldKindOf, rawValueOf } from '../../dom/fields.js';
import { isHiddenSelect } from '../../dom/hidden-input.js';
import { boxOf, hitAt } from '../../dom/layout.js';
import { activeElement, is, isLive, isWithin, lineageOf, queryAll, scopesIn } from '../../dom/tree.js';
import type { ChoiceApi, ListOption, ListState } from '../../protocol/choices.js';
import { DIALOGS } from '../../structure/layers.js';
import { describe, elementOf, idOf } from '../../targets/handles.js';
import * as calendarApi from './calendar.js';
import { blocksShown, isBareChip, removerOf, typedValue, widgetOf } from './display.js';
import * as selectApi from './native-select.js';
import { boxOfOption, hasTick, isOnlyLit, isSelected, labelOfOption, optionsIn, optionsNamed } from './options.js';
import * as pickerApi from './picker.js';
import { everythingShown, frameOfPopup, isShown, popupsOf } from './popup.js';

const GROUP = '[role=radiogroup], fieldset, [role=group]';
const MOST_LISTED = 30;

/** The list that the action is working. */
let current: { trigger: Element; widget: Element; place: CssPoint; select?: Element; before?: WeakSet<Element> };

/** Libraries hide the page's own `<select>`, and draw theirs next to it. */
function widgetInPlaceOf(select: Element): Element | undefined {
  const hidden = !isShown(select) || isHiddenSelect(select);
  const near = [select.parentElement?.closest('[role=combobox], [role=listbox]'), select.nextElementSibling];
  const widget = hidden ? near.find((each) => each && isShown(each) && !each.matches('select, label')) : undefined;
  return (widget && [...widget.querySelectorAll('[role=combobox]')].find(isShown)) ?? widget ?? undefined;
}

function triggerFor(element: Element): Element {
  if (is(element, 'select')) return widgetInPlaceOf(element) ?? element;
  return (element.closest('legend') && element.closest(GROUP)) ?? element;
}

const beginChoice: ChoiceApi['beginChoice'] = ({ node, nested }) => {
  const named = elementOf(node);
  const element = (is(named, 'option') && named.closest('select')) || named;
  const trigger = triggerFor(element);
  const leaves = trigger.matches(
    'a[href]:not([href^="#"], [href^=javascript], [href=""]), form button:not([type]), form [type=submit]',
  );
  if (leaves && !trigger.matches('[aria-haspopup], [aria-expanded], [role=combobox]')) return null;
  const namesPopup = trigger.hasAttribute('aria-controls') || trigger.matches(`select, [role=listbox], ${GROUP}`);
  current = {
    trigger,
    widget: widgetOf(trigger),
    place: centreOf(boxOf(trigger)),
    select: is(element, 'select') ? element : undefined,
    before: nested || !namesPopup ? everythingShown() : undefined,
  };
  return describe(trigger);
};

/** A choice may redraw the whole widget. */
function followRedraw(): void {
  if (isLive(current.trigger)) current.place = centreOf(boxOf(current.trigger));
  const hit = isLive(current.trigger) ? undefined : hitAt(current.place);
  const heir = hit && lineageOf(hit, 6).find((at) => at.localName === current.trigger.localName);
  if (heir) Object.assign(current, { trigger: heir, widget: widgetOf(heir) });
}

function searchBoxOf(trigger: Element, widget: Element, popups: Element[]): Element | undefined {
  const places = [...popups.map((popup) => frameOfPopup(popup, trigger)), widget];
  const fields = [activeElement(), trigger, ...places.flatMap((place) => queryAll('input', scopesIn(place).scopes))];
  return fields.find(
    (field) =>
      field &&
      fieldKindOf(field) === 'line' &&
      !field.matches('[readonly], [aria-readonly=true], [aria-hidden=true], [inputmode=none], :disabled') &&
      places.some((place) => isWithin(field, place)) &&
      (isShown(field) || field === activeElement()),
  );
}

/** What holds the options, if it is longer than it shows. A list that is moved by the wheel alone cuts them off. */
function paneOf(options: Element[], popups: Element[]): Element | undefined {
  const last = options.at(-1);
  const isInside = (at: Element): boolean => popups.some((popup) => isWithin(at, popup) || isWithin(popup, at));
  return (last ? lineageOf(last, 7).slice(1) : []).find(
    (at) =>
      isInside(at) &&
      !at.matches('body, html') &&
      at.scrollHeight > at.clientHeight + 2 &&
      getComputedStyle(at).overflowY !== 'visible',
  );
}

function isUnfolding(popup: Element): boolean {
  const willEnd = ({ playState, effect }: Animation): boolean =>
    playState === 'running' && effect?.getComputedTiming().endTime !== Number.POSITIVE_INFINITY;
  return lineageOf(popup, 4).some((at) => at.getAnimations().some(willEnd));
}

function popupState(trigger: Element, inline: boolean, popups: Element[]): ListState['popup'] {
  if (inline) return 'inline';
  // One that fades out is closed already.
  const owner = trigger.hasAttribute('aria-expanded') ? trigger : trigger.closest('[role=combobox]');
  const closing = owner?.ariaExpanded === 'false';
  return popups.length > 0 && !closing ? 'open' : 'closed';
}

const readList: ChoiceApi['readList'] = ({ wanted, except = [] }) => {
  followRedraw();
  const { trigger, widget, select, before } = current;
  const inline = trigger.matches(`[role=listbox]:not([aria-expanded]), ${GROUP}`);
  const popups = inline ? [trigger] : popupsOf(trigger, widget, before);
  const popup = popupState(trigger, inline, popups);
  const options = popup === 'closed' ? [] : optionsIn(popups);
  const blocks = inline ? [] : blocksShown(trigger, widget, popups);
  const displayed = inline ? [] : [...blocks.map(({ text }) => text), ...typedValue(trigger, widget)];
  const marked = options.filter(isSelected);
  const ticked = marked.filter(hasTick);
  const isLit = marked.length === 1 && isOnlyLit(marked[0] as Element, trigger, displayed);
  const selected = ticked.length > 0 ? ticked : isLit ? [] : marked;
  const listed = (option: Element): ListOption => ({
    ...describe(option),
    selected: selected.includes(option),
    ticked: ticked.includes(option),
  });
  const chips = blocks.flatMap((block) => {
    const remover = removerOf(block, trigger);
    return remover ? { label: block.text, remover: describe(remover) } : [];
  });
  const candidates = options.filter((option) => !except.includes(idOf(option)));
  const searchBox = inline ? undefined : searchBoxOf(trigger, widget, popups);
  const pane = paneOf(options, popups);
  const keeper = [...widget.querySelectorAll('select')].find((each) => each.multiple && isHiddenSelect(each));
  const texts = options.map((option) => option.textContent ?? '');
  return {
    popup,
    multiple:
      chips.length > 0 ||
      ticked.filter((option) => !option.matches('[type=radio], [role$=radio]')).length > 1 ||
      Boolean(select?.matches('[multiple]')) ||
      options
        .slice(0, 3)
        .some(
          (option) =>
            option.closest('[aria-multiselectable=true], [role=menuitemcheckbox]') ||
            boxOfOption(option)?.matches('[type=checkbox], [role=checkbox]'),
        ),
    shown: inline ? selected.map(labelOfOption) : select ? [rawValueOf(select) ?? ''] : displayed,
    chips,
    heldCount: keeper?.selectedOptions.length,
    bareChips: blocks
      .filter((block) => chips.length === 0 && isBareChip(block, trigger))
      .map(({ element, text }) => ({ ...describe(element), label: text })),
    matches: wanted === undefined ? [] : optionsNamed(candidates, wanted).slice(0, 8).map(listed),
    selected: selected.slice(0, MOST_LISTED).map(listed),
    offered: options.slice(0, MOST_LISTED).map(labelOfOption),
    drawn: `${options.length} ${texts[0]?.slice(0, 80)} ${texts.at(-1)?.slice(0, 80)}`,
    searchBox: searchBox && describe(searchBox),
    undrawnIn: pane && idOf(pane),
    busy: [widget, ...popups].some(showsBusy) || (popup === 'open' && popups.some(isUnfolding)),
    inDialog: lineageOf(trigger).some((at) => at.matches(DIALOGS)),
  };
};

export const choiceApi: ChoiceApi = {
  ...selectApi,
  ...pickerApi,
  ...calendarApi,
  beginChoice,
  readList,
  listTrigger: () => {
    followRedraw();
    return describe(current.trigger);
  },
};
