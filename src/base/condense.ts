// Says the lines of a reply in fewer characters than a snapshot would.
import type { Weighed } from './salience.js';

const MOST_JOINED = 25;
const LONGEST_JOINED = 100;
const PLAIN_STATES = /^(current|selected|offscreen|disabled)$/;
const isOptionList = (state: string): boolean => state.startsWith('options: ');

/** Leaves out punctuation between links, a text that repeats the control beside it, and the edges of a window. */
export function withoutFiller<T extends Weighed>(lines: T[]): T[] {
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
export function withoutRepeatedOptions<T extends Weighed>(lines: T[]): T[] {
  const told = new Set<string>();
  return lines.map((line) => {
    const options = line.states?.find(isOptionList);
    if (!options || options.length < 60) return line;
    if (!told.has(options) && told.add(options)) return line;
    return { ...line, states: line.states?.map((state) => (state === options ? 'options as above' : state)) };
  });
}

/**
 * A run of plain controls of one role becomes one line of names, which is all that it takes to click one.
 * `least` gives the roles, each with the shortest such run.
 */
export function joinRuns<T extends Weighed>(
  lines: T[],
  least: Record<string, number>,
  joined: (run: [T, ...T[]], line: Weighed) => T,
): T[] {
  const isPlain = ({ role, name, value, states = [], region }: T): boolean =>
    role in least &&
    name !== '' &&
    name.length <= LONGEST_JOINED &&
    !value &&
    region !== 'layer' &&
    region !== 'message' &&
    states.every((state) => PLAIN_STATES.test(state));
  const runs: [T, ...T[]][] = [];
  for (const line of lines) {
    const run = runs.at(-1);
    const continues =
      run && isPlain(run[0]) && isPlain(line) && run[0].role === line.role && run[0].region === line.region;
    if (continues && run.length < MOST_JOINED && !run.some(({ name }) => name === line.name)) run.push(line);
    else runs.push([line]);
  }
  return runs.flatMap((run) => {
    const [{ role, region }] = run;
    if (run.length < (least[role] ?? 2)) return run;
    const names = run.map(({ name, states = [] }) => [name, ...states.map((state) => `[${state}]`)].join(' '));
    return joined(run, {
      role: role === 'link' && region === 'frame' ? 'navigation' : `${role}s`,
      name: '',
      value: names.join(' | '),
      region,
    });
  });
}
