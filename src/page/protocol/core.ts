import type { ErrorCode } from '../../base/errors.js';
import type { CssPoint, CssRect, Mapping } from '../../base/geometry.js';
import type { Region } from '../../base/salience.js';
import type { BadgeApi, BadgeReport, BadgeView } from './badge.js';
import type { ChoiceApi } from './choices.js';
import type { ControlContext } from './control.js';
import type { ControlKind, ControlsApi } from './controls.js';
import type { DemonstrationApi } from './demonstration.js';
import type { InspectionApi } from './inspection.js';
import type { PointerApi } from './pointer.js';
import type { TrustApi, Wall } from './trust.js';
import type { VisionApi } from './vision.js';

// What the engine and the page runtime say to each other. Types only, as both sides import it.
// Points and boxes are in the viewport of the runtime's own document.

export interface Viewport {
  /** `innerWidth` and `innerHeight`. */
  width: number;
  height: number;
  screenX: number;
  screenY: number;
  outerWidth: number;
  outerHeight: number;
  pixelRatio: number;
  scrollX: number;
  scrollY: number;
}

/** A trusted pointer move: where it was in the viewport, and the event's own screen position. */
export interface PointerSample extends CssPoint {
  screenX: number;
  screenY: number;
  /** Grows with each move. */
  count: number;
}

/** Names an element within one document. Nothing is written to the page for it. */
export type NodeId = number;

/** What an element is to a reader. A ref holds only while this does. */
export interface Meaning {
  role: string;
  name: string;
  /** A short name for the row or card that it sits in, which `within=` takes, or ''. */
  row: string;
  /** Checksums of the texts by which that row is known. */
  context?: string;
}

export interface Handle extends Meaning {
  node: NodeId;
}

/** `scripted` inputs (date, range, colour) take a value and no text; `list` is an ARIA combobox or listbox. */
export type FieldKind = 'line' | 'lines' | 'rich' | 'scripted' | 'select' | 'list' | 'toggle' | 'file';

export interface Found extends Handle {
  /** Of the document that holds it. */
  origin: string;
  box: CssRect;
  field?: FieldKind;
  control?: ControlKind;
  /** The header over it, where the caller named a column. */
  column?: string;
  secret?: boolean;
  /** It is for a key or a code, which may be shown but not stored. */
  holdsSecret?: boolean;
  /** Masked for a secret field. */
  value?: string;
  checked?: boolean;
  /** A box that is neither ticked nor clear. */
  mixed?: boolean;
  readonly?: boolean;
  /** It has the keyboard. */
  focused?: boolean;
  /** Such as `div#veil`, for a cover and for whatever has no name. */
  markup?: string;
}

export interface Match extends Found {
  /** Lower is better: before a modal, then a whole match, then a control. */
  rank: number;
  whole: boolean;
  /** How many frames that are out of reach come before it in its document. */
  framesBefore?: number;
}

/** What a verb will do with its target. A label or a wrapper stands for the one such field in it. */
export type Want = 'any' | 'text' | 'field' | 'choice' | 'toggle' | 'file';

export interface Query {
  selector?: string;
  text?: string;
  role?: string;
  name?: string;
  label?: string;
  within?: string;
  column?: string;
  nth?: number;
  /** Each cell of `within` must be there whole. */
  exact?: boolean;
  /** Leaves out hidden inputs, which are otherwise reached through their labels. */
  visible?: boolean;
}

export interface Line {
  depth: number;
  role: string;
  name: string;
  states?: string[];
  value?: string;
  handle?: Handle;
  control?: boolean;
  region?: Region;
  /** For a text that is a message. */
  message?: 'alert' | 'status';
  /** It only heads the lines under it. */
  group?: boolean;
  /** It is part of a row, a card or the like. */
  repeated?: boolean;
  /** It stands for a whole item, whose controls are like those of the first in its list. */
  folded?: boolean;
  /** How far outside the viewport, in pixels. */
  away: number;
  box?: CssRect;
  /** A frame whose document this runtime cannot reach. */
  foreignFrame?: NodeId;
}

export interface Change {
  sign: '+' | '-' | '~';
  line: Line;
  /** Another line reads the same, so its row is worth showing. */
  namesake?: boolean;
  /** How many rows after it are left out. */
  rowsCut?: number;
}

export interface Changes {
  changes: Change[];
  /** More is new than these lines show. */
  cut: boolean;
  /** How many lines have gone besides those listed. */
  removals: number;
}

export interface OutlineOptions {
  /** About how many characters to gather outside the viewport. */
  budget: number;
  /** In document order from the top, rather than viewport first. */
  fromTop?: boolean;
  selector?: string;
  interactive?: boolean;
  boxes?: boolean;
  /** Shortens lists that have at least so many items. */
  fold?: number;
}

export interface PageState {
  title: string;
  ready: 'loading' | 'interactive' | 'complete';
  hidden?: boolean;
  /** The document's HTTP status, or 0. */
  status: number;
  /** Set when the browser shows its own error page instead. */
  loadError?: string;
  /** Changes with each step in the history, within one document too. */
  historyKey: string;
  /** Since a request last ended. */
  lastRequestAgoMs: number;
  viewport: Viewport;
}

export type Aim =
  | { ready: true; point: CssPoint; moving: boolean; viewport: Viewport }
  | {
      ready: false;
      obstacle: 'covered' | 'disabled' | 'not_visible';
      cover?: Found;
      passing: boolean;
      inTransition?: boolean;
    };

export interface Receipt {
  pressed?: boolean;
  /** Presses that reached the target and were released. */
  presses: number;
  keys: number;
  edits: number;
  /** What got, or would have got, input that was meant for the target. */
  strayedTo?: string;
  /** The stray press was swallowed from its first event on. */
  heldBack?: boolean;
  /**
   * The target took the press, but got no click. It had `shifted` as a field lost the focus, or else was `replaced`
   * under the pointer, perhaps by the very menu that the press opens.
   */
  slipped?: 'shifted' | 'replaced';
}

export interface Observation extends PageState {
  /** `doubtful` is a change that may yet turn out to be a clock. */
  effect: 'none' | 'doubtful' | 'subtle' | 'seen';
  /** Grows with each change that counts. */
  version: number;
  /** Since the latest of them that the input did not make directly. */
  followUpAgoMs?: number;
  /** Timers that the input set for the next moment have yet to run. */
  deferring?: boolean;
  /** The page shows that it is still at work. */
  busy: boolean;
  /** What the input is about to bring. */
  promised?: 'navigation' | 'tab' | 'download';
  /** Recent requests that have ended, with when they began relative to the input. Earlier actions' are left out. */
  requests: { url: string; status: number; afterMs: number }[];
  /** Why the browser held a form back. */
  invalid?: string;
  /** A form was sent, and has not been cleared or taken away. */
  submitting?: boolean;
}

export interface Report extends Changes {
  late: Changes;
  lateFailures: string[];
  /** The input scrolled, so other lines are in sight. */
  scrolled?: boolean;
}

/** `aim` is at the element that the call finds, with that kind of input. The other is for what follows the last input. */
export type PrefetchRequest = { aim: 'os' | 'cdp' } | { fields: NodeId[]; report: boolean };

/** Answers to the calls that are likely to come next. */
export interface Prefetched {
  aim?: { node: NodeId; aim: Aim };
  control?: { node: NodeId; context: ControlContext };
  observation?: Observation;
  values?: { nodes: NodeId[]; held: (string | null)[] };
  report?: Report;
}

export interface FieldState {
  /** Grows with each paste. */
  pastes: number;
  /** It may be one of the paragraphs of an editor that has a field for each. */
  block?: boolean;
  value: string;
  focused: boolean;
  receipt: Receipt;
}

export interface Extracted {
  text: string;
  tables: string[][][];
  more: boolean;
  /** How many elements the selector matched. */
  roots: number;
  foreignFrames: NodeId[];
}

export interface PageApi
  extends BadgeApi,
    ChoiceApi,
    ControlsApi,
    DemonstrationApi,
    PointerApi,
    TrustApi,
    InspectionApi,
    VisionApi {
  state(): PageState;
  outline(options: OutlineOptions): { lines: Line[]; omitted: boolean; modal: boolean; title: string };
  /** What changed since the last outline or action. Null if there was none in this document. */
  changes(): Changes | null;
  extract(options: { markdown: boolean; from: number; limit: number; query?: string; selector?: string }): Extracted;
  search(options: { query: Query; want: Want; limit: number }): {
    matches: Match[];
    count: number;
    foreignFrames: NodeId[];
  };
  /** What a search that found nothing may have meant. */
  nearest(options: { query: Query; want: Want }): Found[];
  countText(text: string): { count: number; foreignFrames: NodeId[] };
  /** Finds a ref's element again. With no `node`, the document is a new one. */
  recall(options: {
    node?: NodeId;
    meaning: Meaning;
    url: string;
    want: Want;
    heal: boolean;
  }): Found & { healed: boolean };
  inspect(node: NodeId): Found;
  focusedElement(): { found?: Found; foreignFrame?: NodeId };
  elementAt(point: CssPoint): { found: Found; foreignFrame?: NodeId; viewport: Viewport };

  /** Gives the greeting as that frame, and no frame inside it, will report it. */
  greetFrame(options: { node: NodeId; token: string }): string;
  greetings(): string[];
  /** Where a foreign frame's viewport lies, and what covers `point` of it. */
  placeFrame(options: { node: NodeId; point?: CssPoint; reveal?: boolean }): {
    mapping: Mapping<'css', 'css'>;
    cover?: Found;
    viewport: Viewport;
  };

  /** Scrolls the element in and finds a point that hits it. With `press`, guards against a press anywhere else. */
  aim(options: {
    node: NodeId;
    meaning: Meaning;
    press: boolean;
    dragging?: boolean;
    offset?: CssPoint;
    point?: CssPoint;
    scroll?: boolean;
    /** It can reach only the part of the window that is on the screen. */
    realPointer?: boolean;
  }): Aim;
  pointer(): { sample: PointerSample | null; onTarget: boolean };
  clearPoints(): CssPoint[];
  receipt(): Receipt;
  /** Counts all changes from now on as the action's, for input that sends no press or key. */
  startObserving(options: { leaving: boolean; hovering?: boolean }): PageState;
  /** Keeps the changes so far for the result, but no longer takes them as proof of an effect. */
  forgetEffects(): void;
  observe(): Observation;
  finish(): Report;
  /** In place of `finish`, for an action whose report came ahead. */
  dismiss(action: string): void;

  /** Guards the keys meant for a field that has the focus, and places the caret. Null while it lacks the focus. */
  takeKeys(options: {
    node: NodeId;
    caret: 'all' | 'end' | 'keep';
    focus: boolean;
    row: string;
    pasting?: string;
    /** Guards one box of a code, and not those after it. */
    alone?: boolean;
  }): FieldState | null;
  /** Counts the keys that arrive, wherever the focus is. With `node`, focuses that first, and with `meaning` guards it. */
  expectKeys(options: { node?: NodeId; meaning?: Meaning }): { focused: boolean };
  fieldState(): FieldState;
  /** What each field holds, secret or not. Null for one that has left the page. */
  valuesOf(nodes: NodeId[]): (string | null)[];
  /** As `valuesOf`, or null until the timers that the last input set have run. */
  restingValues(nodes: NodeId[]): (string | null)[] | null;
  /** The button that submits the form of a field. */
  submitterOf(node: NodeId): Found | null;
  setValue(options: { node: NodeId; value: string }): string;
  /** Pastes at the caret of a field that has the focus. */
  pasteLines(options: { node: NodeId; text: string }): void;

  stageFile(options: { name: string; type: string; base64: string; append: boolean }): void;
  /** Gives the staged files to the element, or to the input that a click on it opened. Null if there is no taker yet. */
  deliverFiles(options: { node: NodeId; clicked: boolean }): string[] | null;
}

export interface PageRequest {
  method: keyof PageApi;
  argument?: unknown;
  /** The action that this call belongs to. A new id starts watching for its effects. */
  action?: string;
  /** The call is refused in any other document, as node ids mean nothing there. */
  document?: string;
  /** The call is refused unless this element still has this meaning. */
  subject?: Handle;
  prefetch?: PrefetchRequest;
  /** Null takes the badge down. */
  badge?: BadgeView | null;
}

export interface PageFault {
  code: ErrorCode;
  message: string;
  hint: string;
  candidates?: Found[];
}

/** A call of the page's for which the browser asks the person, and that has had no answer yet. */
export interface Asked {
  id: number;
  type: 'permission' | 'file';
  message: string;
  permissions?: string[];
  saves?: boolean;
}

/** A page with a `surface` can change without its DOM. */
export type PageReply = {
  document: string;
  url: string;
  surface?: 'canvas' | 'pdf';
  asked?: Asked;
  /** Null where the call looked for one and found none. */
  wall?: Wall | null;
  prefetch?: Prefetched;
  badge?: BadgeReport;
} & ({ value: unknown } | { fault: PageFault });
