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
  | 'expectation_failed'
  | 'navigation_failed'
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
  | 'rate_limited'
  | 'not_allowed'
  | 'not_started'
  | 'no_browser'
  | 'profile_locked'
  | 'no_display'
  | 'permission_denied'
  | 'scripting_off'
  | 'unsupported'
  | 'tab_gone'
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
  dialog?: { type: string; message: string; ts: number; accepted?: boolean };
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
  perception: "applescript" | "extension" | "cdp" | "ocr";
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
      /** In live mode, the http or ws address of the debugging endpoint. */
      cdp?: string;
      /** A proxy server, such as http://host:3128. */
      proxy?: string;
      /** A time zone, such as Europe/Vienna. */
      timezone?: string;
      /** Also serve the HTTP protocol on this loopback port. */
      port?: number;
    };
    result: {
      ready: boolean;
      mode: string;
      session: string;
      url: string;
      title: string;
      tabs: number;
      uptimeSec: number;
      via: Via;
      already?: boolean;
      [key: string]: unknown;
    };
  };
  /** Say what the session is working on, and how. */
  'status': {
    args: CommonArgs & {};
    result: {
      ready: boolean;
      mode: string;
      session: string;
      url: string;
      title: string;
      tabs: number;
      uptimeSec: number;
      via: Via;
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
      url: string;
      title: string;
      status?: number;
    };
  };
  /** Go back in the history. */
  'back': {
    args: CommonArgs & {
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
      url: string;
      title: string;
      status?: number;
    };
  };
  /** Go forward in the history. */
  'forward': {
    args: CommonArgs & {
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
      url: string;
      title: string;
      status?: number;
    };
  };
  /** Load the page again. */
  'reload': {
    args: CommonArgs & {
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
      url: string;
      title: string;
      status?: number;
    };
  };
  /** Answer the open alert, confirm, prompt or leave-page dialog. With none open, set the answer for the next one. */
  'handle_dialog': {
    args: CommonArgs & {
      /** True for OK, false for Cancel. */
      accept: boolean;
      /** What to enter in a prompt. */
      text?: string;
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
    };
  };
  /** Show the page as lines of text and controls, with refs to act on. */
  'snapshot': {
    args: CommonArgs & {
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
      /** Text of the row or card that holds the target. */
      within?: string;
      /** How many to list. */
      limit?: number;
    };
    result: {
      count: number;
      matches: { ref: string; role: string; name: string; row?: string; value?: string; checked?: boolean; box?: { x: number; y: number; width: number; height: number } }[];
    };
  };
  /** Read the text of the page, or of a part of it, with its tables as rows. */
  'extract': {
    args: CommonArgs & {
      /** Keep only the paragraphs and rows that have these words, or stand under a heading that does. */
      query?: string;
      /** Markdown keeps headings and links. */
      format?: "text" | "markdown";
      /** Only the parts that match this CSS selector. */
      selector?: string;
      /** Each page has up to 16000 characters. */
      page?: number;
    };
    result: {
      url: string;
      title: string;
      query?: string;
      text: string;
      tables?: string[][][];
      truncated?: boolean;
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
      /** Text of the row or card that holds the target. */
      within?: string;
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
      /** Open the link in a new tab. */
      newTab?: boolean;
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
      /** Open the link in a new tab. */
      newTab?: boolean;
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
    };
  };
  /** Rest the pointer on an element, and report what that revealed. */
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
      /** Text of the row or card that holds the target. */
      within?: string;
      /** With false, a ref never moves to a re-rendered element. */
      heal?: boolean;
      /** Visible text of the target. */
      text?: string;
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
    };
  };
  /** Drag an element onto another, to a point, or by a distance. */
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
      /** Where to drop it: in the viewport, or from the left edge of `to`. */
      toX?: number;
      /** Where to drop it: in the viewport, or from the top edge of `to`. */
      toY?: number;
      /** How far to drag it to the right. */
      dx?: number;
      /** How far to drag it down. */
      dy?: number;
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
      /** Text to bring into view. */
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
      /** Text of the row or card that holds the target. */
      within?: string;
      /** With false, a ref never moves to a re-rendered element. */
      heal?: boolean;
      /** Visible text of the target. */
      text?: string;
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
      position?: { x: number; y: number; maxX: number; maxY: number };
    };
  };
  /** Replace the text of a field, or of the focused one, and read it back. */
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
      /** Text of the row or card that holds the target. */
      within?: string;
      /** With false, a ref never moves to a re-rendered element. */
      heal?: boolean;
      /** The text to enter. */
      text: string;
      /** Press Enter once the field holds it. */
      submit?: boolean;
      /** Replace what the field holds. `paste` adds to it by default. */
      clear?: boolean;
      /** Key by key, at a pace that a person can follow. */
      slowly?: boolean;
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
      /** Text of the row or card that holds the target. */
      within?: string;
      /** With false, a ref never moves to a re-rendered element. */
      heal?: boolean;
      /** The text to enter. */
      text: string;
      /** Press Enter once the field holds it. */
      submit?: boolean;
      /** Replace what the field holds. `paste` adds to it by default. */
      clear?: boolean;
      /** Key by key, at a pace that a person can follow. */
      slowly?: boolean;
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
      /** Text of the row or card that holds the target. */
      within?: string;
      /** With false, a ref never moves to a re-rendered element. */
      heal?: boolean;
      /** The text to enter. */
      text: string;
      /** Press Enter once the field holds it. */
      submit?: boolean;
      /** Replace what the field holds. `paste` adds to it by default. */
      clear?: boolean;
      /** Key by key, at a pace that a person can follow. */
      slowly?: boolean;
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
      /** Text of the row or card that holds the target. */
      within?: string;
      /** With false, a ref never moves to a re-rendered element. */
      heal?: boolean;
      /** Visible text of the target. */
      text?: string;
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
      /** Text of the row or card that holds the target. */
      within?: string;
      /** With false, a ref never moves to a re-rendered element. */
      heal?: boolean;
      /** Visible text of the target. */
      text?: string;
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
    };
  };
  /** Fill several fields of any kind, read them all back, and optionally submit. */
  'fill_form': {
    args: CommonArgs & {
      /** Each has a target and a `value`. */
      fields: { target?: string; ref?: string; som?: number; i?: number; selector?: string; role?: string; name?: string; label?: string; within?: string; heal?: boolean; value?: string; text?: string }[];
      /** Submit the form once every field is right. */
      submit?: boolean;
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
      fields: { target: string; ok: boolean; value?: string; error?: string }[];
    };
  };
  /** Choose an option of a list or a combobox, by its value or label. */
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
      /** Text of the row or card that holds the target. */
      within?: string;
      /** With false, a ref never moves to a re-rendered element. */
      heal?: boolean;
      /** Visible text of the target. */
      text?: string;
      /** The option's value or label. */
      value?: string;
      /** Several options, for a list that takes them. */
      values?: string[];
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
      /** Text of the row or card that holds the target. */
      within?: string;
      /** With false, a ref never moves to a re-rendered element. */
      heal?: boolean;
      /** Visible text of the target. */
      text?: string;
      /** The state to leave it in. */
      checked?: boolean;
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
      /** Text of the row or card that holds the target. */
      within?: string;
      /** With false, a ref never moves to a re-rendered element. */
      heal?: boolean;
      /** Visible text of the target. */
      text?: string;
      /** The files: a list, or paths with commas between. */
      path: string[];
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
      /** A part of the address, or a regular expression for it. */
      url?: string;
      /** No request for half a second. */
      networkidle?: boolean;
    };
    result: {
      url: string;
      waitedMs: number;
    };
  };
  /** Check the page as it is now, and fail unless all the stated conditions hold. */
  'assert': {
    args: CommonArgs & {
      /** Text that must show. */
      text?: string;
      /** A part of the address, or a regular expression for it. */
      url?: string;
      /** A CSS selector that must match something visible. */
      selectorVisible?: string;
    };
    result: {
      passed: boolean;
      url: string;
      checks: { text?: boolean; url?: boolean; selectorVisible?: boolean };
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
  /** Check what native mode needs on this machine, and give the fix for what is missing. */
  'doctor': {
    args: CommonArgs & {
      /** Also prove reading, clicking, typing, pasting and capture on a local page. */
      selftest?: boolean;
      /** The browser to check: a name, or the path of an executable. */
      browser?: string;
      /** Whether the self-test opens a browser, rather than use the person's. */
      launch?: boolean;
    };
    result: {
      checks: { status: "pass" | "warn" | "fail"; name: string; message: string; fix?: string }[];
      summary: { failures: number; warnings: number };
      daemon: { pid: number; sessions: number; system: string };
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
  /** Answer the open alert, confirm, prompt or leave-page dialog. With none open, set the answer for the next one. */
  handleDialog: { verb: 'handle_dialog'; main: 'accept' };
  /** Show the page as lines of text and controls, with refs to act on. */
  snapshot: { verb: 'snapshot'; main: undefined };
  /** Search the whole page by text, role or selector, and get refs. */
  find: { verb: 'find'; main: 'text' };
  /** Read the text of the page, or of a part of it, with its tables as rows. */
  extract: { verb: 'extract'; main: 'query' };
  /** Click an element, and report what that changed. */
  click: { verb: 'click'; main: 'target' };
  /** Click at a point of the viewport. */
  clickXy: { verb: 'click_xy'; main: 'x' };
  /** Rest the pointer on an element, and report what that revealed. */
  hover: { verb: 'hover'; main: 'target' };
  /** Drag an element onto another, to a point, or by a distance. */
  drag: { verb: 'drag'; main: 'from' };
  /** Scroll the page or the pane around a target, or bring a text or a target into view. */
  scroll: { verb: 'scroll'; main: 'direction' };
  /** Replace the text of a field, or of the focused one, and read it back. */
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
  /** Choose an option of a list or a combobox, by its value or label. */
  select: { verb: 'select'; main: 'target' };
  /** Tick or clear a checkbox or a switch, or choose a radio button. */
  check: { verb: 'check'; main: 'target' };
  /** Give files to a file input, to the button that opens one, or to a drop zone. */
  uploadFile: { verb: 'upload_file'; main: 'target' };
  /** Wait until all the stated conditions hold. */
  waitFor: { verb: 'wait_for'; main: 'text' };
  /** Check the page as it is now, and fail unless all the stated conditions hold. */
  assert: { verb: 'assert'; main: 'text' };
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
  /** Run many verbs in one call, stopping at the first failure. */
  batch: { verb: 'batch'; main: 'steps' };
  /** Check what native mode needs on this machine, and give the fix for what is missing. */
  doctor: { verb: 'doctor'; main: undefined };
}
