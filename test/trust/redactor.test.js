import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Redactor } from '../../src/safety/secrets/redactor.js';

const seeded = { seed: 5, numRuns: 60 };
const knowing = (...secrets) => {
  const redactor = new Redactor();
  for (const secret of secrets) redactor.learn(secret);
  return redactor;
};
const strongSecret = fc
  .string({ unit: fc.constantFrom(...'abXY09 &<>"\'\\/%+#;=é€😀'), minLength: 6, maxLength: 30 })
  .map((middle) => `k7${middle.replace(/ +/g, ' ')}Q`);
const entities = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&#39;' };
const encodings = {
  plain: (text) => text,
  url: encodeURIComponent,
  'url, twice': (text) => encodeURIComponent(encodeURIComponent(text)),
  form: (text) => new URLSearchParams({ a: text }).toString().slice(2),
  json: (text) => JSON.stringify(text).slice(1, -1),
  'json in json': (text) => JSON.stringify(JSON.stringify(text).slice(1, -1)).slice(1, -1),
  'ascii json': (text) => text.replace(/[^a-z]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`),
  html: (text) => text.replace(/[&<>"']/g, (character) => entities[character]),
  'numeric html': (text) => [...text].map((character) => `&#x${character.codePointAt(0).toString(16)};`).join(''),
};

describe('the redactor', () => {
  it.each(Object.keys(encodings))('masks the whole of a secret encoded as %s, and nothing else', (name) => {
    const masksIt = (secret) => {
      expect(knowing(secret).text(`(${encodings[name](secret)})`)).toBe('([secret])');
    };
    fc.assert(fc.property(strongSecret, masksIt), seeded);
  });

  it('masks a secret at any offset in base64', () => {
    const masksIt = (secret, user, alphabet) => {
      const masked = knowing(secret).text(Buffer.from(`${user}:${secret}`).toString(alphabet));
      const [before, after] = masked.split('[secret]');
      expect(before.length).toBeLessThanOrEqual(Math.ceil(((user.length + 1) * 4) / 3));
      expect(after.replace(/=/g, '').length).toBeLessThanOrEqual(1);
    };
    fc.assert(
      fc.property(strongSecret, fc.stringMatching(/^[a-z]{0,5}$/), fc.constantFrom('base64', 'base64url'), masksIt),
      seeded,
    );
  });

  it('masks every prefix of eight characters or more', () => {
    const secret = 'Tr0ub4dor&3-and-more';
    for (let length = 8; length <= secret.length; length++) {
      expect(knowing(secret).text(`got ${secret.slice(0, length)}…`)).toBe('got [secret]…');
    }
  });

  it('masks secrets that overlap, and keys as well as values', () => {
    expect(knowing('abc123-xyz', 'xyz-789-def').value({ 'abc123-xyz': ['abc123-xyz-789-def', 4, null] })).toEqual({
      '[secret]': ['[secret]', 4, null],
    });
  });

  it.each(['admin', 'password', 'e5', '1234', 'Settings', 'administrator', 'dashboard2024!'])(
    'leaves a snapshot whole when the password is %s',
    (secret) => {
      const snapshot =
        '- link "admin" [ref=e5]\n- textbox "password"\n- text "Settings of the administrator dashboard, order 1234"';
      expect(knowing(secret).text(snapshot)).toBe(snapshot);
    },
  );

  it.each([
    ['/in?user=admin&password=admin&next=/admin', '/in?user=admin&password=[secret]&next=/admin'],
    ['{"user":"admin","pass":"admin"}', '{"user":"admin","pass":"[secret]"}'],
    ['http://admin:admin@host/admin', 'http://admin:[secret]@host/admin'],
  ])('masks a common password where it stands as one: %s', (text, masked) => {
    expect(knowing('admin').text(text)).toBe(masked);
  });

  it.each([
    ['Manchester1987!', 'Manchester United, Manchester… and Manchester1999'],
    ['Manchester', 'Flights to Manchester'],
    ['Düsseldorf#77x', 'Messe Düsseldorf'],
    ['JavaScript4ever!', 'Learn JavaScript today'],
    ['correct horse battery staple', 'Pick the correct horse.'],
    ['john.smith@Work1', 'Mail john.smith@example.com'],
    ['2024-01-15-Ada!', 'Due 2024-01-15, at noon'],
  ])('leaves the words that a page shares with %s', (secret, text) => {
    expect(knowing(secret).text(text)).toBe(text);
  });

  it.each([
    ['Manchester1987!', 'Manchester1987'],
    ['xkqzvbnm', 'xkqzvbnm'],
    ['correcthorse', 'correcthorse'],
    ['correct horse battery staple', 'correct horse battery stap'],
    ['Manchester1987!', Buffer.from('Manchester1987!').toString('hex')],
  ])('masks %s where a page shows %s', (secret, shown) => {
    expect(knowing(secret).text(`It is (${shown})`)).toBe('It is ([secret])');
  });

  it('masks a seed in any case and grouping, and across the lines of a snapshot', () => {
    const redactor = new Redactor();
    redactor.learnSeed('JBSWY3DPEHPK3PXP');
    for (const gap of ['', ' ', '-', '\u00a0', '\n', ' | ', '%20', '</b> <b>'])
      expect(redactor.text(`(${['jbsw', 'y3dp', 'EHPK', '3PXP'].join(gap)})`)).toBe('([secret])');
    const lines = ['JBSW', 'Y3DP', 'EHPK', '3PXP', 'Done'].map((text) => `+ text "${text}"`);
    expect(redactor.value(lines)).toEqual(['+ text "[secret]"', '+ text "Done"']);
  });

  it('finds a secret that OCR misread, and not the words that resemble it', () => {
    expect([...knowing('Manchester1987!').findInReading(['Saved', 'Manchesterl', '9B7!', 'today'])]).toEqual([1, 2]);
    expect([...knowing('Manchester1!').findInReading(['Manchester', 'is', 'near'])]).toEqual([]);
  });

  it('learns any text at all without failing', () => {
    const hidesIt = (secret) => {
      expect(knowing(secret).text(`password=${secret.trim()}`)).toContain('[secret]');
    };
    fc.assert(
      fc.property(
        fc.string({ unit: 'grapheme', minLength: 1 }).filter((text) => text.trim()),
        hidesIt,
      ),
      seeded,
    );
  });
});
