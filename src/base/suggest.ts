import { distance } from 'fastest-levenshtein';

const comparable = (word: string): string => word.toLowerCase().replace(/[-_\s]/g, '');

/** The known word that `word` is, apart from letter case and separators. */
export function sameWord<Word extends string>(word: string, known: readonly Word[]): Word | undefined {
  if (known.includes(word as Word)) return word as Word;
  const typed = comparable(word);
  return known.find((candidate) => comparable(candidate) === typed);
}

/** "Did you mean `x`? " for the closest known word, or '' when none is close. */
export function didYouMean(word: string, known: readonly string[]): string {
  const typed = comparable(word.slice(0, 100));
  const [closest] = known
    .map((candidate) => ({ candidate, edits: distance(typed, comparable(candidate)) }))
    .filter(
      ({ candidate, edits }) =>
        edits <= Math.max(2, typed.length / 3) || (typed.length > 2 && comparable(candidate).includes(typed)),
    )
    .sort((a, b) => a.edits - b.edits);
  return closest ? `Did you mean \`${closest.candidate}\`? ` : '';
}
