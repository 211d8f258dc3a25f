import type { Change, Found, NodeId } from './core.js';
import type { Durable } from './durable.js';
import type { SignInPart } from './trust.js';

// A demonstration is a task that a person does while Tsaagan watches. The page tells of it in gestures.

/** An element as it was before the page reacted. Without `durable`, no query finds it alone. */
export interface Subject {
  /** The same for all gestures on one element. */
  key: string;
  found: Found;
  durable?: Durable;
}

export type Deed =
  | { kind: 'click'; button: 'left' | 'middle' | 'right'; double?: boolean; modifiers: string[]; option?: boolean }
  | { kind: 'hover' }
  | { kind: 'scroll'; to: string }
  | { kind: 'keys'; keys: string }
  | { kind: 'text'; value: string; before: string }
  | { kind: 'phrase'; phrase: string }
  /** `shown` is all that the list shows as chosen afterwards. A `<select multiple>` has `values`. */
  | { kind: 'choice'; value: string; values?: string[]; before: string; shown: string[] }
  /** A radio button has the name of its `group`. */
  | { kind: 'tick'; checked: boolean; before: boolean; group?: string }
  | { kind: 'drag'; to?: Subject; by: { x: number; y: number } }
  | { kind: 'files'; names: string[] }
  /** What no step can do again, as a task for the person. */
  | { kind: 'missed'; task: string }
  /** The top document began to be watched. It is `first` if it was there before the recording. */
  | { kind: 'arrival'; how: 'first' | 'navigate' | 'reload' | 'history'; referred: boolean }
  /** The top document is being left, or with `within` has gone to another entry of its own history. */
  | { kind: 'departure'; by: 'page' | 'person' | 'unknown'; within?: 'back' | 'forward' };

export interface Effect {
  /** It is sure to have changed the page. */
  changed: boolean;
  /** As far as the page can tell, it did nothing. */
  idle: boolean;
  changes: Change[];
  /** Where it took the top document, without loading another. */
  url?: string;
  /** Checksums of what the page showed before and after. */
  views: [before: string, after: string];
  /** The browser or the page marked a field as wrong. */
  invalid?: boolean;
  /** It is on a link that opens in another tab. */
  opensTab?: boolean;
}

export type Gesture = Deed & {
  id: string;
  /** A gesture is told as it begins, and again with a higher revision whenever more is known. */
  revision: number;
  tab: string;
  /** In milliseconds since 1970. */
  at: number;
  /** Set in the top frame. */
  url?: string;
  subject?: Subject;
  effect?: Effect;
  /** The same for all gestures that work one list, from its opening on. */
  list?: string;
  /** The stage of the sign-in form that it works, and whether on the field of the user's name. */
  signIn?: { stage: SignInPart; user: boolean };
  /** It selected a row or a tab in place of the one that the last gesture had selected. */
  reselects?: boolean;
  /** Something outside the page took the keyboard in answer, as a dialog or a file chooser does. */
  interrupted?: boolean;
};

export interface Watching {
  tab: string;
  /** When the recording began, which also tells it from any other. */
  since: number;
  /** For sealing what must wait in the page's storage, in hexadecimal. */
  key: string;
  /** Whether frames of other origins are watched too. */
  seesFrames: boolean;
  entered: string[];
  /** The daemon has all that this runtime told up to that revision. */
  heard?: { source: string; revision: number };
  last?: boolean;
}

export interface Told {
  source: string;
  revision: number;
  gestures: Gesture[];
  /** What earlier documents left in storage. The page can write there too. */
  sealed: string[];
  foreignFrames: NodeId[];
}

export interface DemonstrationApi {
  /** Watches the person for the next few seconds, and tells what they have done. */
  watchPerson(watching: Watching): Told;
  /** Whether a page opened this tab, and not the person. */
  wasOpenedByPage(): boolean;
}
