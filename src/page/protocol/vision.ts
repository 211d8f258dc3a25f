import type { CssPoint, CssRect } from '../../base/geometry.js';
import type { Found, NodeId, Viewport } from './core.js';

/** `embed` covers PDFs, `frame` is one of another origin, and `shadow` may hold a closed shadow root. */
export type OpaqueKind = 'canvas' | 'image' | 'embed' | 'frame' | 'shadow';

/** A part of the page whose content the DOM does not tell. */
export interface OpaqueRegion {
  node: NodeId;
  kind: OpaqueKind;
  name: string;
  box: CssRect;
  /** The part of it that is in view. */
  shown?: CssRect;
}

export interface FrameLayout {
  viewport: Viewport;
  pageSize: { width: number; height: number };
  regions: OpaqueRegion[];
  /** Where the secret fields are. */
  secrets: CssRect[];
  foreignFrames: NodeId[];
}

export interface OverlayMark {
  number: number;
  box: CssRect;
  label: CssRect;
  colour: string;
}

export type Span = [start: number, end: number];

/** `viewport` leaves out the fields and generated content that are out of view. `print` adds all that a PDF may hold. */
export type TextExtent = 'viewport' | 'page' | 'print';

/** Spans count in the text that `shownText` last gave. */
export interface ShownTextApi {
  shownText(extent: TextExtent): { text: string; foreignFrames: NodeId[] };
  boxesOfText(spans: Span[]): CssRect[];
  /** Masks these spans and the secret fields in the page itself, until `restoreText`. */
  concealText(spans: Span[]): void;
  restoreText(): void;
}

export interface VisionApi extends ShownTextApi {
  /** `shadows` asks for the elements that may hide a closed shadow root, for a channel that cannot open one. */
  frameLayout(options: { shadows: boolean; selector?: string }): FrameLayout;
  /** For each point of a region, the element that takes its input, or else what covers it. */
  reach(options: { node: NodeId; points: CssPoint[] }): ({ node: NodeId } | { cover: Found })[];
  /** Where each element shows, or null for one that a click could not reach. */
  exposedBoxes(nodes: NodeId[]): (CssRect | null)[];
  /** Whether the screen has caught up with the document as it was at the last call with `begin`. */
  painted(begin: boolean): boolean;
  reveal(node: NodeId): void;
  /** Shows marks to the person until the next action. An empty list takes them away. */
  showMarks(marks: OverlayMark[]): void;
}
