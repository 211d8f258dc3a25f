import fc from 'fast-check';
import iconv from 'iconv-lite';
import { describe, expect, it } from 'vitest';
import { readPasswordExport } from '../../src/safety/secrets/password-export.js';

const SEED = 'JBSWY3DPEHPK3PXP';
const read = (text) => readPasswordExport(Buffer.from(text));
const bank = { service: 'bank.example', account: 'ada', origins: ['https://www.bank.example'] };
const password = { ...bank, kind: 'password', secret: 'pä€,;"ss' };
const CELL = '"pä€,;""ss"';
const chrome = `name,url,username,password,note\nBank,https://www.bank.example/in,ada,${CELL},"two\nlines"\n`;

describe('a password export', () => {
  it.each([
    [
      'Apple Passwords',
      `Title,URL,Username,Password,Notes,OTPAuth\nBank,https://www.bank.example/,ada,${CELL},,${SEED}`,
    ],
    [
      '1Password',
      `Title,Url,Username,Password,OTPAuth,Favorite,Archived,Tags,Notes\nBank,www.bank.example,ada,${CELL},${SEED},false,false,,`,
    ],
    [
      'Bitwarden',
      `folder,favorite,type,name,notes,fields,reprompt,login_uri,login_username,login_password,login_totp\n,,login,Bank,,,0,"https://www.bank.example,androidapp://bank",ada,${CELL},${SEED}`,
    ],
  ])('from %s gives the password and the seed', (_, text) => {
    expect(read(text)).toEqual({ secrets: [password, { ...bank, kind: 'totp', secret: SEED }], skipped: [] });
  });

  it.each([
    ['as Chrome wrote it', chrome],
    ['with a BOM and CRLF', `\uFEFF${chrome.replaceAll('\n', '\r\n')}`],
    [
      'with semicolons, a title and empty rows',
      `sep=;\nPasswords;;\n;;\n"URL";"User name";"Password";\n;;\nhttps://www.bank.example;ada;${CELL};\n;;\n`,
    ],
    ['as UTF-16 with tabs', iconv.encode(`url\tusername\tpassword\r\nwww.bank.example\tada\t${CELL}\r\n`, 'utf16')],
    ['with padded cells', `url, username, password\nwww.bank.example, ada, ${CELL}`],
    ['twice over', chrome + chrome],
  ])('reads the same %s', (_, content) => {
    expect(read(content)).toEqual({ secrets: [password], skipped: [] });
  });

  it('keeps any password exactly', () => {
    const keepsIt = (secret, delimiter) => {
      const rows = [
        ['url', 'username', 'password'],
        ['a.example', 'ada', `"${secret.replaceAll('"', '""')}"`],
      ];
      expect(read(rows.map((row) => row.join(delimiter)).join('\r\n')).secrets[0].secret).toBe(secret);
    };
    const passwords = fc.string({ unit: 'grapheme', minLength: 1 }).filter((text) => text.trim());
    fc.assert(fc.property(passwords, fc.constantFrom(',', ';', '\t'), keepsIt), { seed: 5, numRuns: 200 });
  });

  it.each(['windows-1252', 'macintosh', 'windows-1250'])(
    'in %s keeps the rows that read the same in all',
    (encoding) => {
      const rows = ['Bär,a.example,ada,plain-1', 'B,b.example,ada,pässwort', 'C,c.example,jürgen,plain-2'];
      const { secrets, skipped } = read(iconv.encode(`name,url,username,password\n${rows.join('\n')}`, encoding));
      expect(secrets).toMatchObject([{ service: 'a.example', secret: 'plain-1' }]);
      expect(skipped).toEqual([3, 4].map((line) => ({ line, reason: expect.stringContaining('not Unicode') })));
    },
  );

  it.each(['password', 'Password', 'March-12', '12-Marx', '12-03'])('keeps the password %s', (secret) => {
    expect(read(`url,username,password\na.example,username,${secret}`).secrets).toMatchObject([{ secret }]);
  });

  it.each(['4.91512E+12,pw', '1E+15,pw', '#NAME?,pw', 'ada,12-Mar', 'ada,Mar-87', 'ada,12. Mrz', 'ada,3/12/2027'])(
    'skips %s, which a spreadsheet has rewritten',
    (cells) => {
      expect(read(`url,username,password\na.example,${cells}`)).toEqual({
        secrets: [],
        skipped: [{ line: 2, reason: expect.stringContaining('spreadsheet') }],
      });
    },
  );

  it('skips a bad row whole, and says why', () => {
    const rows = [
      'a.example,u,pw,not!base32',
      'android://x@app/,u,pw,',
      'b.example,u,,',
      'c.example,u,1.23457E+11,',
      'd.example,u,one,',
      'd.example,u,two,',
      'e.example,u,p,,w',
      'f.example,u,pw,',
    ];
    const { secrets, skipped } = read(`url,username,password,totp\n${rows.join('\n')}`);
    expect(secrets.map(({ service }) => service)).toEqual(['f.example']);
    const causes = [
      'TOTP seed',
      'no web address',
      'no password',
      'spreadsheet',
      'Lines 6 and 7',
      'Lines 6 and 7',
      'more cells',
    ];
    expect(skipped).toEqual(causes.map((cause, row) => ({ line: row + 2, reason: expect.stringContaining(cause) })));
  });

  it.each([
    ['name,url,username\nBank,a.example,ada', 'The file has no column for: password.'],
    ['', 'The file has no column for: url, username, password.'],
    [
      'url,username,password\na.example,ada,"hunter2-open',
      'The file is not valid CSV from line 2 on (CSV_QUOTE_NOT_CLOSED).',
    ],
  ])('refuses %j without quoting it', (text, message) => {
    expect(() => read(text)).toThrow(expect.objectContaining({ message, code: 'bad_usage' }));
  });
});
