import type { Found, NodeId } from './core.js';

export interface ListOption extends Found {
  selected: boolean;
  /** It is selected, and not merely lit. */
  ticked: boolean;
}

/** One of the choices that a list shows while it is closed. */
export interface Chip {
  label: string;
  remover: Found;
}

/** A list that is not a `<select>`, as it stands now. */
export interface ListState {
  /** `inline` options are always there. */
  popup: 'open' | 'closed' | 'inline';
  /** It says, or shows by its chips or boxes, that it takes several. */
  multiple: boolean;
  /** The pieces of text that it shows as its choice. */
  shown: string[];
  chips: Chip[];
  /** How many options are chosen in the hidden `<select multiple>` that keeps its value. */
  heldCount?: number;
  /** What looks like a chip, but has no cross. */
  bareChips: (Found & { label: string })[];
  /** The options that have the wanted label, and those that are selected. */
  matches: ListOption[];
  selected: ListOption[];
  /** The first labels, and a checksum of all that are drawn. */
  offered: string[];
  drawn: string;
  /** The field that filters the options. */
  searchBox?: Found;
  /** What to scroll for options that are not drawn. */
  undrawnIn?: NodeId;
  busy: boolean;
  /** Escape might close the dialog around it too. */
  inDialog: boolean;
}

export interface SelectPlan {
  /** What it will hold, and whether it does already. */
  labels: string;
  holds: boolean;
  /** The keys that lead there, for a drop-down list. */
  keys?: string;
  /** The options to click, for one that shows them all. */
  options?: Found[];
}

export interface Choice {
  node: NodeId;
  wanted: string[];
  by: 'label' | 'either';
}

export interface CalendarDay {
  /** The field that opens the calendar. */
  node: NodeId;
  /** Counted from January of the year 0. */
  month: number;
  day: number;
}

export interface CalendarState {
  /** The first month that it shows. */
  first: number;
  moving: boolean;
  /** The wanted day, or else what turns the page towards it. */
  day?: Found;
  arrow?: Found;
}

export interface ChoiceApi {
  /** Refuses a choice that the `<select>` cannot take. */
  planSelect(choice: Choice): SelectPlan;
  /** Gives the `<select>` the keyboard, and keeps from the page every option but the wanted one. */
  awaitSelectKeys(choice: Choice): boolean;
  /** Whether real input has brought it there, though the page may have changed it since. */
  selectArrived(choice: Choice): boolean;
  /** Sets it by script. */
  chooseOptions(choice: Choice): string;
  /** What a person works for this element: the widget in place of a hidden `<select>`, or the group of a legend. Null for a link or a form's button. */
  beginChoice(options: { node: NodeId; nested: boolean }): Found | null;
  /** The value of the `<datalist>` option with this value or label. Null for a field that has no such list. */
  suggestionFor(options: { node: NodeId; wanted: string }): string | null;
  /** Takes the focus from a field that may wait for that to take its text. */
  commitField(node: NodeId): boolean;
  /** Gives the focus back, unless the field has a picker. False while it is too early. */
  returnToField(): boolean;
  mayOpenCalendar(node: NodeId): boolean;
  /** Null unless the field's calendar is open. */
  readCalendar(wanted: CalendarDay): CalendarState | null;
  showsDate(wanted: CalendarDay): { text: string; holds: boolean };
  listTrigger(): Found;
  /** `except` are options that were clicked on the way down a cascade. */
  readList(options: { wanted?: string; except?: NodeId[] }): ListState;
}
