import type { Found, NodeId } from './core.js';
import type { DurableApi } from './durable.js';
import type { TablesApi } from './tables.js';

/** From the document down: the index of a child element, or a step into a shadow root or a frame. */
export type ElementPath = (number | 'inside')[];

export interface ComponentSource {
  framework: 'react' | 'vue' | 'svelte';
  component?: string;
  /** The components around it, nearest first. */
  parents: string[];
  file?: string;
  line?: number;
  column?: number;
  /** The place is in the script as it was served, and not in its source. */
  compiled?: boolean;
}

/** Best first. */
export type OverlayChoice = 'reject' | 'close' | 'accept';

export interface Dismisser extends Found {
  choice: OverlayChoice;
}

export interface LoadedResource {
  url: string;
  type: string;
  /** 0 where the page may not know it. */
  status: number;
  ts: number;
  durationMs: number;
}

export interface WebStorage {
  origin: string;
  local: [string, string][];
  session: [string, string][];
}

/** What one field holds. `key` finds it again in another load of its page. */
export interface EnteredField {
  key: string;
  label: string;
  value: string;
  secret: boolean;
  /** Its value can be compared, but not put in. */
  readOnly: boolean;
  html?: string;
  files?: { name: string; type: string; lastModified: number; base64: string }[];
}

/** The part of the page runtime that serves the verbs for looking under a page's surface. */
export interface InspectionApi extends DurableApi, TablesApi {
  /** Of the element, or of the whole document. */
  markup(options: { node?: NodeId; limit: number }): { html: string; truncated: boolean };
  /** Null for an element in a closed shadow root, which the page's own world cannot reach. */
  pathOf(node: NodeId): ElementPath | null;
  /** The buttons that would dismiss an overlay, and the foreign frames that float over the page. */
  dismissers(options: { floating: boolean }): { buttons: Dismisser[]; foreignFrames: NodeId[] };
  loadedResources(): LoadedResource[];
  readStorage(): WebStorage | null;
  /** Adds the entries. Refuses in a document of another origin. */
  writeStorage(storage: WebStorage): void;
  clearSessionStorage(): void;
  /** While `reading`, the contents of chosen files are not all there yet. */
  readEntered(): { fields: EnteredField[]; reading: boolean; foreignFrames: NodeId[] };
  /** Gives the keys of the fields that did not hold their value, and puts it in those that are there. */
  putEntered(entered: { origin: string; fields: EnteredField[] }): { differing: string[]; foreignFrames: NodeId[] };
  /** When the document began to load. All worlds agree on it, so it tells two tabs at one address apart. */
  timeOrigin(): number;
}
