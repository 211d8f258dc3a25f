import type { RunStep } from '../../base/run-report.js';

/** What a read gave stands whole for this many turns. After that the navigator has only its notes of it. */
const READ_TURNS = 2;
const LONGEST_READ = 24_000;
/** The page follows in the prompt, so an action's changes are needed only for the news that they open with. */
const LONGEST_RECENT = 1500;
const LONGEST_EARLIER = 400;
const MOST_ENTRIES = 80;

interface Entry {
  text: string;
  turn: number;
  isRead: boolean;
  /** It led to another page, whose lines it lists. */
  arrived: boolean;
}

function cut(text: string, length: number): string {
  if (text.length <= length) return text;
  const lineEnd = text.lastIndexOf('\n', length);
  return `${text.slice(0, lineEnd > 0 ? lineEnd : length)}\n…`;
}

/** What has happened in a run, as a prompt tells it: the latest at length, and the rest in brief. */
export class History {
  turn = 0;
  private readonly entries: Entry[] = [];

  add(text: string, isRead = false, arrived = false): void {
    this.entries.push({ text, turn: this.turn, isRead, arrived });
  }

  get lastLine(): string {
    return this.entries.at(-1)?.text.split('\n')[0] ?? '';
  }

  lines(): string[] {
    const omitted = this.entries.length - MOST_ENTRIES;
    const told = this.entries.slice(-MOST_ENTRIES).map(({ text, turn, isRead, arrived }, index, all) => {
      // The page itself follows in the prompt.
      if (arrived && index === all.length - 1)
        return cut(text.replace(/\n[+=] (?!alert|status).*/g, ''), LONGEST_RECENT);
      const age = this.turn - turn;
      if (isRead && age <= READ_TURNS) return cut(text, LONGEST_READ);
      return cut(text, age <= 1 ? LONGEST_RECENT : LONGEST_EARLIER);
    });
    return omitted > 0 ? [`(${omitted} earlier results are left out.)`, ...told] : told;
  }
}

const ONLY_MOVES_ABOUT = /^(goto|back|forward|reload|hover|scroll|resize|\w+_tab|target_window)$/;

/** The input that went out and may have changed something, a line a step. */
export function changesMade(trajectory: RunStep[]): string[] {
  return trajectory.flatMap(({ action, args, ok, target, verify }, index) => {
    if (!verify?.actionTaken || verify.effect === 'none' || ONLY_MOVES_ABOUT.test(action)) return [];
    const { ref, ...rest } = args;
    const given = target ? rest : args;
    const words = [action, target, Object.keys(given).length > 0 && JSON.stringify(given), !ok && '(failed)'];
    return `${index + 1}. ${words.filter(Boolean).join(' ')}`.slice(0, LONGEST_EARLIER);
  });
}
