import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { matchesUrl } from '../../src/base/url-pattern.ts';
import { safeName } from '../../src/chrome/cdp/downloads.ts';
import { parseEndpoint } from '../../src/chrome/cdp/endpoint.ts';
import { parseCookies } from '../../src/chrome/debugger-tools/cookie-input.ts';
import { maskHeaders, maskTokens } from '../../src/chrome/debugger-tools/mask-tokens.ts';
import { parseProxy } from '../../src/modes/proxy.ts';
import { parseTimezone } from '../../src/modes/timezone.ts';

const holds = (...parts) => fc.assert(fc.property(...parts), { seed: 4, numRuns: 300 });
const badUsage = expect.objectContaining({ code: 'bad_usage' });

describe('URL patterns', () => {
  test.each([
    ['/api/', true],
    ['API/Users', true],
    ['**/api/*', true],
    ['*/users', true],
    ['example.com/*', true],
    ['https://*.example.com/api/users?page=*', true],
    ['*.png', false],
    ['*/api', false],
    ['http://*', false],
    ['a.p.i', false],
  ])('%s', (pattern, matches) => expect(matchesUrl(pattern, 'https://app.example.com/api/users?page=2')).toBe(matches));

  test('agree with the regular expression that they stand for', () => {
    holds(fc.stringMatching(/^[ab*]{0,4}\*[ab*]{0,4}$/), fc.stringMatching(/^[ab]{0,8}$/), (pattern, url) => {
      expect(matchesUrl(pattern, url)).toBe(new RegExp(`${pattern.replaceAll('*', '.*')}$`).test(url));
    });
  });
});

describe('names of downloads', () => {
  test.each([
    ['../x', '_x'],
    ['.bashrc', 'bashrc'],
    ['..', 'download'],
    ['a\\b:c.txt', 'a_b_c.txt'],
    ['photo\u202egpj.exe', 'photo_gpj.exe'],
    ['Résumé 2027.pdf', 'Résumé 2027.pdf'],
  ])('%s', (suggested, name) => expect(safeName(suggested)).toBe(name));

  test('are always one visible name that a file system takes', () => {
    holds(
      fc.oneof(fc.string({ unit: 'binary', size: 'large' }), fc.stringMatching(/^[./\\ é]{0,300}$/)),
      (suggested) => {
        expect(safeName(suggested)).toMatch(/^[^./\\][^/\\]*$/s);
        expect(Buffer.byteLength(safeName(suggested))).toBeLessThan(240);
      },
    );
  });
});

describe('cookies', () => {
  const page = 'https://shop.example.com/cart';
  const plain = { name: 'a', value: '1', domain: 'shop.example.com', path: '/', httpOnly: false, secure: false };

  test.each([
    ['a list', [{ name: 'a', value: '1' }], [plain]],
    ['one, with a number', '{"Name":"a","Value":1}', [plain]],
    ['a saved state, with a BOM', '\ufeff{"cookies":[{"name":"a","value":"1","expires":-1}]}\r\n', [plain]],
    ['a request header', 'Cookie: a=1; b=x=y;', [plain, { ...plain, name: 'b', value: 'x=y' }]],
    [
      'a response header',
      'Set-Cookie: a=1; Path=/cart; HttpOnly; samesite=lax; Expires=Wed, 01 Jan 2031 00:00:00 GMT',
      [{ ...plain, path: '/cart', httpOnly: true, sameSite: 'Lax', expires: 1924992000 }],
    ],
    [
      "an extension's export",
      [
        {
          name: 'a',
          value: '1',
          domain: '.example.com',
          expirationDate: 1924992000000,
          sameSite: 'no_restriction',
          storeId: null,
        },
      ],
      [{ ...plain, domain: '.example.com', expires: 1924992000, sameSite: 'None', secure: true }],
    ],
    [
      'cookies.txt',
      '# Netscape HTTP Cookie File\r\n\r\n#HttpOnly_example.com\tTRUE\t/\tTRUE\t0\ta\t1\r\n',
      [{ ...plain, domain: '.example.com', httpOnly: true, secure: true }],
    ],
    ['a host with a port', [{ name: 'a', value: '1', url: 'localhost:3000' }], [{ ...plain, domain: 'localhost' }]],
  ])('are read from %s', (_, input, cookies) => expect(parseCookies(input, page)).toEqual(cookies));

  test.each([
    '[{"name":"a","value":"hush"',
    '[]',
    '[1]',
    'hush',
    '[{"value":"hush"}]',
    '[{"name":"a","value":"hush;"}]',
    'a=hush; Expires=soon',
    'a=hush; Expires=#DIV/0!',
    'a.test\tTRUE\t/\tTRUE\t0\ta\thush\tmore',
    'a=hush; SameSite=maybe',
  ])('%s is refused, and not quoted', (input) => {
    expect(() => parseCookies(input, page)).toThrow(badUsage);
    expect(() => parseCookies(input, page)).not.toThrow(/hush/);
  });

  test('any input gives cookies or a usage error', () => {
    holds(fc.oneof(fc.string(), fc.json(), fc.jsonValue()), (input) => {
      try {
        for (const { name } of parseCookies(input, page)) expect(name).toMatch(/^[^;=]+$/);
      } catch (error) {
        expect(error).toEqual(badUsage);
      }
    });
  });
});

describe('tokens', () => {
  const places = [
    (token) => `https://a.test/cb?page=2&access_token=${token}#top`,
    (token) => `https://a.test/#code=${token}`,
    (token) => `https://user:${token}@a.test/`,
    (token) => `user%5Bpassword%5D=${token}&next=1`,
    (token) => `{"user": {"apiKey" : "a\\"${token}", "id": 1}}`,
    (token) => `{"refresh_token":"${token}`,
    (token) => JSON.stringify({ state: JSON.stringify({ sessionId: token }) }),
    (token) => `{token: ${token}, id: 1}`,
    (token) => `Content-Disposition: form-data; name="password"\r\n\r\n${token}\r\n--`,
    (token) => `<input value="${token}" type="hidden" name="_csrf">`,
    (token) => `<body data-api-key="${token}">`,
    (token) => `sent Bearer ${token}`,
    (token) => `got eyJhbGciOiJIUzI1NiJ9.${token}.c2ln`,
  ];

  test('are masked wherever they stand', () => {
    holds(fc.stringMatching(/^[A-Za-z0-9]{16,40}$/), fc.constantFrom(...places), (token, place) => {
      expect(maskTokens(place(token))).not.toContain(token);
    });
  });

  test('leave ordinary data alone', () => {
    const ordinary =
      'https://a.test/?keyword=tea&author=Ada {"code":404,"passenger":"Bo","monkey":"yes"} Unexpected token: x';
    expect(maskTokens(ordinary)).toBe(ordinary);
    expect(maskHeaders({ Accept: '*/*', 'X-Api-Key': 'k', Cookie: 'a=1' })).toEqual({
      accept: '*/*',
      'x-api-key': '[redacted]',
      cookie: '[redacted]',
    });
  });
});

test.each([
  ['9333', 'http://127.0.0.1:9333/'],
  [' localhost:9333 ', 'http://localhost:9333/'],
  ['WSS://grid.test/chrome?key=1', 'wss://grid.test/chrome?key=1'],
])('cdp=%s', (text, href) => expect(parseEndpoint(text).href).toBe(href));

test.each([
  ['proxy.test:3128', { server: 'http://proxy.test:3128' }],
  ['SOCKS5H://proxy.test', { server: 'socks5://proxy.test:1080' }],
  [
    'http://ada:p%40s+s%@proxy.test/',
    { server: 'http://proxy.test:80', login: { username: 'ada', password: 'p@s+s%' } },
  ],
])('proxy=%s', (text, proxy) => expect(parseProxy(text)).toMatchObject(proxy));

test.each(['ftp://proxy.test', 'socks5://a:b@proxy.test', 'proxy.test:port', 'http://', 'http://a.test/proxy.pac'])(
  'proxy=%s is refused',
  (text) => expect(() => parseProxy(text)).toThrow(badUsage),
);

test('a time zone is read in any case', () => expect(parseTimezone('america/new york')).toBe('America/New_York'));
