// Generated from the verb table by `npm run generate`. Do not edit.

export type ErrorCode =
  | 'bad_usage'
  | 'too_large'
  | 'not_found'
  | 'ambiguous_target'
  | 'stale_ref'
  | 'covered'
  | 'disabled'
  | 'not_visible'
  | 'not_editable'
  | 'missed'
  | 'value_mismatch'
  | 'form_invalid'
  | 'expectation_failed'
  | 'navigation_failed'
  | 'request_failed'
  | 'login_rejected'
  | 'script_error'
  | 'dialog_open'
  | 'restricted_page'
  | 'document_gone'
  | 'focus_lost'
  | 'user_active'
  | 'screen_locked'
  | 'origin_mismatch'
  | 'needs_confirmation'
  | 'needs_human'
  | 'stopped_by_user'
  | 'rate_limited'
  | 'not_allowed'
  | 'not_started'
  | 'no_browser'
  | 'profile_locked'
  | 'no_display'
  | 'no_model'
  | 'permission_denied'
  | 'scripting_off'
  | 'unsupported'
  | 'tab_gone'
  | 'tab_crashed'
  | 'browser_gone'
  | 'file_error'
  | 'timeout'
  | 'cancelled'
  | 'internal';

export interface Failure {
  ok: false;
  error: string;
  code: ErrorCode;
  hint: string;
  [detail: string]: unknown;
}

export type CommonArgs = {
  /** The deadline, in milliseconds. */
  timeout?: number;
  /** The session to use. Each has its own tabs, refs and queue. */
  session?: string;
};

export type Verify = {
  /** Input was sent. False means that trying again is safe. */
  actionTaken: boolean;
  effect: "changed" | "none" | "error" | "unknown";
  /** A short diff of the snapshot, with refs. */
  changes: string[];
  /** What changed between the previous result and this input. */
  late?: string[];
  /** What the field holds now. */
  value?: string;
  urlBefore: string;
  urlAfter: string;
  urlChanged: boolean;
  title: string;
  newConsoleErrors: { type: string; text: string; ts: number }[] | null;
  failedRequests: string[];
  pendingRequests?: string[];
  newTabs: { index: number; id: string; url: string; title: string }[];
  downloads: { name: string; state: string; path?: string; size?: number }[] | null;
  dialog?: { type: string; message: string; ts: number; accepted?: boolean; button?: string };
  tabClosed?: boolean;
  blocked?: string;
  expectText?: string;
  expectTextFound?: boolean;
  expectGone?: string;
  expectGoneConfirmed?: boolean;
  expectUrl?: string;
  expectUrlMatched?: boolean;
};

export type Via = {
  perception: "applescript" | "extension" | "cdp" | "accessibility" | "ocr";
  input: "os" | "cdp" | "script";
};

export interface Verbs {
  /** Start a session on a browser. */
  'start': {
    args: CommonArgs & {
      /** How to reach the browser. `fresh` by default. */
      mode?: "fresh" | "native" | "extension" | "live" | "clone" | "auto";
      /** chrome, chromium, brave, edge, or the path of an executable. */
      browser?: string;
      /** The same as `browser`. */
      channel?: string;
      /** In native and extension modes, open a browser of its own rather than use the person's. */
      launch?: boolean;
      /** Show no window. */
      headless?: boolean;
      /** Use a profile that is removed afterwards. */
      ephemeral?: boolean;
      /** The folder of the profile to use, or in clone mode to copy. */
      userdata?: string;
      /** In clone mode, which profile of that folder. */
      profile?: string;
      /** The http or ws address of the debugging endpoint, for live mode or native mode's fallback. */
      cdp?: string;
      /** A proxy server, such as http://host:3128. */
      proxy?: string;
      /** A time zone, such as Europe/Vienna. */
      timezone?: string;
      /** With off, consequential actions are never held; with on, always. */
      confirm?: boolean;
      /** The only sites that the session may be on. */
      allow?: string[];
      /** Allow file: addresses. */
      files?: boolean;
      /** The pace of sites that have none of their own. */
      pace?: "fast" | "slow" | "human";
      /** The language for OCR, such as deu, or eng+deu. */
      lang?: string;
      /** With off, native mode never uses the debugger in this session. */
      fallback?: boolean;
      /** Also serve the HTTP protocol on this loopback port. */
      port?: number;
    };
    result: {
      /** False when the system lets no input through. `degraded` says why. */
      ready: boolean;
      /** No action runs until the person resumes. */
      stoppedByUser?: boolean;
      mode: string;
      session: string;
      url: string;
      title: string;
      tabs: number;
      uptimeSec: number;
      via: Via;
      /** What does not work in this session, and the cure. */
      degraded?: string;
      already?: boolean;
      [key: string]: unknown;
    };
  };
  /** Say what the session is working on, and how. */
  'status': {
    args: CommonArgs & {};
    result: {
      /** False when the system lets no input through. `degraded` says why. */
      ready: boolean;
      /** No action runs until the person resumes. */
      stoppedByUser?: boolean;
      mode: string;
      session: string;
      url: string;
      title: string;
      tabs: number;
      uptimeSec: number;
      via: Via;
      /** What does not work in this session, and the cure. */
      degraded?: string;
      [key: string]: unknown;
    };
  };
  /** Interrupt and end the named session, or all of them. Closes only what Tsaagan opened. */
  'stop': {
    args: CommonArgs & {};
    result: {
      stopping: boolean;
      sessions: number;
    };
  };
  /** Open an address. In a person's browser, the first `goto` opens a tab of its own. */
  'goto': {
    args: CommonArgs & {
      /** The address. The scheme may be left out. */
      url: string;
      /** How far the page must have loaded. */
      waitUntil?: "domcontentloaded" | "load";
      /** The language for OCR, such as deu, or eng+deu. */
      lang?: string;
      /** Text that must show afterwards. */
      expectText?: string;
      /** Text that must be gone afterwards. */
      expectGone?: string;
      /** A part of the address afterwards, or a regular expression for it. */
      expectUrl?: string;
      /** Go ahead with an action that was held as consequential. */
      confirm?: boolean;
    };
    result: {
      verify: Verify;
      via: Via;
      target?: { ref?: string; role: string; name: string };
      warning?: string;
      selfHealed?: boolean;
      healedFrom?: string;
      healedTo?: string;
      /** The action may buy, pay, send or delete. */
      consequential?: boolean;
      caution?: string;
      /** What the page now needs a human for. */
      wall?: { kind: string; signal: string };
      /** The same as `wall.signal`. */
      abuse?: string;
      pace?: string;
      /** How long the action waited for the site's pace. */
      waitedMs?: number;
      url: string;
      title: string;
      status?: number;
    };
  };
  /** Go back in the history. */
  'back': {
    args: CommonArgs & {
      /** The language for OCR, such as deu, or eng+deu. */
      lang?: string;
      /** Text that must show afterwards. */
      expectText?: string;
      /** Text that must be gone afterwards. */
      expectGone?: string;
      /** A part of the address afterwards, or a regular expression for it. */
      expectUrl?: string;
      /** Go ahead with an action that was held as consequential. */
      confirm?: boolean;
    };
    result: {
      verify: Verify;
      via: Via;
      target?: { ref?: string; role: string; name: string };
      warning?: string;
      selfHealed?: boolean;
      healedFrom?: string;
      healedTo?: string;
      /** The action may buy, pay, send or delete. */
      consequential?: boolean;
      caution?: string;
      /** What the page now needs a human for. */
      wall?: { kind: string; signal: string };
      /** The same as `wall.signal`. */
      abuse?: string;
      pace?: string;
      /** How long the action waited for the site's pace. */
      waitedMs?: number;
      url: string;
      title: string;
      status?: number;
    };
  };
  /** Go forward in the history. */
  'forward': {
    args: CommonArgs & {
      /** The language for OCR, such as deu, or eng+deu. */
      lang?: string;
      /** Text that must show afterwards. */
      expectText?: string;
      /** Text that must be gone afterwards. */
      expectGone?: string;
      /** A part of the address afterwards, or a regular expression for it. */
      expectUrl?: string;
      /** Go ahead with an action that was held as consequential. */
      confirm?: boolean;
    };
    result: {
      verify: Verify;
      via: Via;
      target?: { ref?: string; role: string; name: string };
      warning?: string;
      selfHealed?: boolean;
      healedFrom?: string;
      healedTo?: string;
      /** The action may buy, pay, send or delete. */
      consequential?: boolean;
      caution?: string;
      /** What the page now needs a human for. */
      wall?: { kind: string; signal: string };
      /** The same as `wall.signal`. */
      abuse?: string;
      pace?: string;
      /** How long the action waited for the site's pace. */
      waitedMs?: number;
      url: string;
      title: string;
      status?: number;
    };
  };
  /** Load the page again. */
  'reload': {
    args: CommonArgs & {
      /** The language for OCR, such as deu, or eng+deu. */
      lang?: string;
      /** Text that must show afterwards. */
      expectText?: string;
      /** Text that must be gone afterwards. */
      expectGone?: string;
      /** A part of the address afterwards, or a regular expression for it. */
      expectUrl?: string;
      /** Go ahead with an action that was held as consequential. */
      confirm?: boolean;
    };
    result: {
      verify: Verify;
      via: Via;
      target?: { ref?: string; role: string; name: string };
      warning?: string;
      selfHealed?: boolean;
      healedFrom?: string;
      healedTo?: string;
      /** The action may buy, pay, send or delete. */
      consequential?: boolean;
      caution?: string;
      /** What the page now needs a human for. */
      wall?: { kind: string; signal: string };
      /** The same as `wall.signal`. */
      abuse?: string;
      pace?: string;
      /** How long the action waited for the site's pace. */
      waitedMs?: number;
      url: string;
      title: string;
      status?: number;
    };
  };
  /** Answer a page's dialog, or the browser's permission, print or file prompt. With none open, answer the next dialog. */
  'handle_dialog': {
    args: CommonArgs & {
      /** True for OK, false for Cancel. */
      accept: boolean;
      /** What to enter in a prompt. */
      text?: string;
      /** The language for OCR, such as deu, or eng+deu. */
      lang?: string;
      /** Text that must show afterwards. */
      expectText?: string;
      /** Text that must be gone afterwards. */
      expectGone?: string;
      /** A part of the address afterwards, or a regular expression for it. */
      expectUrl?: string;
      /** Go ahead with an action that was held as consequential. */
      confirm?: boolean;
    };
    result: {
      verify: Verify;
      via: Via;
      target?: { ref?: string; role: string; name: string };
      warning?: string;
      selfHealed?: boolean;
      healedFrom?: string;
      healedTo?: string;
      /** The action may buy, pay, send or delete. */
      consequential?: boolean;
      caution?: string;
      /** What the page now needs a human for. */
      wall?: { kind: string; signal: string };
      /** The same as `wall.signal`. */
      abuse?: string;
      pace?: string;
      /** How long the action waited for the site's pace. */
      waitedMs?: number;
    };
  };
  /** Show the page as lines of text and controls, with refs to act on. */
  'snapshot': {
    args: CommonArgs & {
      /** `vision` gives a picture with a number on each target, and reads canvases, images and PDFs. */
      mode?: "a11y" | "vision";
      /** Also show the numbers in the page, until the next action. */
      overlay?: boolean;
      /** Where to save the image. By default, under `shots` in the state folder. */
      path?: string;
      /** The language for OCR, such as deu, or eng+deu. */
      lang?: string;
      /** The whole page, not only what is near the viewport. */
      full?: boolean;
      /** Controls only. */
      interactive?: boolean;
      /** Only the parts that match this CSS selector. */
      selector?: string;
      /** One page of the whole, counted from the top. */
      page?: number;
      /** Only what changed since the last snapshot or action. */
      diff?: boolean;
    };
    result: {
      url: string;
      title: string;
      refs: number;
      snapshot: string;
      mode: "a11y" | "vision";
      /** The path of the annotated image. */
      screenshot?: string;
      width?: number;
      height?: number;
      /** Pixels of the image per CSS pixel. */
      scale?: number;
      count?: number;
      /** By number. `cx` and `cy` are in CSS pixels. */
      marks?: { [key: string]: { ref: string; role: string; name: string; cx: number; cy: number; source: "dom" | "ocr" } };
      /** What is remembered of the site, when that is new to the session. */
      memory?: { notes?: string[]; learned?: string[]; rules?: string[]; knownProcedures?: string[]; track?: { runs: number; successes: number }; problem?: string };
      truncated?: boolean;
    };
  };
  /** Search the whole page by text, role or selector, and get refs. */
  'find': {
    args: CommonArgs & {
      /** Visible text. */
      text?: string;
      /** A CSS selector. It reaches into shadow roots and frames. */
      selector?: string;
      /** An ARIA role, such as button. Goes with `name`. */
      role?: string;
      /** The accessible name. */
      name?: string;
      /** A field's label or placeholder. */
      label?: string;
      /** Text of the row or card that holds the target, or the title of its section or dialog. */
      within?: string;
      /** A column's header. With `within` it names a cell. */
      column?: string;
      /** Which of several equal matches, from 1, in document order. */
      nth?: number;
      /** The language for OCR, such as deu, or eng+deu. */
      lang?: string;
      /** How many to list. */
      limit?: number;
    };
    result: {
      count: number;
      via: { perception: "applescript" | "extension" | "cdp" | "accessibility" | "ocr" };
      matches: { ref: string; role: string; name: string; row?: string; value?: string; checked?: boolean; box?: { x: number; y: number; width: number; height: number } }[];
    };
  };
  /** Read the text of the page, or of a part of it, or take a table, grid or list as CSV or JSON. */
  'extract': {
    args: CommonArgs & {
      /** Keep only the paragraphs and rows that have these words, or stand under a heading that does. */
      query?: string;
      /** The language for OCR, such as deu, or eng+deu. */
      lang?: string;
      /** Markdown keeps headings and links. `csv` and `json` give one table. By default, text. */
      format?: "text" | "markdown" | "csv" | "json";
      /** Only the parts that match this CSS selector. */
      selector?: string;
      /** Each page has up to 16000 characters. */
      page?: number;
      /** The whole table, through its pager or by scrolling, into a file. */
      all?: boolean;
      /** The text or selector of the control that leads to more rows, if it is not found by itself. */
      next?: string;
      /** Add columns with the addresses of links. */
      links?: boolean;
      /** The most rows to take. */
      limit?: number;
      /** A new file for the table. By default, in the downloads folder. */
      path?: string;
    };
    result: {
      url: string;
      title: string;
      query?: string;
      via: { perception: "applescript" | "extension" | "cdp" | "accessibility" | "ocr" };
      text: string;
      tables?: string[][][];
      truncated?: boolean;
      /** How many rows of a table were taken. Beside a file, `text` may have only the first. */
      rows?: number;
      /** How many the page says that it has. */
      total?: number;
      /** Whether that is the whole table. Left out if that cannot be told. */
      complete?: boolean;
      /** Why no more rows were taken. */
      stopped?: string;
      pages?: number;
      path?: string;
      /** The table's footer, such as its sums, which is not among the rows. */
      footer?: string[];
      warning?: string;
    };
  };
  /** Click an element, and report what that changed. */
  'click': {
    args: CommonArgs & {
      /** A ref such as e5, or else visible text. */
      target?: string;
      /** A ref from a snapshot, such as e5. */
      ref?: string;
      /** The number of a mark. */
      som?: number;
      /** The same as `som`. */
      i?: number;
      /** A CSS selector. It reaches into shadow roots and frames. */
      selector?: string;
      /** An ARIA role, such as button. Goes with `name`. */
      role?: string;
      /** The accessible name. */
      name?: string;
      /** A field's label or placeholder. */
      label?: string;
      /** Text of the row or card that holds the target, or the title of its section or dialog. */
      within?: string;
      /** A column's header. With `within` it names a cell. */
      column?: string;
      /** Which of several equal matches, from 1, in document order. */
      nth?: number;
      /** Take only the whole `name`, in a row with each cell of `within`. The role may have changed, and `selector` only breaks a tie. */
      exact?: boolean;
      /** A name for the target on this site. Beside a target it is remembered on success, and alone it finds that target again. */
      key?: string;
      /** With false, a ref never moves to a re-rendered element. */
      heal?: boolean;
      /** Visible text of the target. */
      text?: string;
      /** The mouse button. */
      button?: "left" | "right" | "middle";
      /** The same as button=right. */
      right?: boolean;
      /** Double-click. */
      double?: boolean;
      /** Keys to hold: Shift, Control, Alt, Meta, or Mod for the shortcut key. */
      modifiers?: string[];
      /** A long press of this many milliseconds. */
      hold?: number;
      /** Open the link in a new tab. */
      newTab?: boolean;
      /** The language for OCR, such as deu, or eng+deu. */
      lang?: string;
      /** Text that must show afterwards. */
      expectText?: string;
      /** Text that must be gone afterwards. */
      expectGone?: string;
      /** A part of the address afterwards, or a regular expression for it. */
      expectUrl?: string;
      /** Go ahead with an action that was held as consequential. */
      confirm?: boolean;
    };
    result: {
      verify: Verify;
      via: Via;
      target?: { ref?: string; role: string; name: string };
      warning?: string;
      selfHealed?: boolean;
      healedFrom?: string;
      healedTo?: string;
      /** The action may buy, pay, send or delete. */
      consequential?: boolean;
      caution?: string;
      /** What the page now needs a human for. */
      wall?: { kind: string; signal: string };
      /** The same as `wall.signal`. */
      abuse?: string;
      pace?: string;
      /** How long the action waited for the site's pace. */
      waitedMs?: number;
    };
  };
  /** Click at a point of the viewport. */
  'click_xy': {
    args: CommonArgs & {
      /** CSS pixels from the left. */
      x: number;
      /** CSS pixels from the top. */
      y: number;
      /** The mouse button. */
      button?: "left" | "right" | "middle";
      /** The same as button=right. */
      right?: boolean;
      /** Double-click. */
      double?: boolean;
      /** Keys to hold: Shift, Control, Alt, Meta, or Mod for the shortcut key. */
      modifiers?: string[];
      /** A long press of this many milliseconds. */
      hold?: number;
      /** Open the link in a new tab. */
      newTab?: boolean;
      /** The language for OCR, such as deu, or eng+deu. */
      lang?: string;
      /** Text that must show afterwards. */
      expectText?: string;
      /** Text that must be gone afterwards. */
      expectGone?: string;
      /** A part of the address afterwards, or a regular expression for it. */
      expectUrl?: string;
      /** Go ahead with an action that was held as consequential. */
      confirm?: boolean;
    };
    result: {
      verify: Verify;
      via: Via;
      target?: { ref?: string; role: string; name: string };
      warning?: string;
      selfHealed?: boolean;
      healedFrom?: string;
      healedTo?: string;
      /** The action may buy, pay, send or delete. */
      consequential?: boolean;
      caution?: string;
      /** What the page now needs a human for. */
      wall?: { kind: string; signal: string };
      /** The same as `wall.signal`. */
      abuse?: string;
      pace?: string;
      /** How long the action waited for the site's pace. */
      waitedMs?: number;
    };
  };
  /** Rest the pointer on an element or a point, and report what that revealed. */
  'hover': {
    args: CommonArgs & {
      /** A ref such as e5, or else visible text. */
      target?: string;
      /** A ref from a snapshot, such as e5. */
      ref?: string;
      /** The number of a mark. */
      som?: number;
      /** The same as `som`. */
      i?: number;
      /** A CSS selector. It reaches into shadow roots and frames. */
      selector?: string;
      /** An ARIA role, such as button. Goes with `name`. */
      role?: string;
      /** The accessible name. */
      name?: string;
      /** A field's label or placeholder. */
      label?: string;
      /** Text of the row or card that holds the target, or the title of its section or dialog. */
      within?: string;
      /** A column's header. With `within` it names a cell. */
      column?: string;
      /** Which of several equal matches, from 1, in document order. */
      nth?: number;
      /** Take only the whole `name`, in a row with each cell of `within`. The role may have changed, and `selector` only breaks a tie. */
      exact?: boolean;
      /** A name for the target on this site. Beside a target it is remembered on success, and alone it finds that target again. */
      key?: string;
      /** With false, a ref never moves to a re-rendered element. */
      heal?: boolean;
      /** Visible text of the target. */
      text?: string;
      /** In the viewport, or in the target. */
      x?: number;
      /** Goes with `x`. */
      y?: number;
      /** The language for OCR, such as deu, or eng+deu. */
      lang?: string;
      /** Text that must show afterwards. */
      expectText?: string;
      /** Text that must be gone afterwards. */
      expectGone?: string;
      /** A part of the address afterwards, or a regular expression for it. */
      expectUrl?: string;
      /** Go ahead with an action that was held as consequential. */
      confirm?: boolean;
    };
    result: {
      verify: Verify;
      via: Via;
      target?: { ref?: string; role: string; name: string };
      warning?: string;
      selfHealed?: boolean;
      healedFrom?: string;
      healedTo?: string;
      /** The action may buy, pay, send or delete. */
      consequential?: boolean;
      caution?: string;
      /** What the page now needs a human for. */
      wall?: { kind: string; signal: string };
      /** The same as `wall.signal`. */
      abuse?: string;
      pace?: string;
      /** How long the action waited for the site's pace. */
      waitedMs?: number;
    };
  };
  /** Drag an element onto another, to a point, or by a distance. In a list, it takes the place of the other. */
  'drag': {
    args: CommonArgs & {
      /** What to drag: a ref, or visible text. */
      from?: string;
      /** What to drag, as a CSS selector. */
      fromSelector?: string;
      /** What to drop it on: a ref, or visible text. */
      to?: string;
      /** What to drop it on, as a CSS selector. */
      toSelector?: string;
      /** The ARIA role of `from`. */
      fromRole?: string;
      /** The ARIA role of `to`. */
      toRole?: string;
      /** Text of the row that holds what is dragged. */
      fromWithin?: string;
      /** Text of the row that it is dropped on. */
      toWithin?: string;
      /** A column's header. With `fromWithin` it names the cell to drag. */
      fromColumn?: string;
      /** A column's header. With `toWithin` it names the cell to drop on. */
      toColumn?: string;
      /** Which of several equal matches to drag, from 1. */
      fromNth?: number;
      /** Which of several equal matches to drop on, from 1. */
      toNth?: number;
      /** Where to press: in the viewport, or in `from`. */
      fromX?: number;
      /** Goes with `fromX`. */
      fromY?: number;
      /** Where to drop it: in the viewport, or in `to`. */
      toX?: number;
      /** Goes with `toX`. */
      toY?: number;
      /** How far to drag it to the right. */
      dx?: number;
      /** How far to drag it down. */
      dy?: number;
      /** Milliseconds to hold before moving. */
      hold?: number;
      /** Take only whole names, as a record does. */
      exact?: boolean;
      /** The language for OCR, such as deu, or eng+deu. */
      lang?: string;
      /** Text that must show afterwards. */
      expectText?: string;
      /** Text that must be gone afterwards. */
      expectGone?: string;
      /** A part of the address afterwards, or a regular expression for it. */
      expectUrl?: string;
      /** Go ahead with an action that was held as consequential. */
      confirm?: boolean;
    };
    result: {
      verify: Verify;
      via: Via;
      target?: { ref?: string; role: string; name: string };
      warning?: string;
      selfHealed?: boolean;
      healedFrom?: string;
      healedTo?: string;
      /** The action may buy, pay, send or delete. */
      consequential?: boolean;
      caution?: string;
      /** What the page now needs a human for. */
      wall?: { kind: string; signal: string };
      /** The same as `wall.signal`. */
      abuse?: string;
      pace?: string;
      /** How long the action waited for the site's pace. */
      waitedMs?: number;
      /** The items of the list that it was dropped in. */
      order?: string[];
    };
  };
  /** Scroll the page or the pane around a target, or bring a text or a target into view. */
  'scroll': {
    args: CommonArgs & {
      /** Down, unless a target alone is given. */
      direction?: "down" | "up" | "left" | "right";
      /** How many screens. One by default. */
      pages?: number;
      /** How many CSS pixels. */
      pixels?: number;
      /** Text to bring into view. Long lists are searched to their end; a target says which. */
      to_text?: string;
      /** A ref such as e5, or else visible text. */
      target?: string;
      /** A ref from a snapshot, such as e5. */
      ref?: string;
      /** The number of a mark. */
      som?: number;
      /** The same as `som`. */
      i?: number;
      /** A CSS selector. It reaches into shadow roots and frames. */
      selector?: string;
      /** An ARIA role, such as button. Goes with `name`. */
      role?: string;
      /** The accessible name. */
      name?: string;
      /** A field's label or placeholder. */
      label?: string;
      /** Text of the row or card that holds the target, or the title of its section or dialog. */
      within?: string;
      /** A column's header. With `within` it names a cell. */
      column?: string;
      /** Which of several equal matches, from 1, in document order. */
      nth?: number;
      /** Take only the whole `name`, in a row with each cell of `within`. The role may have changed, and `selector` only breaks a tie. */
      exact?: boolean;
      /** A name for the target on this site. Beside a target it is remembered on success, and alone it finds that target again. */
      key?: string;
      /** With false, a ref never moves to a re-rendered element. */
      heal?: boolean;
      /** Visible text of the target. */
      text?: string;
      /** In the viewport, or in the target. */
      x?: number;
      /** Goes with `x`. */
      y?: number;
      /** The language for OCR, such as deu, or eng+deu. */
      lang?: string;
      /** Text that must show afterwards. */
      expectText?: string;
      /** Text that must be gone afterwards. */
      expectGone?: string;
      /** A part of the address afterwards, or a regular expression for it. */
      expectUrl?: string;
      /** Go ahead with an action that was held as consequential. */
      confirm?: boolean;
    };
    result: {
      verify: Verify;
      via: Via;
      target?: { ref?: string; role: string; name: string };
      warning?: string;
      selfHealed?: boolean;
      healedFrom?: string;
      healedTo?: string;
      /** The action may buy, pay, send or delete. */
      consequential?: boolean;
      caution?: string;
      /** What the page now needs a human for. */
      wall?: { kind: string; signal: string };
      /** The same as `wall.signal`. */
      abuse?: string;
      pace?: string;
      /** How long the action waited for the site's pace. */
      waitedMs?: number;
      position?: { x: number; y: number; maxX: number; maxY: number };
    };
  };
  /** Replace the text of a field or editor, or set a cell, slider or code, and read it back. */
  'type': {
    args: CommonArgs & {
      /** A ref such as e5, or else visible text. */
      target?: string;
      /** A ref from a snapshot, such as e5. */
      ref?: string;
      /** The number of a mark. */
      som?: number;
      /** The same as `som`. */
      i?: number;
      /** A CSS selector. It reaches into shadow roots and frames. */
      selector?: string;
      /** An ARIA role, such as button. Goes with `name`. */
      role?: string;
      /** The accessible name. */
      name?: string;
      /** A field's label or placeholder. */
      label?: string;
      /** Text of the row or card that holds the target, or the title of its section or dialog. */
      within?: string;
      /** A column's header. With `within` it names a cell. */
      column?: string;
      /** Which of several equal matches, from 1, in document order. */
      nth?: number;
      /** Take only the whole `name`, in a row with each cell of `within`. The role may have changed, and `selector` only breaks a tie. */
      exact?: boolean;
      /** A name for the target on this site. Beside a target it is remembered on success, and alone it finds that target again. */
      key?: string;
      /** With false, a ref never moves to a re-rendered element. */
      heal?: boolean;
      /** The text to enter. */
      text?: string;
      /** Instead of `text`: the name of a stored password or TOTP seed, for its own origin only. */
      secret?: string;
      /** With `secret`, where the service has several accounts. */
      account?: string;
      /** Press Enter once the field holds it. */
      submit?: boolean;
      /** Replace what the field holds. `paste` adds to it by default. */
      clear?: boolean;
      /** Key by key, at a pace that a person can follow. */
      slowly?: boolean;
      /** The language for OCR, such as deu, or eng+deu. */
      lang?: string;
      /** Text that must show afterwards. */
      expectText?: string;
      /** Text that must be gone afterwards. */
      expectGone?: string;
      /** A part of the address afterwards, or a regular expression for it. */
      expectUrl?: string;
      /** Go ahead with an action that was held as consequential. */
      confirm?: boolean;
    };
    result: {
      verify: Verify;
      via: Via;
      target?: { ref?: string; role: string; name: string };
      warning?: string;
      selfHealed?: boolean;
      healedFrom?: string;
      healedTo?: string;
      /** The action may buy, pay, send or delete. */
      consequential?: boolean;
      caution?: string;
      /** What the page now needs a human for. */
      wall?: { kind: string; signal: string };
      /** The same as `wall.signal`. */
      abuse?: string;
      pace?: string;
      /** How long the action waited for the site's pace. */
      waitedMs?: number;
    };
  };
  /** As `type`, key by key, at a pace that a person can follow. */
  'type_human': {
    args: CommonArgs & {
      /** A ref such as e5, or else visible text. */
      target?: string;
      /** A ref from a snapshot, such as e5. */
      ref?: string;
      /** The number of a mark. */
      som?: number;
      /** The same as `som`. */
      i?: number;
      /** A CSS selector. It reaches into shadow roots and frames. */
      selector?: string;
      /** An ARIA role, such as button. Goes with `name`. */
      role?: string;
      /** The accessible name. */
      name?: string;
      /** A field's label or placeholder. */
      label?: string;
      /** Text of the row or card that holds the target, or the title of its section or dialog. */
      within?: string;
      /** A column's header. With `within` it names a cell. */
      column?: string;
      /** Which of several equal matches, from 1, in document order. */
      nth?: number;
      /** Take only the whole `name`, in a row with each cell of `within`. The role may have changed, and `selector` only breaks a tie. */
      exact?: boolean;
      /** A name for the target on this site. Beside a target it is remembered on success, and alone it finds that target again. */
      key?: string;
      /** With false, a ref never moves to a re-rendered element. */
      heal?: boolean;
      /** The text to enter. */
      text?: string;
      /** Instead of `text`: the name of a stored password or TOTP seed, for its own origin only. */
      secret?: string;
      /** With `secret`, where the service has several accounts. */
      account?: string;
      /** Press Enter once the field holds it. */
      submit?: boolean;
      /** Replace what the field holds. `paste` adds to it by default. */
      clear?: boolean;
      /** Key by key, at a pace that a person can follow. */
      slowly?: boolean;
      /** The language for OCR, such as deu, or eng+deu. */
      lang?: string;
      /** Text that must show afterwards. */
      expectText?: string;
      /** Text that must be gone afterwards. */
      expectGone?: string;
      /** A part of the address afterwards, or a regular expression for it. */
      expectUrl?: string;
      /** Go ahead with an action that was held as consequential. */
      confirm?: boolean;
    };
    result: {
      verify: Verify;
      via: Via;
      target?: { ref?: string; role: string; name: string };
      warning?: string;
      selfHealed?: boolean;
      healedFrom?: string;
      healedTo?: string;
      /** The action may buy, pay, send or delete. */
      consequential?: boolean;
      caution?: string;
      /** What the page now needs a human for. */
      wall?: { kind: string; signal: string };
      /** The same as `wall.signal`. */
      abuse?: string;
      pace?: string;
      /** How long the action waited for the site's pace. */
      waitedMs?: number;
    };
  };
  /** Paste text into a field, or at the caret, and read it back. The clipboard is put back. */
  'paste': {
    args: CommonArgs & {
      /** A ref such as e5, or else visible text. */
      target?: string;
      /** A ref from a snapshot, such as e5. */
      ref?: string;
      /** The number of a mark. */
      som?: number;
      /** The same as `som`. */
      i?: number;
      /** A CSS selector. It reaches into shadow roots and frames. */
      selector?: string;
      /** An ARIA role, such as button. Goes with `name`. */
      role?: string;
      /** The accessible name. */
      name?: string;
      /** A field's label or placeholder. */
      label?: string;
      /** Text of the row or card that holds the target, or the title of its section or dialog. */
      within?: string;
      /** A column's header. With `within` it names a cell. */
      column?: string;
      /** Which of several equal matches, from 1, in document order. */
      nth?: number;
      /** Take only the whole `name`, in a row with each cell of `within`. The role may have changed, and `selector` only breaks a tie. */
      exact?: boolean;
      /** A name for the target on this site. Beside a target it is remembered on success, and alone it finds that target again. */
      key?: string;
      /** With false, a ref never moves to a re-rendered element. */
      heal?: boolean;
      /** The text to enter. */
      text?: string;
      /** Instead of `text`: the name of a stored password or TOTP seed, for its own origin only. */
      secret?: string;
      /** With `secret`, where the service has several accounts. */
      account?: string;
      /** Press Enter once the field holds it. */
      submit?: boolean;
      /** Replace what the field holds. `paste` adds to it by default. */
      clear?: boolean;
      /** Key by key, at a pace that a person can follow. */
      slowly?: boolean;
      /** The language for OCR, such as deu, or eng+deu. */
      lang?: string;
      /** Text that must show afterwards. */
      expectText?: string;
      /** Text that must be gone afterwards. */
      expectGone?: string;
      /** A part of the address afterwards, or a regular expression for it. */
      expectUrl?: string;
      /** Go ahead with an action that was held as consequential. */
      confirm?: boolean;
    };
    result: {
      verify: Verify;
      via: Via;
      target?: { ref?: string; role: string; name: string };
      warning?: string;
      selfHealed?: boolean;
      healedFrom?: string;
      healedTo?: string;
      /** The action may buy, pay, send or delete. */
      consequential?: boolean;
      caution?: string;
      /** What the page now needs a human for. */
      wall?: { kind: string; signal: string };
      /** The same as `wall.signal`. */
      abuse?: string;
      pace?: string;
      /** How long the action waited for the site's pace. */
      waitedMs?: number;
    };
  };
  /** Press keys, on a target or wherever the focus is. */
  'press': {
    args: CommonArgs & {
      /** A key or a chord, such as Enter or Control+A, or several with spaces between. */
      keys: string;
      /** A ref such as e5, or else visible text. */
      target?: string;
      /** A ref from a snapshot, such as e5. */
      ref?: string;
      /** The number of a mark. */
      som?: number;
      /** The same as `som`. */
      i?: number;
      /** A CSS selector. It reaches into shadow roots and frames. */
      selector?: string;
      /** An ARIA role, such as button. Goes with `name`. */
      role?: string;
      /** The accessible name. */
      name?: string;
      /** A field's label or placeholder. */
      label?: string;
      /** Text of the row or card that holds the target, or the title of its section or dialog. */
      within?: string;
      /** A column's header. With `within` it names a cell. */
      column?: string;
      /** Which of several equal matches, from 1, in document order. */
      nth?: number;
      /** Take only the whole `name`, in a row with each cell of `within`. The role may have changed, and `selector` only breaks a tie. */
      exact?: boolean;
      /** A name for the target on this site. Beside a target it is remembered on success, and alone it finds that target again. */
      key?: string;
      /** With false, a ref never moves to a re-rendered element. */
      heal?: boolean;
      /** Visible text of the target. */
      text?: string;
      /** The language for OCR, such as deu, or eng+deu. */
      lang?: string;
      /** Text that must show afterwards. */
      expectText?: string;
      /** Text that must be gone afterwards. */
      expectGone?: string;
      /** A part of the address afterwards, or a regular expression for it. */
      expectUrl?: string;
      /** Go ahead with an action that was held as consequential. */
      confirm?: boolean;
    };
    result: {
      verify: Verify;
      via: Via;
      target?: { ref?: string; role: string; name: string };
      warning?: string;
      selfHealed?: boolean;
      healedFrom?: string;
      healedTo?: string;
      /** The action may buy, pay, send or delete. */
      consequential?: boolean;
      caution?: string;
      /** What the page now needs a human for. */
      wall?: { kind: string; signal: string };
      /** The same as `wall.signal`. */
      abuse?: string;
      pace?: string;
      /** How long the action waited for the site's pace. */
      waitedMs?: number;
    };
  };
  /** The same as `press`. */
  'key_human': {
    args: CommonArgs & {
      /** A key or a chord, such as Enter or Control+A, or several with spaces between. */
      keys: string;
      /** A ref such as e5, or else visible text. */
      target?: string;
      /** A ref from a snapshot, such as e5. */
      ref?: string;
      /** The number of a mark. */
      som?: number;
      /** The same as `som`. */
      i?: number;
      /** A CSS selector. It reaches into shadow roots and frames. */
      selector?: string;
      /** An ARIA role, such as button. Goes with `name`. */
      role?: string;
      /** The accessible name. */
      name?: string;
      /** A field's label or placeholder. */
      label?: string;
      /** Text of the row or card that holds the target, or the title of its section or dialog. */
      within?: string;
      /** A column's header. With `within` it names a cell. */
      column?: string;
      /** Which of several equal matches, from 1, in document order. */
      nth?: number;
      /** Take only the whole `name`, in a row with each cell of `within`. The role may have changed, and `selector` only breaks a tie. */
      exact?: boolean;
      /** A name for the target on this site. Beside a target it is remembered on success, and alone it finds that target again. */
      key?: string;
      /** With false, a ref never moves to a re-rendered element. */
      heal?: boolean;
      /** Visible text of the target. */
      text?: string;
      /** The language for OCR, such as deu, or eng+deu. */
      lang?: string;
      /** Text that must show afterwards. */
      expectText?: string;
      /** Text that must be gone afterwards. */
      expectGone?: string;
      /** A part of the address afterwards, or a regular expression for it. */
      expectUrl?: string;
      /** Go ahead with an action that was held as consequential. */
      confirm?: boolean;
    };
    result: {
      verify: Verify;
      via: Via;
      target?: { ref?: string; role: string; name: string };
      warning?: string;
      selfHealed?: boolean;
      healedFrom?: string;
      healedTo?: string;
      /** The action may buy, pay, send or delete. */
      consequential?: boolean;
      caution?: string;
      /** What the page now needs a human for. */
      wall?: { kind: string; signal: string };
      /** The same as `wall.signal`. */
      abuse?: string;
      pace?: string;
      /** How long the action waited for the site's pace. */
      waitedMs?: number;
    };
  };
  /** Fill several fields of any kind, read them all back, and optionally submit. */
  'fill_form': {
    args: CommonArgs & {
      /** Each has a target and a `value`. */
      fields: { target?: string; ref?: string; som?: number; i?: number; selector?: string; role?: string; name?: string; label?: string; within?: string; column?: string; nth?: number; exact?: boolean; key?: string; heal?: boolean; value?: string; text?: string }[];
      /** Submit the form once every field is right. */
      submit?: boolean;
      /** The language for OCR, such as deu, or eng+deu. */
      lang?: string;
      /** Text that must show afterwards. */
      expectText?: string;
      /** Text that must be gone afterwards. */
      expectGone?: string;
      /** A part of the address afterwards, or a regular expression for it. */
      expectUrl?: string;
      /** Go ahead with an action that was held as consequential. */
      confirm?: boolean;
    };
    result: {
      verify: Verify;
      via: Via;
      target?: { ref?: string; role: string; name: string };
      warning?: string;
      selfHealed?: boolean;
      healedFrom?: string;
      healedTo?: string;
      /** The action may buy, pay, send or delete. */
      consequential?: boolean;
      caution?: string;
      /** What the page now needs a human for. */
      wall?: { kind: string; signal: string };
      /** The same as `wall.signal`. */
      abuse?: string;
      pace?: string;
      /** How long the action waited for the site's pace. */
      waitedMs?: number;
      fields: { target: string; ok: boolean; value?: string; error?: string }[];
    };
  };
  /** Choose an option of a list or a combobox, by its value or label. Or select a phrase in an editor. */
  'select': {
    args: CommonArgs & {
      /** A ref such as e5, or else visible text. */
      target?: string;
      /** A ref from a snapshot, such as e5. */
      ref?: string;
      /** The number of a mark. */
      som?: number;
      /** The same as `som`. */
      i?: number;
      /** A CSS selector. It reaches into shadow roots and frames. */
      selector?: string;
      /** An ARIA role, such as button. Goes with `name`. */
      role?: string;
      /** The accessible name. */
      name?: string;
      /** The option's label. With `value` or `values`, the field's label. */
      label?: string;
      /** Text of the row or card that holds the target, or the title of its section or dialog. */
      within?: string;
      /** A column's header. With `within` it names a cell. */
      column?: string;
      /** Which of several equal matches, from 1, in document order. */
      nth?: number;
      /** Take only the whole `name`, in a row with each cell of `within`. The role may have changed, and `selector` only breaks a tie. */
      exact?: boolean;
      /** A name for the target on this site. Beside a target it is remembered on success, and alone it finds that target again. */
      key?: string;
      /** With false, a ref never moves to a re-rendered element. */
      heal?: boolean;
      /** Visible text of the target. */
      text?: string;
      /** The option's value or label. For a cascade, "Asia > Japan". */
      value?: string;
      /** The exact set, for a list that takes several. */
      values?: string[];
      /** Instead: words to select in a field or editor. */
      phrase?: string;
      /** With `phrase`: which of several, from 1. */
      occurrence?: number;
      /** The language for OCR, such as deu, or eng+deu. */
      lang?: string;
      /** Text that must show afterwards. */
      expectText?: string;
      /** Text that must be gone afterwards. */
      expectGone?: string;
      /** A part of the address afterwards, or a regular expression for it. */
      expectUrl?: string;
      /** Go ahead with an action that was held as consequential. */
      confirm?: boolean;
    };
    result: {
      verify: Verify;
      via: Via;
      target?: { ref?: string; role: string; name: string };
      warning?: string;
      selfHealed?: boolean;
      healedFrom?: string;
      healedTo?: string;
      /** The action may buy, pay, send or delete. */
      consequential?: boolean;
      caution?: string;
      /** What the page now needs a human for. */
      wall?: { kind: string; signal: string };
      /** The same as `wall.signal`. */
      abuse?: string;
      pace?: string;
      /** How long the action waited for the site's pace. */
      waitedMs?: number;
      /** With `phrase`: the text that is now selected. */
      selection?: string;
    };
  };
  /** Tick or clear a checkbox or a switch, or choose a radio button. */
  'check': {
    args: CommonArgs & {
      /** A ref such as e5, or else visible text. */
      target?: string;
      /** A ref from a snapshot, such as e5. */
      ref?: string;
      /** The number of a mark. */
      som?: number;
      /** The same as `som`. */
      i?: number;
      /** A CSS selector. It reaches into shadow roots and frames. */
      selector?: string;
      /** An ARIA role, such as button. Goes with `name`. */
      role?: string;
      /** The accessible name. */
      name?: string;
      /** A field's label or placeholder. */
      label?: string;
      /** Text of the row or card that holds the target, or the title of its section or dialog. */
      within?: string;
      /** A column's header. With `within` it names a cell. */
      column?: string;
      /** Which of several equal matches, from 1, in document order. */
      nth?: number;
      /** Take only the whole `name`, in a row with each cell of `within`. The role may have changed, and `selector` only breaks a tie. */
      exact?: boolean;
      /** A name for the target on this site. Beside a target it is remembered on success, and alone it finds that target again. */
      key?: string;
      /** With false, a ref never moves to a re-rendered element. */
      heal?: boolean;
      /** Visible text of the target. */
      text?: string;
      /** The state to leave it in. */
      checked?: boolean | "mixed";
      /** The language for OCR, such as deu, or eng+deu. */
      lang?: string;
      /** Text that must show afterwards. */
      expectText?: string;
      /** Text that must be gone afterwards. */
      expectGone?: string;
      /** A part of the address afterwards, or a regular expression for it. */
      expectUrl?: string;
      /** Go ahead with an action that was held as consequential. */
      confirm?: boolean;
    };
    result: {
      verify: Verify;
      via: Via;
      target?: { ref?: string; role: string; name: string };
      warning?: string;
      selfHealed?: boolean;
      healedFrom?: string;
      healedTo?: string;
      /** The action may buy, pay, send or delete. */
      consequential?: boolean;
      caution?: string;
      /** What the page now needs a human for. */
      wall?: { kind: string; signal: string };
      /** The same as `wall.signal`. */
      abuse?: string;
      pace?: string;
      /** How long the action waited for the site's pace. */
      waitedMs?: number;
    };
  };
  /** Give files to a file input, to the button that opens one, or to a drop zone. */
  'upload_file': {
    args: CommonArgs & {
      /** A ref such as e5, or else visible text. */
      target?: string;
      /** A ref from a snapshot, such as e5. */
      ref?: string;
      /** The number of a mark. */
      som?: number;
      /** The same as `som`. */
      i?: number;
      /** A CSS selector. It reaches into shadow roots and frames. */
      selector?: string;
      /** An ARIA role, such as button. Goes with `name`. */
      role?: string;
      /** The accessible name. */
      name?: string;
      /** A field's label or placeholder. */
      label?: string;
      /** Text of the row or card that holds the target, or the title of its section or dialog. */
      within?: string;
      /** A column's header. With `within` it names a cell. */
      column?: string;
      /** Which of several equal matches, from 1, in document order. */
      nth?: number;
      /** Take only the whole `name`, in a row with each cell of `within`. The role may have changed, and `selector` only breaks a tie. */
      exact?: boolean;
      /** A name for the target on this site. Beside a target it is remembered on success, and alone it finds that target again. */
      key?: string;
      /** With false, a ref never moves to a re-rendered element. */
      heal?: boolean;
      /** Visible text of the target. */
      text?: string;
      /** The files: a list, or paths with commas between. */
      path: string[];
      /** The language for OCR, such as deu, or eng+deu. */
      lang?: string;
      /** Text that must show afterwards. */
      expectText?: string;
      /** Text that must be gone afterwards. */
      expectGone?: string;
      /** A part of the address afterwards, or a regular expression for it. */
      expectUrl?: string;
      /** Go ahead with an action that was held as consequential. */
      confirm?: boolean;
    };
    result: {
      verify: Verify;
      via: Via;
      target?: { ref?: string; role: string; name: string };
      warning?: string;
      selfHealed?: boolean;
      healedFrom?: string;
      healedTo?: string;
      /** The action may buy, pay, send or delete. */
      consequential?: boolean;
      caution?: string;
      /** What the page now needs a human for. */
      wall?: { kind: string; signal: string };
      /** The same as `wall.signal`. */
      abuse?: string;
      pace?: string;
      /** How long the action waited for the site's pace. */
      waitedMs?: number;
    };
  };
  /** Wait until all the stated conditions hold. */
  'wait_for': {
    args: CommonArgs & {
      /** Text that must show. */
      text?: string;
      /** Text that must be gone. */
      gone?: string;
      /** A CSS selector that must match something visible. */
      selector?: string;
      /** The row, card or section in which to look for them. */
      within?: string;
      /** A column's header. With `within` it names a cell. */
      column?: string;
      /** Wait until there are this many equal matches. */
      nth?: number;
      /** The language for OCR, such as deu, or eng+deu. */
      lang?: string;
      /** A part of the address, or a regular expression for it. */
      url?: string;
      /** No request for half a second. */
      networkidle?: boolean;
      /** A script whose value must be truthy. Off unless TSG_ENABLE_EVAL=1. */
      js?: string;
    };
    result: {
      url: string;
      waitedMs: number;
      via: { perception: "applescript" | "extension" | "cdp" | "accessibility" | "ocr" };
    };
  };
  /** Check the page as it is now, and fail unless all the stated conditions hold. */
  'assert': {
    args: CommonArgs & {
      /** Text that must show. */
      text?: string;
      /** The language for OCR, such as deu, or eng+deu. */
      lang?: string;
      /** A part of the address, or a regular expression for it. */
      url?: string;
      /** A CSS selector that must match something visible. */
      selectorVisible?: string;
    };
    result: {
      passed: boolean;
      via: { perception: "applescript" | "extension" | "cdp" | "accessibility" | "ocr" };
      url: string;
      checks: { text?: boolean; url?: boolean; selectorVisible?: boolean };
    };
  };
  /** Save a picture of the viewport, of one element, or of the whole page. Secret fields are blanked. */
  'screenshot': {
    args: CommonArgs & {
      /** Where to save the image. By default, under `shots` in the state folder. */
      path?: string;
      /** The whole page, beyond the viewport. */
      fullPage?: boolean;
      /** A ref such as e5, or else visible text. */
      target?: string;
      /** A ref from a snapshot, such as e5. */
      ref?: string;
      /** The number of a mark. */
      som?: number;
      /** The same as `som`. */
      i?: number;
      /** A CSS selector. It reaches into shadow roots and frames. */
      selector?: string;
      /** An ARIA role, such as button. Goes with `name`. */
      role?: string;
      /** The accessible name. */
      name?: string;
      /** A field's label or placeholder. */
      label?: string;
      /** Text of the row or card that holds the target, or the title of its section or dialog. */
      within?: string;
      /** A column's header. With `within` it names a cell. */
      column?: string;
      /** Which of several equal matches, from 1, in document order. */
      nth?: number;
      /** Take only the whole `name`, in a row with each cell of `within`. The role may have changed, and `selector` only breaks a tie. */
      exact?: boolean;
      /** A name for the target on this site. Beside a target it is remembered on success, and alone it finds that target again. */
      key?: string;
      /** With false, a ref never moves to a re-rendered element. */
      heal?: boolean;
      /** Visible text of the target. */
      text?: string;
    };
    result: {
      path: string;
      width: number;
      height: number;
      /** Pixels of the image per CSS pixel. */
      scale: number;
      warning?: string;
    };
  };
  /** Compare two images, or an earlier screenshot with the viewport as it is now. */
  'diff': {
    args: CommonArgs & {
      /** An image. By default, the session's latest screenshot of the viewport. */
      before?: string;
      /** An image of the same size. By default, a new screenshot. */
      after?: string;
      /** How far two colours may be apart and count as one, from 0 to 1. */
      threshold?: number;
      /** Where to save the image. By default, under `shots` in the state folder. */
      path?: string;
    };
    result: {
      changed: boolean;
      changedPixels: number;
      percent: number;
      /** The 20 largest, in pixels of the image. */
      regions: { x: number; y: number; width: number; height: number }[];
      /** An image with the changes in red. */
      path: string;
    };
  };
  /** List the tabs. The active one is the one that this session works on. */
  'tabs': {
    args: CommonArgs & {
      /** Part of an address or a title. `*` stands for anything. */
      filter?: string;
    };
    result: {
      tabs: { index: number; id: string; url: string; title: string; active: boolean }[];
    };
  };
  /** Work on another tab. */
  'switch_tab': {
    args: CommonArgs & {
      /** Its place in `tabs`, from 0. */
      index?: number;
      /** Its id, which never changes. */
      id?: string;
      /** A part of its address, which no other tab has. */
      url?: string;
    };
    result: {
      index: number;
      id: string;
      url: string;
      title: string;
      active: boolean;
    };
  };
  /** Open a tab and work on it. */
  'new_tab': {
    args: CommonArgs & {
      /** The address to open in it. */
      url?: string;
      /** The language for OCR, such as deu, or eng+deu. */
      lang?: string;
      /** Text that must show afterwards. */
      expectText?: string;
      /** Text that must be gone afterwards. */
      expectGone?: string;
      /** A part of the address afterwards, or a regular expression for it. */
      expectUrl?: string;
      /** Go ahead with an action that was held as consequential. */
      confirm?: boolean;
    };
    result: {
      verify: Verify;
      via: Via;
      target?: { ref?: string; role: string; name: string };
      warning?: string;
      selfHealed?: boolean;
      healedFrom?: string;
      healedTo?: string;
      /** The action may buy, pay, send or delete. */
      consequential?: boolean;
      caution?: string;
      /** What the page now needs a human for. */
      wall?: { kind: string; signal: string };
      /** The same as `wall.signal`. */
      abuse?: string;
      pace?: string;
      /** How long the action waited for the site's pace. */
      waitedMs?: number;
      url: string;
      title: string;
      status?: number;
      id: string;
    };
  };
  /** Close a tab, by default the current one. */
  'close_tab': {
    args: CommonArgs & {
      /** Its place in `tabs`, from 0. */
      index?: number;
      /** Its id, which never changes. */
      id?: string;
      /** A part of its address, which no other tab has. */
      url?: string;
    };
    result: {
      closed: { index: number; id: string; url: string; title: string; active: boolean };
      remaining: number;
    };
  };
  /** List the browser's windows, front to back. */
  'windows': {
    args: CommonArgs & {};
    result: {
      targeted?: string;
      windows: { id: string; title: string; url: string }[];
    };
  };
  /** Work on the selected tab of another window. */
  'target_window': {
    args: CommonArgs & {
      /** Its id, from `windows`. */
      id: string;
    };
    result: {
      targeted: string;
      url: string;
      title: string;
    };
  };
  /** Get cookie banners and pop-ups out of the way: by rejecting, else by closing, and only else by accepting. */
  'dismiss_overlays': {
    args: CommonArgs & {
      /** Accept a banner that offers no other way. By default, not in a browser that may hold the user's account. */
      accept?: boolean;
    };
    result: {
      verify: Verify;
      via: Via;
      target?: { ref?: string; role: string; name: string };
      warning?: string;
      selfHealed?: boolean;
      healedFrom?: string;
      healedTo?: string;
      /** The action may buy, pay, send or delete. */
      consequential?: boolean;
      caution?: string;
      /** What the page now needs a human for. */
      wall?: { kind: string; signal: string };
      /** The same as `wall.signal`. */
      abuse?: string;
      pace?: string;
      /** How long the action waited for the site's pace. */
      waitedMs?: number;
      /** The buttons that were pressed, and then went. */
      dismissed: string[];
      url: string;
    };
  };
  /** List the tab's latest requests, with tokens and credentials masked. */
  'network': {
    args: CommonArgs & {
      /** A part of the address, or a pattern with *. */
      filter?: string;
      /** How many of the latest. */
      limit?: number;
      /** Only those with an error, or a status of 400 or more. */
      failed?: boolean;
      /** With false, leave out scripts, styles, images and fonts. */
      static?: boolean;
      /** Add the headers. */
      headers?: boolean;
      /** Add the bodies. */
      bodies?: boolean;
      /** One request, with its headers and bodies. */
      id?: number;
    };
    result: {
      via: Via;
      requests: { id?: number; method?: string; url: string; type: string; ts: number; status?: number; error?: string; durationMs?: number; requestHeaders?: { [key: string]: string }; responseHeaders?: { [key: string]: string }; requestBody?: string; responseBody?: string | null }[];
      responses: { url: string; status: number; ts: number }[];
      total: number;
      note?: string;
    };
  };
  /** List what the tab logged and threw. */
  'console_log': {
    args: CommonArgs & {
      /** How many of the latest. */
      limit?: number;
      /** The mildest kind to list. */
      level?: "error" | "warning" | "warn" | "info" | "log" | "debug" | "all";
      /** Text that an entry must hold. */
      filter?: string;
    };
    result: {
      via: Via;
      entries: { type: "pageerror" | "error" | "warning" | "info" | "log" | "debug"; text: string; ts: number }[];
      total: number;
    };
  };
  /** List the session's latest downloads. */
  'downloads': {
    args: CommonArgs & {
      /** How many of the latest. */
      limit?: number;
      /** Wait until there is one, and all have ended. */
      wait?: boolean;
    };
    result: {
      /** Where the latest was saved. Null while the person's browser has saved none. */
      dir: string | null;
      downloads: { suggested: string; url: string; ts: number; state: "running" | "done" | "failed"; path?: string; size?: number }[];
    };
  };
  /** List, set or delete the cookies of the page's site. Values are given only on request. */
  'cookies': {
    args: CommonArgs & {
      /** List only the cookies of this name. */
      name?: string;
      /** List those of every site. */
      all?: boolean;
      /** Give the values too. */
      values?: boolean;
      /** Cookies to set: JSON, or a header such as "a=1; b=2". */
      set?: unknown;
      /** A file of cookies to set: JSON or cookies.txt. */
      path?: string;
      /** The name of a cookie of the page's site to delete. */
      delete?: string;
    };
    result: {
      via: Via;
      cookies?: { name: string; value?: string; domain: string; path: string; expires?: number; httpOnly: boolean; secure: boolean; sameSite?: string }[];
      added?: number;
      /** How many were left out, as their time has passed. */
      expired?: number;
      deleted?: number;
    };
  };
  /** Save the cookies and the page's web storage under a name, in an encrypted file. No value is shown. */
  'state_save': {
    args: CommonArgs & {
      /** The name to save it under. */
      name: string;
      /** Save the cookies of every site. By default so in fresh mode, and otherwise only this site's. */
      all?: boolean;
      /** Replace the state of this name. */
      overwrite?: boolean;
      /** Do not encrypt it: for use with no keychain, or on another machine. */
      plain?: boolean;
    };
    result: {
      via: Via;
      name: string;
      path: string;
      cookies: number;
      storageKeys: number;
    };
  };
  /** Put a saved state back, and open the page that it was saved on. */
  'state_load': {
    args: CommonArgs & {
      /** The name that it was saved under. */
      name: string;
      /** Another page to open. */
      url?: string;
    };
    result: {
      verify: Verify;
      via: Via;
      target?: { ref?: string; role: string; name: string };
      warning?: string;
      selfHealed?: boolean;
      healedFrom?: string;
      healedTo?: string;
      /** The action may buy, pay, send or delete. */
      consequential?: boolean;
      caution?: string;
      /** What the page now needs a human for. */
      wall?: { kind: string; signal: string };
      /** The same as `wall.signal`. */
      abuse?: string;
      pace?: string;
      /** How long the action waited for the site's pace. */
      waitedMs?: number;
      url: string;
      title: string;
      status?: number;
      cookies: number;
      expired?: number;
      storageKeys: number;
    };
  };
  /** Sign out: delete cookies and storage, routes and the viewport size. In a person's browser, only this site's. */
  'reset': {
    args: CommonArgs & {
      /** Go ahead, in a profile that is kept. */
      confirm?: boolean;
    };
    result: {
      via: Via;
      cleared: string;
      cookies: number;
    };
  };
  /** Answer or block the session's requests that match a pattern. The latest route that matches wins. */
  'route': {
    args: CommonArgs & {
      /** A part of the address, or a pattern with *. */
      url: string;
      /** Only requests of this method. */
      method?: string;
      /** Block the requests. */
      abort?: boolean;
      /** The status to answer with. 200 by default. */
      status?: number;
      /** The text to answer with. */
      body?: string;
      /** The type of the body. By default, JSON, HTML or plain text, by how it starts. */
      contentType?: string;
      /** Further headers to answer with. */
      headers?: { [key: string]: string };
    };
    result: {
      routes: { url: string; method?: string; status?: number; abort?: boolean; hits: number }[];
      via: Via;
    };
  };
  /** Remove a route, or all of them. */
  'unroute': {
    args: CommonArgs & {
      /** The pattern, as it was given to `route`. */
      url?: string;
      /** Remove every route. */
      all?: boolean;
    };
    result: {
      routes: { url: string; method?: string; status?: number; abort?: boolean; hits: number }[];
      removed: number;
    };
  };
  /** Set the size of the session's viewport. The window keeps its own. */
  'resize': {
    args: CommonArgs & {
      /** A usual size. `reset` gives the window's back. */
      preset?: "mobile" | "tablet" | "laptop" | "desktop" | "reset";
      /** In CSS pixels. */
      width?: number;
      /** In CSS pixels. */
      height?: number;
    };
    result: {
      via: Via;
      width: number;
      height: number;
    };
  };
  /** Print the page to a new PDF file. Secrets are masked. */
  'pdf': {
    args: CommonArgs & {
      /** Where to write it. By default, in the state folder. */
      path?: string;
      /** The paper, unless the page sets its own. */
      paper?: "letter" | "legal" | "a3" | "a4" | "a5";
      /** Turn the paper. */
      landscape?: boolean;
    };
    result: {
      via: Via;
      path: string;
      size: number;
    };
  };
  /** Give the markup of an element or of the page, with shadow roots, and without passwords or tokens. */
  'html': {
    args: CommonArgs & {
      /** A ref such as e5, or else visible text. */
      target?: string;
      /** A ref from a snapshot, such as e5. */
      ref?: string;
      /** The number of a mark. */
      som?: number;
      /** The same as `som`. */
      i?: number;
      /** A CSS selector. It reaches into shadow roots and frames. */
      selector?: string;
      /** An ARIA role, such as button. Goes with `name`. */
      role?: string;
      /** The accessible name. */
      name?: string;
      /** A field's label or placeholder. */
      label?: string;
      /** Text of the row or card that holds the target, or the title of its section or dialog. */
      within?: string;
      /** A column's header. With `within` it names a cell. */
      column?: string;
      /** Which of several equal matches, from 1, in document order. */
      nth?: number;
      /** Take only the whole `name`, in a row with each cell of `within`. The role may have changed, and `selector` only breaks a tie. */
      exact?: boolean;
      /** A name for the target on this site. Beside a target it is remembered on success, and alone it finds that target again. */
      key?: string;
      /** With false, a ref never moves to a re-rendered element. */
      heal?: boolean;
      /** Visible text of the target. */
      text?: string;
      /** The most characters to give. */
      limit?: number;
    };
    result: {
      url: string;
      html: string;
      truncated?: boolean;
    };
  };
  /** Name the component that made an element, in a development build of React, Vue or Svelte. */
  'source': {
    args: CommonArgs & {
      /** A ref such as e5, or else visible text. */
      target?: string;
      /** A ref from a snapshot, such as e5. */
      ref?: string;
      /** The number of a mark. */
      som?: number;
      /** The same as `som`. */
      i?: number;
      /** A CSS selector. It reaches into shadow roots and frames. */
      selector?: string;
      /** An ARIA role, such as button. Goes with `name`. */
      role?: string;
      /** The accessible name. */
      name?: string;
      /** A field's label or placeholder. */
      label?: string;
      /** Text of the row or card that holds the target, or the title of its section or dialog. */
      within?: string;
      /** A column's header. With `within` it names a cell. */
      column?: string;
      /** Which of several equal matches, from 1, in document order. */
      nth?: number;
      /** Take only the whole `name`, in a row with each cell of `within`. The role may have changed, and `selector` only breaks a tie. */
      exact?: boolean;
      /** A name for the target on this site. Beside a target it is remembered on success, and alone it finds that target again. */
      key?: string;
      /** With false, a ref never moves to a re-rendered element. */
      heal?: boolean;
      /** Visible text of the target. */
      text?: string;
    };
    result: {
      via: Via;
      framework: "react" | "vue" | "svelte";
      component?: string;
      /** The components around it, nearest first. */
      parents: string[];
      file?: string;
      line?: number;
      column?: number;
      /** The place is in the script as it was served. */
      compiled?: boolean;
    };
  };
  /** Run a script in the page, and give its value. Off unless TSG_ENABLE_EVAL=1. */
  'eval': {
    args: CommonArgs & {
      /** The script. Its last expression is its value, and a promise is awaited. */
      js: string;
    };
    result: {
      via: Via;
      value: unknown;
    };
  };
  /** Forbid or allow the debugger in native mode on a site and its subdomains, or list where it is forbidden. */
  'fallback': {
    args: CommonArgs & {
      /** Whether the debugger may be used. */
      set?: "on" | "off";
      /** The site. */
      domain?: string;
    };
    result: {
      off: string[];
    };
  };
  /** Keep passwords, TOTP seeds and API keys in the OS keychain. No operation prints one. */
  'vault': {
    args: CommonArgs & {
      /** What to do. */
      op?: "list" | "set" | "get" | "delete" | "import" | "capture";
      /** The name that the secret is stored under. */
      service?: string;
      /** The user name, which `login` types. Needed where a service has several. */
      account?: string;
      /** password, totp or api. */
      kind?: "password" | "totp" | "api";
      /** The only origins that the secret may go to. */
      origin?: string[];
      /** For `set`. The command line reads it from a hidden prompt or stdin. */
      secret?: string;
      /** For `set`: what else the sign-in form asks for, as {"Branch code": "0417"}. It is not kept secret. */
      fields?: { [key: string]: string | number };
      /** For `import`: a CSV export of Chrome, Apple Passwords, 1Password or Bitwarden. */
      path?: string;
      /** For `capture`: the element that shows a new API key. */
      ref?: string;
      /** For `capture`: the same, as a CSS selector. */
      selector?: string;
      /** For `import` and `capture`: replace a stored secret that differs. */
      overwrite?: boolean;
    };
    result: {
      service?: string;
      account?: string;
      kind?: "password" | "totp" | "api";
      origins?: string[];
      fields?: { [key: string]: string };
      rejected?: boolean;
      backend?: string;
      exists?: boolean;
      items?: { service: string; account: string; kind: "password" | "totp" | "api"; origins: string[]; fields?: { [key: string]: string }; rejected?: boolean }[];
      /** The accounts of each service. */
      vault?: { [key: string]: string[] };
      imported?: number;
      skipped?: { line: number; reason: string }[];
      /** The accounts whose stored secrets differ from the file, and were left. */
      kept?: string[];
      warning?: string;
    };
  };
  /** Confirm that an item of the vault is in the keychain, without printing it. */
  'keychain': {
    args: CommonArgs & {
      /** The name that the secret is stored under. */
      service?: string;
      /** The user name, which `login` types. Needed where a service has several. */
      account?: string;
      /** password, totp or api. */
      kind?: "password" | "totp" | "api";
    };
    result: {
      service?: string;
      account?: string;
      kind?: "password" | "totp" | "api";
      origins?: string[];
      fields?: { [key: string]: string };
      rejected?: boolean;
      backend?: string;
      exists?: boolean;
      items?: { service: string; account: string; kind: "password" | "totp" | "api"; origins: string[]; fields?: { [key: string]: string }; rejected?: boolean }[];
      /** The accounts of each service. */
      vault?: { [key: string]: string[] };
      imported?: number;
      skipped?: { line: number; reason: string }[];
      /** The accounts whose stored secrets differ from the file, and were left. */
      kept?: string[];
      warning?: string;
    };
  };
  /** Sign in on the open page with a stored account: the named one, or the one bound to this origin. */
  'login': {
    args: CommonArgs & {
      /** The name that the secret is stored under. */
      service?: string;
      /** The user name, which `login` types. Needed where a service has several. */
      account?: string;
      /** The user name field, if it is not found by itself. */
      userSelector?: string;
      /** The password field. */
      passSelector?: string;
      /** The field of the one-time code. */
      totpSelector?: string;
      /** The button that sends the form. */
      submitSelector?: string;
      /** Send a password that the site rejected before. */
      retry?: boolean;
      /** Text that must show once signed in. */
      expectText?: string;
      /** Go ahead with an action that was held as consequential. */
      confirm?: boolean;
    };
    result: {
      verify: Verify;
      via: Via;
      target?: { ref?: string; role: string; name: string };
      warning?: string;
      selfHealed?: boolean;
      healedFrom?: string;
      healedTo?: string;
      /** The action may buy, pay, send or delete. */
      consequential?: boolean;
      caution?: string;
      /** What the page now needs a human for. */
      wall?: { kind: string; signal: string };
      /** The same as `wall.signal`. */
      abuse?: string;
      pace?: string;
      /** How long the action waited for the site's pace. */
      waitedMs?: number;
      outcome: "signed_in";
      service?: string;
      account?: string;
      steps: string[];
      url: string;
    };
  };
  /** Give the one-time code of a stored seed, while a page of its origin is open, or of a given seed. */
  'totp': {
    args: CommonArgs & {
      /** The name that the secret is stored under. */
      service?: string;
      /** The user name, which `login` types. Needed where a service has several. */
      account?: string;
      /** A base32 seed or an otpauth:// address, instead of a stored one. */
      secret?: string;
      /** With `secret`: the time, in milliseconds since 1970. */
      t?: number;
    };
    result: {
      code: string;
    };
  };
  /** Set or show a site's pace and budgets, which all sessions share and restarts keep. */
  'pace': {
    args: CommonArgs & {
      /** The gap between actions: none, 0.6 to 1.5 s, or 1.5 to 4 s. */
      set?: "fast" | "slow" | "human";
      /** The site. The open page's by default. */
      domain?: string;
      /** The most actions in a minute. */
      perMinute?: number;
      /** The most actions in a day. */
      perDay?: number;
    };
    result: {
      domain: string;
      pace: "fast" | "slow" | "human";
      perMinute?: number;
      perDay?: number;
      actionsToday: number;
      /** The wall that slowed the site down. */
      why?: string;
      until?: string;
    };
  };
  /** Say whether the page shows a wall: a CAPTCHA, a challenge page or a rate limit. */
  'detect_captcha': {
    args: CommonArgs & {};
    result: {
      captcha: boolean;
      signal: string | null;
      kind?: string;
    };
  };
  /** Give the browser to the person, for a CAPTCHA, a code or a passkey, and wait until they have finished. */
  'handoff': {
    args: CommonArgs & {
      /** What the person is needed for. */
      reason?: string;
    };
    result: {
      endedBy: "cleared" | "resume";
      /** The desktop took a notification. */
      notified: boolean;
      /** The browser was headless, and now has a window. Refs are new. */
      reopened?: boolean;
      /** What had been entered, and the reopened page did not take back. Enter it again. */
      leftOut?: { url: string; label: string; value?: string }[];
      waitedMs: number;
      urlBefore: string;
      url: string;
      changes: string[];
    };
  };
  /** Hand the browser back, which lifts your stop and ends a `handoff`. */
  'resume': {
    args: CommonArgs & {};
    result: {
      /** The sessions that were waiting. */
      resumed: string[];
      /** Tsaagan had been stopped, and may act again. */
      lifted?: boolean;
    };
  };
  /** List, add or revoke the controls that you always allow on a site. */
  'grants': {
    args: CommonArgs & {
      /** What to do. */
      op?: "list" | "add" | "revoke";
      /** For `add`, a held action's `grant`. For `revoke`, an id, a site or `all`. */
      id?: string;
    };
    result: {
      added?: { id: string; site: string; frame?: string; control: string; kind: string; since: string };
      revoked?: { id: string; site: string; frame?: string; control: string; kind: string; since: string }[];
      grants?: { id: string; site: string; frame?: string; control: string; kind: string; since: string }[];
    };
  };
  /** Read the lasting log of what was done, oldest first. */
  'audit': {
    args: CommonArgs & {
      /** How many of the latest entries. */
      n?: number;
      /** Only those of this verb. */
      verb?: string;
      /** Only failures, or with false only successes. */
      failed?: boolean;
    };
    result: {
      entries: { version: 1; ts: string; verb: string; face: string; session?: string; ok: boolean; code?: string; durationMs: number; [key: string]: unknown }[];
    };
  };
  /** Call a service's own API with its stored key, find out whether a site has one, or list the known ones. */
  'api': {
    args: CommonArgs & {
      /** List the known providers. */
      op?: "providers";
      /** The same. */
      providers?: boolean;
      /** An address. Says which known provider it belongs to. */
      detect?: string;
      /** The name that the secret is stored under. */
      service?: string;
      /** The user name, which `login` types. Needed where a service has several. */
      account?: string;
      /** The path and query, under the provider's base or the key's origin. */
      path?: string;
      /** A whole address instead, on an origin that the key is bound to. */
      url?: string;
      /** GET by default. */
      method?: "GET" | "POST" | "PUT" | "PATCH" | "DELETE" | "HEAD";
      /** JSON, or form fields as a=1&b=2. */
      body?: unknown;
      /** Go ahead with an action that was held as consequential. */
      confirm?: boolean;
    };
    result: {
      providers?: string[];
      found?: boolean;
      service?: string;
      keyUrl?: string;
      docs?: string;
      status?: number;
      url?: string;
      json?: unknown;
      text?: string;
      truncated?: boolean;
      waitedMs?: number;
    };
  };
  /** Run many verbs in one call, stopping at the first failure. */
  'batch': {
    args: CommonArgs & {
      /** The verbs, in order. The command line reads them from standard input. */
      steps: { action: string; args?: { [key: string]: unknown } }[];
    };
    result: {
      completed: number;
      total: number;
      results: { action?: string; ok: boolean; [key: string]: unknown }[];
    };
  };
  /** Begin to record the steps that work, to replay them later. */
  'record_start': {
    args: CommonArgs & {
      /** The record's name. */
      name?: string;
      /** Record what the person does in this tab, until `record_stop`. */
      watch?: boolean;
    };
    result: {
      recording: boolean;
      /** The person is showing a task, and has not pressed Finish. */
      watching?: boolean;
      name?: string;
      startedAt?: string;
      steps?: number;
      path?: string;
    };
  };
  /** Say whether this session is recording, and how many steps it has. */
  'record_status': {
    args: CommonArgs & {};
    result: {
      recording: boolean;
      /** The person is showing a task, and has not pressed Finish. */
      watching?: boolean;
      name?: string;
      startedAt?: string;
      steps?: number;
      path?: string;
    };
  };
  /** End the recording and save it. */
  'record_stop': {
    args: CommonArgs & {
      /** Where to save it. A file that exists is never replaced. */
      path?: string;
    };
    result: {
      path: string;
      steps: number;
      finalUrl: string;
      variables: string[];
      /** The steps that could not be recorded. A replay stops at each. */
      manual?: string[];
      warning?: string;
    };
  };
  /** List the recorded jobs, with their variables. */
  'records': {
    args: CommonArgs & {
      /** Words of a name or a site. */
      query?: string;
    };
    result: {
      records: { name: string; site?: string; steps: number; savedAt: string; variables?: { name: string; for: string; default?: string; required?: boolean }[]; manual?: string[]; unfinished?: boolean; path: string }[];
      count: number;
      unreadable?: string[];
      warning?: string;
    };
  };
  /** Run a recorded job, and stop at the first step that does not do what it did before. */
  'replay': {
    args: CommonArgs & {
      /** A name from `records`. */
      name?: string;
      /** Instead of `name`: the record's file. */
      path?: string;
      /** Values for its variables, by name. */
      var?: { [key: string]: string };
      /** The step to begin at, counted from 1. */
      from?: number;
      /** With false, go on after a failed step. The replay still fails. */
      stopOnFailure?: boolean;
      /** Go ahead with the steps that are held as consequential. */
      confirm?: boolean;
    };
    result: {
      path: string;
      /** How many were run and proved. */
      steps: number;
      total: number;
      results: { index: number; action: string; args: { [key: string]: unknown }; durationMs: number; result: { ok: boolean; [key: string]: unknown } }[];
    };
  };
  /** Write this session's actions, proofs, failures and handoffs to a file. */
  'report': {
    args: CommonArgs & {
      /** By default the path's ending, or json. HTML is one file, with its pictures. */
      format?: "json" | "md" | "html";
      /** Where to write it. A file that exists is never replaced. */
      path?: string;
      /** How many of the latest actions. */
      limit?: number;
    };
    result: {
      path: string;
      format: string;
      summary: { actions: number; failures: number; handoffs: number; recordedSteps: number };
    };
  };
  /** Keep a note about a site, or give a target a name for `key=`. */
  'remember': {
    args: CommonArgs & {
      /** What a later visit should know. */
      note?: string;
      /** A name for the target on this site. Beside a target it is remembered on success, and alone it finds that target again. */
      key?: string;
      /** The target's CSS selector. */
      selector?: string;
      /** The target's role. */
      role?: string;
      /** The target's name. */
      name?: string;
      /** Cells of its row. */
      within?: string;
      /** The site's host or address. By default that of the current page. */
      domain?: string;
    };
    result: {
      domain: string;
      selectors: number;
      notes: number;
    };
  };
  /** Show the notes and named targets that are kept for a site. */
  'recall': {
    args: CommonArgs & {
      /** The site's host or address. By default that of the current page. */
      domain?: string;
    };
    result: {
      domain: string;
      selectors: { [key: string]: { role?: string; name?: string; within?: string; column?: string; nth?: number; selector?: string; text?: string; hits?: number; ts?: number; auto?: boolean; [key: string]: unknown } };
      notes: { note: string; ts?: number; auto?: boolean; [key: string]: unknown }[];
      pace: string;
    };
  };
  /** Drop a named target or a note. With neither, drop all that is kept of the site, in the brain too. */
  'forget': {
    args: CommonArgs & {
      /** A name for the target on this site. Beside a target it is remembered on success, and alone it finds that target again. */
      key?: string;
      /** The text of the note to drop. */
      note?: string;
      /** The site's host or address. By default that of the current page. */
      domain?: string;
    };
    result: {
      domain: string;
      selectors: number;
      notes: number;
    };
  };
  /** Gather all that is known of a site: its pace, notes, rules, lessons and procedures. */
  'advise': {
    args: CommonArgs & {
      /** The site's host or address. By default that of the current page. */
      domain?: string;
      /** What you are about to do there. */
      query?: string;
    };
    result: {
      domain: string;
      rules: string[];
      learnings: { kind: string; note: string }[];
      procedures: { task: string; steps: number; path: string }[];
      track: { runs: number; successes: number };
      embedMode: string;
      warning?: string;
      pace: string;
      notes: { note: string; ts?: number; auto?: boolean; [key: string]: unknown }[];
    };
  };
  /** Search and tend what past runs have taught: episodes, lessons, procedures and rules. */
  'brain': {
    args: CommonArgs & {
      /** What to do. */
      op?: "stats" | "recall" | "advise" | "synthesize" | "learn" | "procedure";
      /** What to recall, the lesson to learn, or the goal whose procedure is wanted. */
      query?: string;
      /** The site's host or address. By default that of the current page. */
      domain?: string;
      /** For `procedure`, the goal's first page. */
      startUrl?: string;
      /** How many of each kind to recall. */
      limit?: number;
      /** How often a lesson must have been learnt to become a rule. */
      min?: number;
    };
    result: {
      [key: string]: unknown;
    };
  };
  /** List the latest autonomous runs. */
  'journal': {
    args: CommonArgs & {
      /** How many. */
      n?: number;
    };
    result: {
      runs: { ts: number; goal: string; ok: boolean; steps: number; result: string }[];
    };
  };
  /** File a finished autonomous run in the journal and the brain. `run` calls this. */
  'file_run': {
    args: CommonArgs & {
      /** Its report. */
      run: { [key: string]: unknown };
      /** The site that it worked on. */
      domain?: string;
      /** What it learnt. */
      lesson?: string;
      /** The record of its steps, which becomes a procedure if the run is a verified success. */
      record?: string;
      /** Also write the report to a file of its own. */
      trace?: boolean;
    };
    result: {
      run: { [key: string]: unknown };
      procedure: boolean;
      trace?: string;
      warning?: string;
    };
  };
  /** Audit an autonomous run's claims against its proofs. */
  'trace': {
    args: CommonArgs & {
      /** What to do. */
      op?: "check";
      /** A trace from `run trace=true`. By default the latest run. */
      path?: string;
    };
    result: {
      goal: string;
      claimed: string;
      steps: number;
      problems: string[];
    };
  };
  /** Prepare your own browser for Tsaagan's extension, or open a browser that has it ready. */
  'ext-setup': {
    args: CommonArgs & {
      /** chrome, chromium, brave, edge, or the path of an executable. By default, each that you use. */
      browser?: string;
      /** `own` prepares your browser. `fresh` opens one on Tsaagan's profile, `clone` on a copy of yours. */
      profile?: "own" | "fresh" | "clone";
      /** The same as profile=fresh. */
      launch?: boolean;
      /** An address for the opened browser to go to. Alone, it implies profile=fresh. */
      url?: string;
      /** Show no window for the opened browser. */
      headless?: boolean;
      /** The browser's user data folder, if it is not the usual one. */
      userdata?: string;
    };
    result: {
      connected: boolean;
      browser: string;
      note: string;
      profile?: string;
      folder?: string;
      manifests?: string[];
      steps?: string[];
    };
  };
  /** Check what native mode needs on this machine, and give the fix for what is missing. */
  'doctor': {
    args: CommonArgs & {
      /** Also prove reading, clicking, typing, pasting and capture on a local page. */
      selftest?: boolean;
      /** The browser to check: a name, or the path of an executable. */
      browser?: string;
      /** Whether the self-test opens a browser, rather than use the person's. */
      launch?: boolean;
      /** Also write a redacted file for a bug report, with the latest call logs. */
      report?: boolean;
      /** First have macOS ask for this, as `tsaagan setup` does. */
      request?: "accessibility" | "screen-recording" | "running-browser" | "automation" | "file-panel" | "downloads";
    };
    result: {
      checks: { status: "pass" | "warn" | "fail"; name: string; message: string; fix?: string }[];
      summary: { failures: number; warnings: number };
      daemon: { pid: number; sessions: number; system: string };
      /** The path of the file. */
      report?: string;
    };
  };
}

export type Request = { [Verb in keyof Verbs]: { action: Verb; args?: Verbs[Verb]['args'] } }[keyof Verbs];
export type Reply<Verb extends keyof Verbs> = ({ ok: true } & Verbs[Verb]['result']) | Failure;

/** The SDK's method for each verb, and the argument that it takes first. */
export interface VerbMethods {
  /** Start a session on a browser. */
  start: { verb: 'start'; main: 'mode' };
  /** Say what the session is working on, and how. */
  status: { verb: 'status'; main: undefined };
  /** Interrupt and end the named session, or all of them. Closes only what Tsaagan opened. */
  stop: { verb: 'stop'; main: undefined };
  /** Open an address. In a person's browser, the first `goto` opens a tab of its own. */
  goto: { verb: 'goto'; main: 'url' };
  /** Go back in the history. */
  back: { verb: 'back'; main: undefined };
  /** Go forward in the history. */
  forward: { verb: 'forward'; main: undefined };
  /** Load the page again. */
  reload: { verb: 'reload'; main: undefined };
  /** Answer a page's dialog, or the browser's permission, print or file prompt. With none open, answer the next dialog. */
  handleDialog: { verb: 'handle_dialog'; main: 'accept' };
  /** Show the page as lines of text and controls, with refs to act on. */
  snapshot: { verb: 'snapshot'; main: undefined };
  /** Search the whole page by text, role or selector, and get refs. */
  find: { verb: 'find'; main: 'text' };
  /** Read the text of the page, or of a part of it, or take a table, grid or list as CSV or JSON. */
  extract: { verb: 'extract'; main: 'query' };
  /** Click an element, and report what that changed. */
  click: { verb: 'click'; main: 'target' };
  /** Click at a point of the viewport. */
  clickXy: { verb: 'click_xy'; main: 'x' };
  /** Rest the pointer on an element or a point, and report what that revealed. */
  hover: { verb: 'hover'; main: 'target' };
  /** Drag an element onto another, to a point, or by a distance. In a list, it takes the place of the other. */
  drag: { verb: 'drag'; main: 'from' };
  /** Scroll the page or the pane around a target, or bring a text or a target into view. */
  scroll: { verb: 'scroll'; main: 'direction' };
  /** Replace the text of a field or editor, or set a cell, slider or code, and read it back. */
  type: { verb: 'type'; main: 'target' };
  /** As `type`, key by key, at a pace that a person can follow. */
  typeHuman: { verb: 'type_human'; main: 'target' };
  /** Paste text into a field, or at the caret, and read it back. The clipboard is put back. */
  paste: { verb: 'paste'; main: 'text' };
  /** Press keys, on a target or wherever the focus is. */
  press: { verb: 'press'; main: 'keys' };
  /** The same as `press`. */
  keyHuman: { verb: 'key_human'; main: 'keys' };
  /** Fill several fields of any kind, read them all back, and optionally submit. */
  fillForm: { verb: 'fill_form'; main: 'fields' };
  /** Choose an option of a list or a combobox, by its value or label. Or select a phrase in an editor. */
  select: { verb: 'select'; main: 'target' };
  /** Tick or clear a checkbox or a switch, or choose a radio button. */
  check: { verb: 'check'; main: 'target' };
  /** Give files to a file input, to the button that opens one, or to a drop zone. */
  uploadFile: { verb: 'upload_file'; main: 'target' };
  /** Wait until all the stated conditions hold. */
  waitFor: { verb: 'wait_for'; main: 'text' };
  /** Check the page as it is now, and fail unless all the stated conditions hold. */
  assert: { verb: 'assert'; main: 'text' };
  /** Save a picture of the viewport, of one element, or of the whole page. Secret fields are blanked. */
  screenshot: { verb: 'screenshot'; main: 'path' };
  /** Compare two images, or an earlier screenshot with the viewport as it is now. */
  diff: { verb: 'diff'; main: 'before' };
  /** List the tabs. The active one is the one that this session works on. */
  tabs: { verb: 'tabs'; main: 'filter' };
  /** Work on another tab. */
  switchTab: { verb: 'switch_tab'; main: 'index' };
  /** Open a tab and work on it. */
  newTab: { verb: 'new_tab'; main: 'url' };
  /** Close a tab, by default the current one. */
  closeTab: { verb: 'close_tab'; main: 'index' };
  /** List the browser's windows, front to back. */
  windows: { verb: 'windows'; main: undefined };
  /** Work on the selected tab of another window. */
  targetWindow: { verb: 'target_window'; main: 'id' };
  /** Get cookie banners and pop-ups out of the way: by rejecting, else by closing, and only else by accepting. */
  dismissOverlays: { verb: 'dismiss_overlays'; main: undefined };
  /** List the tab's latest requests, with tokens and credentials masked. */
  network: { verb: 'network'; main: 'filter' };
  /** List what the tab logged and threw. */
  consoleLog: { verb: 'console_log'; main: 'level' };
  /** List the session's latest downloads. */
  downloads: { verb: 'downloads'; main: undefined };
  /** List, set or delete the cookies of the page's site. Values are given only on request. */
  cookies: { verb: 'cookies'; main: 'name' };
  /** Save the cookies and the page's web storage under a name, in an encrypted file. No value is shown. */
  stateSave: { verb: 'state_save'; main: 'name' };
  /** Put a saved state back, and open the page that it was saved on. */
  stateLoad: { verb: 'state_load'; main: 'name' };
  /** Sign out: delete cookies and storage, routes and the viewport size. In a person's browser, only this site's. */
  reset: { verb: 'reset'; main: undefined };
  /** Answer or block the session's requests that match a pattern. The latest route that matches wins. */
  route: { verb: 'route'; main: 'url' };
  /** Remove a route, or all of them. */
  unroute: { verb: 'unroute'; main: 'url' };
  /** Set the size of the session's viewport. The window keeps its own. */
  resize: { verb: 'resize'; main: 'preset' };
  /** Print the page to a new PDF file. Secrets are masked. */
  pdf: { verb: 'pdf'; main: 'path' };
  /** Give the markup of an element or of the page, with shadow roots, and without passwords or tokens. */
  html: { verb: 'html'; main: 'target' };
  /** Name the component that made an element, in a development build of React, Vue or Svelte. */
  source: { verb: 'source'; main: 'target' };
  /** Run a script in the page, and give its value. Off unless TSG_ENABLE_EVAL=1. */
  eval: { verb: 'eval'; main: 'js' };
  /** Forbid or allow the debugger in native mode on a site and its subdomains, or list where it is forbidden. */
  fallback: { verb: 'fallback'; main: 'set' };
  /** Keep passwords, TOTP seeds and API keys in the OS keychain. No operation prints one. */
  vault: { verb: 'vault'; main: 'op' };
  /** Confirm that an item of the vault is in the keychain, without printing it. */
  keychain: { verb: 'keychain'; main: 'service' };
  /** Sign in on the open page with a stored account: the named one, or the one bound to this origin. */
  login: { verb: 'login'; main: 'service' };
  /** Give the one-time code of a stored seed, while a page of its origin is open, or of a given seed. */
  totp: { verb: 'totp'; main: 'service' };
  /** Set or show a site's pace and budgets, which all sessions share and restarts keep. */
  pace: { verb: 'pace'; main: 'set' };
  /** Say whether the page shows a wall: a CAPTCHA, a challenge page or a rate limit. */
  detectCaptcha: { verb: 'detect_captcha'; main: undefined };
  /** Give the browser to the person, for a CAPTCHA, a code or a passkey, and wait until they have finished. */
  handoff: { verb: 'handoff'; main: 'reason' };
  /** Hand the browser back, which lifts your stop and ends a `handoff`. */
  resume: { verb: 'resume'; main: undefined };
  /** List, add or revoke the controls that you always allow on a site. */
  grants: { verb: 'grants'; main: 'op' };
  /** Read the lasting log of what was done, oldest first. */
  audit: { verb: 'audit'; main: 'n' };
  /** Call a service's own API with its stored key, find out whether a site has one, or list the known ones. */
  api: { verb: 'api'; main: 'op' };
  /** Run many verbs in one call, stopping at the first failure. */
  batch: { verb: 'batch'; main: 'steps' };
  /** Begin to record the steps that work, to replay them later. */
  recordStart: { verb: 'record_start'; main: 'name' };
  /** Say whether this session is recording, and how many steps it has. */
  recordStatus: { verb: 'record_status'; main: undefined };
  /** End the recording and save it. */
  recordStop: { verb: 'record_stop'; main: 'path' };
  /** List the recorded jobs, with their variables. */
  records: { verb: 'records'; main: 'query' };
  /** Run a recorded job, and stop at the first step that does not do what it did before. */
  replay: { verb: 'replay'; main: 'path' };
  /** Write this session's actions, proofs, failures and handoffs to a file. */
  report: { verb: 'report'; main: 'format' };
  /** Keep a note about a site, or give a target a name for `key=`. */
  remember: { verb: 'remember'; main: 'note' };
  /** Show the notes and named targets that are kept for a site. */
  recall: { verb: 'recall'; main: 'domain' };
  /** Drop a named target or a note. With neither, drop all that is kept of the site, in the brain too. */
  forget: { verb: 'forget'; main: 'key' };
  /** Gather all that is known of a site: its pace, notes, rules, lessons and procedures. */
  advise: { verb: 'advise'; main: 'domain' };
  /** Search and tend what past runs have taught: episodes, lessons, procedures and rules. */
  brain: { verb: 'brain'; main: 'op' };
  /** List the latest autonomous runs. */
  journal: { verb: 'journal'; main: 'n' };
  /** File a finished autonomous run in the journal and the brain. `run` calls this. */
  fileRun: { verb: 'file_run'; main: undefined };
  /** Audit an autonomous run's claims against its proofs. */
  trace: { verb: 'trace'; main: 'op' };
  /** Prepare your own browser for Tsaagan's extension, or open a browser that has it ready. */
  extSetup: { verb: 'ext-setup'; main: undefined };
  /** Check what native mode needs on this machine, and give the fix for what is missing. */
  doctor: { verb: 'doctor'; main: undefined };
}
