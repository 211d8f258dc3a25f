import type { Protocol } from 'devtools-protocol';
import type { ConsoleEntry } from '../../engine/capabilities.js';
import type { Link } from './link.js';
import { thrownText } from './page-script.js';

const KEPT_ENTRIES = 500;
const LONGEST_TEXT = 2000;

const levels: Record<string, ConsoleEntry['type']> = {
  error: 'error',
  assert: 'error',
  warning: 'warning',
  info: 'info',
  debug: 'debug',
};

function show({ value, description, preview, type, subtype }: Protocol.Runtime.RemoteObject): string {
  if (value !== undefined) return String(value);
  if (!preview || (subtype && subtype !== 'array')) return description ?? type;
  const parts = preview.properties.map((it) => (subtype ? it.value : `${it.name}: ${it.value}`));
  const inside = [...parts, ...(preview.overflow ? ['…'] : [])].join(', ');
  return subtype ? `[${inside}]` : `{${inside}}`;
}

function format(args: Protocol.Runtime.RemoteObject[]): string {
  const [first = '', ...rest] = args.map(show);
  const filled = first.replace(/%[sdifoOc]/g, (specifier) => {
    const argument = rest.shift();
    return argument !== undefined && specifier === '%c' ? '' : (argument ?? specifier);
  });
  return [filled, ...rest].join(' ');
}

/** Keeps the latest of what a tab logged and threw. Chrome replays what came before the debugger did. */
export function followConsole(link: Link, onEntry: (entry: ConsoleEntry) => void): ConsoleEntry[] {
  const entries: ConsoleEntry[] = [];
  const add = (type: ConsoleEntry['type'], text: string, timestamp: number): void => {
    // A slice would keep the whole of its string alive.
    const entry = { type, text: structuredClone(text.slice(0, LONGEST_TEXT)), ts: Math.round(timestamp) };
    if (entries.push(entry) > KEPT_ENTRIES) entries.shift();
    onEntry(entry);
  };
  link.on('Runtime.consoleAPICalled', ({ type, args, timestamp }) =>
    add(levels[type] ?? 'log', format(args), timestamp),
  );
  link.on('Runtime.exceptionThrown', ({ exceptionDetails, timestamp }) =>
    add('pageerror', thrownText(exceptionDetails), timestamp),
  );
  return entries;
}
