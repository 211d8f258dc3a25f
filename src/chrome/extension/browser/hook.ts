// The only code that runs in a page's own world: errors, dialogs and fetches cannot be seen from an isolated one.
// It passes every call through unchanged, defines no global, and has no way to the extension but one event.
import type { DialogInfo } from '../../../engine/ports.js';
import { type HookReport, REPORT_EVENT } from './reports.js';

const PROBE_EVENT = 'tsaagan:hooked';

// Taken now, since the page may replace them.
const dispatch = window.dispatchEvent.bind(window);
const { stringify } = JSON;
const { apply } = Reflect;
const Custom = CustomEvent;

function report(message: HookReport): void {
  dispatch(new Custom(REPORT_EVENT, { detail: stringify(message) }));
}

function textOf(value: unknown): string {
  try {
    return Object.prototype.toString.call(value) === '[object Object]' ? stringify(value) : String(value);
  } catch {
    return '[object]';
  }
}

function observe<Name extends string>(
  owner: Record<Name, CallableFunction>,
  name: Name,
  before: (args: unknown[]) => void,
  after?: (result: unknown) => void,
): void {
  owner[name] = new Proxy(owner[name], {
    apply: (original, self, args) => {
      before(args);
      const result: unknown = apply(original, self, args);
      after?.(result);
      return result;
    },
  });
}

function reportAnswer(result: unknown): void {
  const text = typeof result === 'string' ? result : undefined;
  report({ kind: 'dialogClosed', answer: { accept: result !== false && result !== null, text } });
}

function install(): void {
  addEventListener(PROBE_EVENT, (event) => event.preventDefault());
  for (const type of ['alert', 'confirm', 'prompt'] satisfies DialogInfo['type'][]) {
    observe(
      window,
      type,
      ([message = '']) => report({ kind: 'dialog', dialog: { type, message: String(message) } }),
      reportAnswer,
    );
  }
  observe(console, 'error', (args) => report({ kind: 'console', type: 'error', text: args.map(textOf).join(' ') }));
  observe(console, 'warn', (args) => report({ kind: 'console', type: 'warning', text: args.map(textOf).join(' ') }));
  observe(window, 'fetch', ([input]) =>
    report({ kind: 'fetching', url: input instanceof Request ? input.url : textOf(input) }),
  );
  observe(XMLHttpRequest.prototype, 'open', ([, url]) => report({ kind: 'fetching', url: textOf(url) }));
  addEventListener('error', ({ error, message }) => {
    if (message !== undefined) report({ kind: 'console', type: 'pageerror', text: textOf(error ?? message) });
  });
  addEventListener('unhandledrejection', ({ reason }) =>
    report({ kind: 'console', type: 'pageerror', text: textOf(reason) }),
  );
}

const hookedAlready = !dispatch(new Event(PROBE_EVENT, { cancelable: true }));
if (!hookedAlready) install();
