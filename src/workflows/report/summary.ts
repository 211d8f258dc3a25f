import type { Verify } from '../../engine/verify/verify.js';
import type { TrailEntry } from './trail.js';

// What a reader wants first, in sentences. All of it may quote a page.

export interface Summary {
  waiting: string[];
  failed: string[];
  done: string[];
}

const LONGEST_VALUE = 120;

const quoted = (text: unknown): string => {
  const whole = String(text);
  return JSON.stringify(whole.length > LONGEST_VALUE ? `${whole.slice(0, LONGEST_VALUE)}…` : whole);
};

const proofOf = ({ result }: TrailEntry): Partial<Verify> => result.verify ?? {};

export const isHeld = ({ result }: TrailEntry): boolean =>
  result.code === 'needs_human' || result.code === 'needs_confirmation' || result.code === 'stopped_by_user';

/** What it was aimed at, with no ref, which means nothing to a reader. */
export function subjectOf({ args, result }: TrailEntry): string {
  const { role, name } = (result.target ?? {}) as { role?: string; name?: string };
  const asked = args.name ?? args.label ?? args.selector ?? args.url;
  const subject = role ? `the ${role}${name ? ` ${quoted(name)}` : ''}` : asked === undefined ? '' : quoted(asked);
  return subject + (args.within ? ` in ${quoted(args.within)}` : '');
}

function deedOf(entry: TrailEntry): string | undefined {
  const { action, args, result } = entry;
  const { value, urlAfter, effect } = proofOf(entry);
  const subject = subjectOf(entry);
  if (/^(goto|new_tab|back|forward|reload)$/.test(action)) return `Opened ${urlAfter}`;
  if (/^(hover|scroll)$/.test(action)) return undefined;
  if (action === 'login') return 'Signed in';
  if (action === 'handoff') return 'Handed the browser to the person, who gave it back';
  if (action === 'fill_form') return `Filled in a form${args.submit ? ' and sent it' : ''}`;
  if (action === 'upload_file') return `Uploaded ${[args.path].flat().join(', ')}`;
  if (action === 'handle_dialog') return `${args.accept ? 'Accepted' : 'Dismissed'} a dialog`;
  if (typeof result.path === 'string')
    return `Saved ${typeof result.rows === 'number' ? `${result.rows} rows in ` : ''}${result.path}`;
  if (effect === undefined) return undefined;
  if (value !== undefined) return `Set ${subject} to ${quoted(value)}${args.submit ? ' and sent it' : ''}`;
  const verb = { click: 'Clicked', click_xy: 'Clicked', check: 'Set', drag: 'Dragged', press: 'Pressed keys on' }[
    action
  ];
  const doubt = {
    changed: '',
    none: ', which changed nothing',
    unknown: ', with no sign of an effect',
    error: ', which met an error',
  };
  return `${verb ?? `Ran ${action} on`} ${subject || 'the page'}${doubt[effect]}`;
}

/** The files that it brought, and what the site said to it. */
function newsOf(entry: TrailEntry): string[] {
  const { downloads, changes = [] } = proofOf(entry);
  const messages = changes.flatMap((line) => /^[+~] (?:alert|status) ("(?:[^"\\]|\\.)*")/.exec(line)?.[1] ?? []);
  return [
    ...(downloads ?? []).map(({ name, path, state }) => `Download (${state}): ${path ?? name}`),
    ...messages.slice(0, 1).map((message) => `The site said ${message}`),
  ];
}

/** A later action got past it: the same one for a confirmation, any for a wall. */
function isOvertaken(entry: TrailEntry, later: TrailEntry[]): boolean {
  const isSame = (other: TrailEntry): boolean =>
    other.action === entry.action && subjectOf(entry) !== '' && subjectOf(other) === subjectOf(entry);
  const movesOn = (other: TrailEntry): boolean => other.action === 'handoff' || proofOf(other).actionTaken === true;
  const waitsForPerson = isHeld(entry) && entry.result.code !== 'needs_confirmation';
  return later.some((other) => other.ok && (waitsForPerson ? movesOn(other) : isSame(other)));
}

/** Each line begins with the number of its action. */
export function summarise(actions: TrailEntry[]): Summary {
  const summary: Summary = { waiting: [], failed: [], done: [] };
  for (const [index, entry] of actions.entries()) {
    const say = (list: string[], sentences: unknown[]): void =>
      void list.push(`${index + 1}. ${sentences.map((each) => String(each).replace(/\.?$/, '.')).join(' ')}`);
    const deed = entry.ok && deedOf(entry);
    if (deed) say(summary.done, [deed, ...newsOf(entry)]);
    if (entry.ok) continue;
    const overtaken = isOvertaken(entry, actions.slice(index + 1));
    const attempt = `${[entry.action, subjectOf(entry)].join(' ').trim()}: ${entry.result.error}`;
    const sent = proofOf(entry).actionTaken ? ['Its input was sent'] : [];
    if (!isHeld(entry)) say(summary.failed, [attempt, ...(overtaken ? ['It worked at a later try'] : sent)]);
    else if (!overtaken) say(summary.waiting, [entry.result.error]);
  }
  return summary;
}
