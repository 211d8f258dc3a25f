import { asPattern } from '../../base/pattern.js';

const namedEntities: Record<string, string> = { '&': 'amp', '<': 'lt', '>': 'gt', '"': 'quot', "'": 'apos' };

const hex = (value: number, digits: number): string =>
  value
    .toString(16)
    .padStart(digits, '0')
    .replace(/[a-f]/g, (digit) => `[${digit}${digit.toUpperCase()}]`);

/** Patterns for one character: as it is, and escaped (more than once, too) for a URL, for JSON and for HTML. */
export function spellingsOf(character: string): string[] {
  const codePoint = character.codePointAt(0) ?? 0;
  const literal = asPattern(character);
  const entity = namedEntities[character] ?? (codePoint > 127 ? '[A-Za-z]{2,8}' : undefined);
  return [
    literal,
    ...['%', '%25'].map((percent) => [...Buffer.from(character)].map((byte) => percent + hex(byte, 2)).join('')),
    character
      .split('')
      .map((unit) => `\\\\{1,2}u${hex(unit.charCodeAt(0), 4)}`)
      .join(''),
    `&#(?:0*${codePoint}|[xX]0*${hex(codePoint, 1)});`,
    ...(entity ? [`&${entity};`] : []),
    ...(/["'/\\]/.test(character) ? [`\\\\${literal}`, `\\\\{3}${literal}`] : []),
    // Rendered text collapses spaces, and a form sends them as plus signs.
    ...(character === ' ' ? ['\\s*', '\\+', '%2[bB]'] : []),
  ];
}

/** The characters that the secret alone decides in base64 text, at each of the three offsets where it may start. */
export function base64Cores(secret: string): string[] {
  const bytes = Buffer.from(secret);
  const cores = [0, 1, 2].flatMap((offset) => {
    const shifted = Buffer.concat([Buffer.alloc(offset), bytes]);
    const [start, end] = [Math.ceil((offset * 4) / 3), Math.floor((shifted.length * 4) / 3)];
    return [shifted.toString('base64').slice(start, end), shifted.toString('base64url').slice(start, end)];
  });
  return [...new Set(cores)];
}
