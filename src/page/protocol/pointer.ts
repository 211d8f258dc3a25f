import type { CssPoint } from '../../base/geometry.js';
import type { Found, NodeId, Viewport } from './core.js';

/** Something that scrolls. */
export interface Pane {
  node: NodeId;
  /** Where the wheel moves it. */
  point?: CssPoint;
  /** How much of it shows at once. */
  page: number;
  viewport: Viewport;
  /** What is at `point` may take the wheel for itself, as a map does, or a list that has no scroll position. */
  takesWheel?: boolean;
}

export interface ScrollPosition extends CssPoint {
  maxX: number;
  maxY: number;
}

export interface PaneState extends ScrollPosition {
  /** Changes when it draws other content. */
  content: string;
  /** It shows that more is on its way. */
  loading: boolean;
}

export interface DragStart {
  /** The part of the item by which it is dragged, if that is not what was named. */
  handle?: Found;
  /** It is an item of a list, which may have to be held before it lifts. */
  isItem: boolean;
  /** It is to take the place of another. */
  reorders: boolean;
}

export interface DropSlot {
  point: CssPoint;
  /** One item further along the list. */
  step: CssPoint;
  /** By how many places the item would land too far, if the list shows where it would. */
  offBy?: number;
  moving: boolean;
}

export interface Placement {
  /** `absorbed`: it left the list or changed the items, as a file dropped on a folder does. */
  outcome: 'placed' | 'misplaced' | 'unmoved' | 'absorbed';
  /** The markup says that these are items to sort. Otherwise they only look alike. */
  declared: boolean;
  moving: boolean;
  /** The items around the place, in order. */
  order: string[];
}

export interface PointerApi {
  /** The pane around the element, the page, or else the pane in the middle of the page. */
  scroller(options: { node?: NodeId; horizontal: boolean }): Pane;
  /** What may hold more than it has drawn: the pane around `node`, or those in the page, likeliest first. */
  searchablePanes(options: { node?: NodeId }): Pane[];
  scrollPosition(options: { node: NodeId; by?: CssPoint }): ScrollPosition;
  paneState(node: NodeId): PaneState;
  /** Scrolls down to the end of what is drawn, or by most of a page. Gives the state from before the redraw. */
  scrollPastDrawn(node: NodeId): PaneState;

  /** Notes the lists of both ends, for the three calls that follow. */
  beginDrag(options: { source: NodeId; destination?: NodeId }): DragStart;
  /** Whether the held item is ready to be moved. */
  isLifted(): boolean;
  /** Where to drop the item, which is scrolled into view if need be. */
  dropSlot(): DropSlot;
  placement(): Placement;
}
