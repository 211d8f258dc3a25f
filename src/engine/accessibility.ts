import type { Deadline } from '../base/deadline.js';
import type { ScreenRect } from '../base/geometry.js';
import type { TabId } from './ports.js';

/** An element of a page as the system's accessibility tree had it when it was read. */
export interface AccessibleNode {
  /** As in ARIA. Besides, `document` is a page or a frame, `text` a run of text, and `generic` anything else. */
  role: string;
  name: string;
  /** A password's is masked. */
  value?: string;
  checked?: boolean | 'mixed';
  /** Of a drop-down list that the browser draws. Empty where the system shows them only while it is open. */
  options?: string[];
  multiline: boolean;
  password: boolean;
  disabled: boolean;
  focused: boolean;
  box: ScreenRect;
  children: AccessibleNode[];
  /** Does nothing where the system cannot. */
  scrollIntoView(): Promise<void>;
}

export interface PageTreeRequest {
  title: string;
  /** Given where the page lies, the areas to read. Each element costs several calls to the browser. */
  areasIn(page: ScreenRect): ScreenRect[];
}

export interface Accessibility {
  /** False for a while after it was found missing. Asking costs nothing. */
  readonly mayExist: boolean;
  /** The tab's `document`. Nothing if there is no tree, or the tab is not showing. */
  readPage(tab: TabId, request: PageTreeRequest, deadline: Deadline): Promise<AccessibleNode | undefined>;
}
