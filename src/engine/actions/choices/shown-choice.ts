import { asPattern } from '../../../base/pattern.js';
import type { ListState } from '../../../page/protocol/choices.js';

const plain = (text: string): string => text.replace(/\s+/g, ' ').trim().toLowerCase();

const withoutIcons = (text: string): string =>
  plain(text.replace(/[\p{Extended_Pictographic}\p{Regional_Indicator}]|\ufe0f/gu, ''));

export function isSameLabel(one: string, other: string): boolean {
  return (withoutIcons(one) || one) === (withoutIcons(other) || other);
}

/** Whether the pieces of a list's display name this option. "Pear juice", if that is `offered`, is no sign of "Pear". */
export function showsLabel(shown: string[], label: string, offered: string[]): boolean {
  const wanted = plain(label);
  const longer = offered
    .map((other) => plain(other.replace(/…$/, '')))
    .filter((other) => other !== wanted && other.includes(wanted));
  const asWords = new RegExp(`(?<![\\p{L}\\p{N}])${asPattern(wanted)}(?![\\p{L}\\p{N}])`, 'u');
  return [...shown, shown.join(' ')]
    .map(plain)
    .some(
      (piece) => piece === wanted || asWords.test(longer.reduce((rest, other) => rest.replaceAll(other, ''), piece)),
    );
}

export function labelsShown({ chips, shown }: ListState): string {
  return (chips.length > 0 ? chips.map(({ label }) => label) : shown).join(', ');
}
