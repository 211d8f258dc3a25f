// The allow-list: a model can reach these verbs with these arguments, and nothing else. A verb or an argument that
// is added to the table stays out until it is named here. Keep out whatever names an executable, an endpoint or a
// file to write, carries or returns a secret, switches a guard off or clears a wall.

export interface Offer {
  verb: string;
  /** Every tool also takes `timeout`. It is listed only where it is the usual thing to set. */
  args: string[];
  /** The tool's name after `tsaagan_`, when it is not the verb's. */
  tool?: string;
  /** Arguments that may take only some of their values. */
  only?: Record<string, string[]>;
  /** It changes something, but cannot lose or send the user's data. */
  harmless?: true;
}

const TARGET = ['ref', 'i', 'selector', 'text', 'role', 'name', 'within', 'column', 'nth'];
const FIELD = ['ref', 'i', 'selector', 'label', 'role', 'name', 'within', 'column', 'nth'];
const DRAG_PLACES = ['from', 'to'].flatMap((side) => [`${side}Within`, `${side}Column`, `${side}Nth`]);
const EXPECT = ['expectText', 'expectGone', 'expectUrl'];

/** Arguments that many tools share. The server's instructions explain them once. */
export const SHARED_ARGUMENTS = [...TARGET, ...DRAG_PLACES, ...EXPECT, 'confirm', 'timeout'];

export const everyday: Offer[] = [
  { verb: 'start', args: ['mode', 'launch', 'headless', 'ephemeral', 'lang'], harmless: true },
  { verb: 'status', args: [] },
  { verb: 'stop', args: [] },
  { verb: 'goto', tool: 'navigate', args: ['url', ...EXPECT], harmless: true },
  { verb: 'back', args: [], harmless: true },
  { verb: 'snapshot', args: ['mode', 'full', 'interactive', 'selector', 'page', 'diff'] },
  { verb: 'find', args: ['text', 'role', 'name', 'selector', 'within', 'column', 'nth', 'limit'] },
  { verb: 'extract', args: ['query', 'format', 'selector', 'page', 'all', 'next', 'links', 'limit'], harmless: true },
  { verb: 'screenshot', args: ['fullPage', 'ref'] },
  { verb: 'click', args: [...TARGET, ...EXPECT, 'button', 'double', 'hold', 'modifiers', 'confirm'] },
  { verb: 'click_xy', args: ['x', 'y', 'expectText', 'confirm'] },
  { verb: 'hover', args: [...TARGET, 'x', 'y'], harmless: true },
  {
    verb: 'drag',
    args: [
      'from',
      'to',
      'fromSelector',
      'toSelector',
      ...DRAG_PLACES,
      'fromX',
      'fromY',
      'toX',
      'toY',
      'dx',
      'dy',
      'hold',
      'expectText',
      'confirm',
    ],
  },
  { verb: 'type', args: [...FIELD, 'text', 'secret', 'account', 'submit', 'clear', ...EXPECT, 'confirm'] },
  { verb: 'fill_form', args: ['fields', 'submit', 'expectText', 'confirm'] },
  { verb: 'select', args: [...FIELD, 'value', 'values', 'phrase', 'occurrence', 'expectText', 'confirm'] },
  { verb: 'check', args: [...TARGET, 'label', 'checked', 'confirm'] },
  { verb: 'press', args: ['keys', 'ref', ...EXPECT, 'confirm'] },
  { verb: 'scroll', args: ['direction', 'pages', 'to_text', 'ref', 'x', 'y'], harmless: true },
  { verb: 'upload_file', args: ['ref', 'selector', 'text', 'within', 'nth', 'path', 'expectText', 'confirm'] },
  { verb: 'handle_dialog', args: ['accept', 'text', 'confirm'] },
  { verb: 'wait_for', args: ['text', 'gone', 'selector', 'within', 'column', 'nth', 'url', 'networkidle', 'timeout'] },
  { verb: 'assert', args: ['text', 'url', 'selectorVisible'] },
  { verb: 'tabs', args: [] },
  { verb: 'switch_tab', args: ['index'], harmless: true },
  { verb: 'new_tab', args: ['url'], harmless: true },
  { verb: 'close_tab', args: ['index'] },
  { verb: 'console_log', args: ['limit'] },
  { verb: 'network', args: ['filter', 'limit'] },
  { verb: 'recall', args: ['domain'] },
  { verb: 'login', args: ['service', 'account', 'expectText', 'confirm'] },
  { verb: 'pace', args: ['set', 'domain'], only: { set: ['slow', 'human'] }, harmless: true },
  { verb: 'handoff', args: ['reason', 'timeout'], harmless: true },
  { verb: 'batch', args: ['steps'] },
  { verb: 'record_start', args: ['name', 'watch'], harmless: true },
  { verb: 'record_stop', args: [], harmless: true },
  { verb: 'records', args: ['query'] },
  { verb: 'replay', args: ['name', 'var', 'from'] },
];

/** Added by `tools=all`. */
export const rarer: Offer[] = [
  { verb: 'forward', args: [], harmless: true },
  { verb: 'reload', args: EXPECT },
  { verb: 'windows', args: [] },
  { verb: 'target_window', args: ['id'], harmless: true },
  { verb: 'paste', args: [...FIELD, 'text', 'submit', ...EXPECT, 'confirm'] },
  { verb: 'type_human', args: [...FIELD, 'text', 'submit', ...EXPECT, 'confirm'] },
  { verb: 'dismiss_overlays', args: [] },
  { verb: 'detect_captcha', args: [] },
  { verb: 'downloads', args: [] },
  { verb: 'pdf', args: [] },
  { verb: 'html', args: ['ref', 'selector'] },
  { verb: 'source', args: ['ref', 'selector'] },
  { verb: 'resize', args: ['width', 'height', 'preset'], harmless: true },
  { verb: 'doctor', args: [] },
];
