import type { Deadline } from '../base/deadline.js';
import { type ImageRect, union } from '../base/geometry.js';
import { Matcher } from './match.js';
import type { TextLine, Word } from './reader.js';

export interface TextMatch {
  line: TextLine;
  /** Around the matching words alone. */
  box: ImageRect;
  /** As they were read. */
  text: string;
  whole: boolean;
  /** Two readings agree on it. */
  certain: boolean;
}

/** A word read with less confidence than this may well be another. */
const SURE = 85;
const MOST_SECOND_LOOKS = 24;

export const textOf = (words: Word[]): string => words.map(({ text }) => text).join(' ');
const textsOf = (words: Word[]): string[] => words.map(({ text }) => text);
const confidenceOf = ({ words }: TextLine): number => Math.min(100, ...words.map(({ confidence }) => confidence));

/** Every place that says `wanted`. One reading is never trusted: each hit, and each near miss, is read again. */
export async function search(lines: TextLine[], wanted: string, deadline: Deadline): Promise<TextMatch[]> {
  const matcher = new Matcher(wanted);
  const vote = async (some: TextLine[]): Promise<TextMatch[]> =>
    (await Promise.all(some.map((line) => voteOn(line, matcher, deadline)))).flat();
  const hits = lines.filter(({ words }) => matcher.spans(textsOf(words)).length > 0);
  const misses = lines
    .filter((line) => !hits.includes(line) && matcher.resembles(textsOf(line.words)))
    .sort((a, b) => confidenceOf(a) - confidenceOf(b))
    .slice(0, MOST_SECOND_LOOKS);
  const textMatches = await vote([...hits, ...misses.filter((line) => confidenceOf(line) < SURE)]);
  if (textMatches.some(({ whole, certain }) => whole && certain)) return textMatches;
  return [...textMatches, ...(await vote(misses.filter((line) => confidenceOf(line) >= SURE)))];
}

async function voteOn(line: TextLine, matcher: Matcher, deadline: Deadline): Promise<TextMatch[]> {
  const seenIn = (words: Word[]): Omit<TextMatch, 'certain'>[] =>
    matcher.spans(textsOf(words)).map(({ start, end, whole }) => {
      const matched = words.slice(start, end);
      return { line, whole, text: textOf(matched), box: matched.map(({ box }) => box).reduce(union) };
    });
  const readings = [seenIn(line.words), seenIn(await line.reread(1, deadline))];
  const [first = [], second = []] = readings;
  if (first.length !== second.length || first[0]?.whole !== second[0]?.whole)
    readings.push(seenIn(await line.reread(2, deadline)));
  const agreeing = readings.filter((reading) => reading.length > 0);
  const whole = agreeing.filter(([textMatch]) => textMatch?.whole);
  const partial = agreeing.filter(([textMatch]) => !textMatch?.whole);
  const [best = []] = whole.length > partial.length ? whole : partial;
  return best.map((textMatch) => ({ ...textMatch, certain: agreeing.length >= 2 }));
}

/**
 * Those among which a click must choose: whole matches if there are any. A doubtful one stays in as a rival to a
 * certain one, and is never a choice by itself.
 */
export function contenders(textMatches: TextMatch[]): TextMatch[] {
  if (!textMatches.some(({ certain }) => certain)) return [];
  return textMatches.some(({ whole, certain }) => whole && certain)
    ? textMatches.filter(({ whole }) => whole)
    : textMatches;
}

/** Top to bottom, and each row from left to right. */
export function inRows<T extends { box: { x: number; y: number; height: number } }>(items: T[]): T[][] {
  const middle = ({ box }: T): number => box.y + box.height / 2;
  const rows: T[][] = [];
  for (const item of items.toSorted((a, b) => middle(a) - middle(b))) {
    const first = rows.at(-1)?.[0];
    if (first && middle(item) - middle(first) <= Math.min(first.box.height, item.box.height) * 0.6)
      rows.at(-1)?.push(item);
    else rows.push([item]);
  }
  return rows.map((row) => row.sort((a, b) => a.box.x - b.box.x));
}

/** The runs of words in a line that are text, without the icons and textures that were read as letters. */
export function phrasesOf({ words }: TextLine): Word[][] {
  const isText = ({ text, confidence }: Word): boolean =>
    /[\p{L}\p{N}]/u.test(text) && !/^[-—=]\S{1,2}[-—=]$/.test(text) && confidence >= (text.length > 2 ? 40 : 70);
  const phrases: Word[][] = [[]];
  for (const [at, word] of words.entries()) {
    const [before, after] = [words[at - 1], words[at + 1]];
    const joins =
      before && after && isText(before) && isText(after) && /^([\p{L}\p{N}]+|[-–—&/+=:<>])$/u.test(word.text);
    if (isText(word) || joins) phrases.at(-1)?.push(word);
    else phrases.push([]);
  }
  return phrases.filter((phrase) => phrase.length > 0);
}

/** Whether the lines say `wanted`, which may run on from one to the next. */
export async function shows(lines: TextLine[], wanted: string, deadline: Deadline): Promise<boolean> {
  const ordered = inRows(lines).flat();
  const owners = ordered.flatMap((line) => line.words.map(() => line));
  const matcher = new Matcher(wanted);
  for (const { start, end } of matcher.spans(ordered.flatMap(({ words }) => textsOf(words)))) {
    const again = await Promise.all([...new Set(owners.slice(start, end))].map((line) => line.reread(1, deadline)));
    if (matcher.spans(textsOf(again.flat())).length > 0) return true;
  }
  return (await search(lines, wanted, deadline)).some(({ certain }) => certain);
}
