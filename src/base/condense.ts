// Says the lines of a reply in fewer characters than a snapshot would.
import type { Weighed } from './salience.js';

const MOST_JOINED = 25;
const LONGEST_JOINED = 100;
/** From this many lines on, a reply is a page to read rather than a few things to act on. */
const LONG_REPLY = 25;
const PLAIN_STATES = /^(current|selected|offscreen|disabled)$/;
const isOptionList = (state: string): boolean => state.startsWith('options: ');

/** Leaves out punctuation between links, a text that repeats the control beside it, and the edges of a window. */
function withoutFiller<T extends Weighed>(lines: T[]): T[] {
  const isEdge = (line?: T): boolean => line?.states?.some((state) => /^resize=[nsew]+$/.test(state)) ?? false;
  const hasEdges = lines.filter(isEdge).length >= 4 && lines.some(({ role }) => role === 'dialog');
  return lines.filter(({ role, name, region }, index) => {
    if (hasEdges && isEdge(lines[index])) return false;
    if (region === 'message' || (role !== 'text' && role !== 'img')) return true;
    const repeats = [lines[index - 1], lines[index + 1]].some((other) => other?.control && other.name === name);
    return Boolean(lines[index]?.control) || !(repeats || /^[[\]().:;«»‹›\s]+$/.test(name));
  });
}

/** Many fields of one form may offer the same long choice. */
function withoutRepeatedOptions<T extends Weighed>(lines: T[]): T[] {
  const told = new Set<string>();
  return lines.map((line) => {
    const options = line.states?.find(isOptionList);
    if (!options || options.length < 40) return line;
    if (!told.has(options) && told.add(options)) return line;
    return { ...line, states: line.states?.map((state) => (state === options ? 'options as above' : state)) };
  });
}

/** Leaves out empty rows, and links that have nothing to be known by, such as those around avatars. */
function withoutBlanks<T extends Weighed>(lines: T[]): T[] {
  return lines.filter(
    ({ role, name, value, states = [] }) =>
      name || value || !(role === 'row' ? states.length === 0 : role === 'link' && states[0]?.startsWith('.')),
  );
}

function isPlain({ name, value, states = [], region }: Weighed): boolean {
  return (
    name !== '' &&
    name.length <= LONGEST_JOINED &&
    !value &&
    region !== 'layer' &&
    region !== 'message' &&
    states.every((state) => PLAIN_STATES.test(state))
  );
}

type Run<T> = [T, ...T[]];

/** `kindOf` says which lines may share a run. One that has no kind stands alone. */
function runsOf<T extends Weighed>(lines: T[], kindOf: (line: T) => string | false): Run<T>[] {
  const runs: Run<T>[] = [];
  for (const line of lines) {
    const run = runs.at(-1);
    const kind = isPlain(line) && kindOf(line);
    const continues = run && kind && isPlain(run[0]) && kindOf(run[0]) === kind && run[0].region === line.region;
    if (continues && run.length < MOST_JOINED && !run.some(({ name }) => name === line.name)) run.push(line);
    else runs.push([line]);
  }
  return runs;
}

function lineOf(run: Run<Weighed>): Weighed {
  const [{ region }] = run;
  const role = run.every((line) => line.role === run[0].role) ? run[0].role : 'text';
  const names = run.map((line) =>
    [
      line.name,
      ...[...(line.role === role ? [] : [line.role]), ...(line.states ?? [])].map((mark) => `[${mark}]`),
    ].join(' '),
  );
  return {
    role: role === 'link' && region === 'frame' ? 'navigation' : `${role}s`,
    name: '',
    value: names.join(' | '),
    region,
  };
}

/**
 * A run of plain lines of one role becomes one line of names, which is all that it takes to click one. `least` gives
 * the roles, each with the shortest such run. A long reply also joins texts with the links among them, and shorter
 * runs of buttons that their names alone will find.
 */
export function condense<T extends Weighed>(
  all: T[],
  least: Record<string, number>,
  joined: (run: Run<T>, line: Weighed) => T,
): T[] {
  const isLong = all.length >= LONG_REPLY;
  const told = withoutRepeatedOptions(withoutFiller(isLong ? withoutBlanks(all) : all));
  const join = (runs: Run<T>[], shortest: (role: string) => number): T[] =>
    runs.flatMap((run) => (run.length < shortest(run[0].role) ? run : joined(run, lineOf(run))));
  const shortest = isLong ? { ...least, link: 3 } : least;
  const lines = join(
    runsOf(told, ({ role }) => role in shortest && role),
    (role) => shortest[role] ?? 2,
  );
  if (!isLong) return lines;
  const isUnique = (line: T): boolean => !all.some((other) => other !== line && other.name === line.name);
  const kindOf = (line: T): string | false =>
    line.role === 'button'
      ? 'button' in least && isUnique(line) && 'buttons'
      : /^(text|link)$/.test(line.role) && 'words';
  return join(runsOf(lines, kindOf), (role) => (role === 'button' ? 3 : 2));
}
