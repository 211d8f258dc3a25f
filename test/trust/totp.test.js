import { Secret } from 'otpauth';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { Deadline } from '../../src/base/deadline.js';
import { freshCode, parseSeed } from '../../src/safety/secrets/totp.js';

const seedOf = (bytes) => Secret.fromLatin1('1234567890'.repeat(7).slice(0, bytes)).base32;
// RFC 6238, appendix B.
const vectors = [
  [59, '94287082', '46119246', '90693936'],
  [1111111109, '07081804', '68084774', '25091201'],
  [1111111111, '14050471', '67062674', '99943326'],
  [1234567890, '89005924', '91819424', '93441116'],
  [2000000000, '69279037', '90698825', '38618901'],
  [20000000000, '65353130', '77737706', '47863826'],
];

afterEach(() => vi.useRealTimers());

describe('TOTP', () => {
  it.each(vectors)('matches RFC 6238 at %i s', (seconds, ...codes) => {
    const made = Object.entries({ SHA1: 20, SHA256: 32, SHA512: 64 }).map(([algorithm, bytes]) =>
      parseSeed(`otpauth://totp/a:b?secret=${seedOf(bytes)}&digits=8&algorithm=${algorithm}`).generate({
        timestamp: seconds * 1000,
      }),
    );
    expect(made).toEqual(codes);
  });

  it.each([
    ' gezd gnbv gy3t qojq gezd gnbv gy3t qojq\r\n',
    'GEZDGNBV-GY3TQOJQ-GEZDGNBV-GY3TQOJQ====',
    `otpauth://TOTP/My Bank?issuer=My+Bank&secret=${seedOf(20).toLowerCase()}`,
  ])('reads the seed %j', (text) => {
    expect(parseSeed(text).generate({ timestamp: 59_000 })).toBe('287082');
  });

  it.each([
    ['GEZDGNBVGY3TQOJ1', 'not base32: see character 16'],
    ['GEZD', 'has 4 characters'],
    ['123456', 'a one-time code'],
    ['otpauth://hotp/a?secret=GEZDGNBVGY3TQOJQ', 'another kind'],
    ['otpauth://totp/a?secret=GEZDGNBVGY3TQOJQ&digits=x', 'digits'],
  ])('names what is wrong with %s', (text, cause) => {
    expect(() => parseSeed(text)).toThrow(cause);
  });

  it('waits out a code that is about to expire', async () => {
    vi.useFakeTimers({ now: 58_000 });
    const seed = parseSeed(seedOf(20));
    const code = freshCode(seed, new Deadline(10_000));
    await vi.advanceTimersByTimeAsync(2100);
    expect(await code).toBe(seed.generate({ timestamp: 60_000 }));
  });
});
