import type { CallState } from '../../engine/call.js';
import { type Chord, isNamedKey } from '../../engine/keys.js';
import type { Found } from '../../page/protocol/core.js';
import { isSecretEntry } from './secret-values.js';

// A code can be entered a key at a time. Such keys are recorded as one entry, whose text is not stored.

export type KeyRun = { keys: string } | { secret: string; field?: Found };

type Press = NonNullable<CallState['pressed']>[number];

function characterOf({ modifiers, key }: Chord): string | undefined {
  if (modifiers.some((modifier) => modifier !== 'Shift')) return undefined;
  if (isNamedKey(key)) return key === 'Space' ? ' ' : undefined;
  return modifiers.length > 0 ? key.toUpperCase() : key;
}

const isEditing = ({ chord }: Press): boolean =>
  characterOf(chord) !== undefined || (chord.modifiers.length === 0 && chord.key === 'Backspace');

const spelt = ({ chord: { modifiers, key } }: Press): string => [...modifiers, key === '+' ? 'Plus' : key].join('+');

/** The presses in order, with each run of characters that is a secret set apart. Nothing if none is. */
export function splitAtSecrets(presses: Press[]): KeyRun[] | undefined {
  const groups: Press[][] = [];
  for (const press of presses) {
    const last = groups.at(-1);
    if (last?.[0] && isEditing(last[0]) === isEditing(press)) last.push(press);
    else groups.push([press]);
  }
  const runs = groups.map((group): KeyRun => {
    const text = group.reduce((held, { chord }) => {
      return chord.key === 'Backspace' ? held.slice(0, -1) : held + (characterOf(chord) ?? '');
    }, '');
    const secretAt = text.trim() ? group.find(({ into }) => isSecretEntry(text, into?.found)) : undefined;
    return secretAt ? { secret: text, field: secretAt.into?.found } : { keys: group.map(spelt).join(' ') };
  });
  return runs.some((run) => 'secret' in run) ? runs : undefined;
}
