import { type Context, createContext, runInContext } from 'node:vm';
import { TsaaganError } from '../base/errors.js';
import { PATTERN_MS } from '../base/limits.js';

const LOCAL_HOST =
  /^(localhost|[^/:]+\.(localhost|local|test)|\d+(\.\d+){3}|\[[\da-f:]+\]|[^./:]+(?=:\d))(?=[:/?#]|$)/i;
const HOST_FIRST = /^([^\s/:?#@]+\.[^\s/:?#@.]+|localhost|\[[\da-f:]+\]|[\w-]+(?=:\d+([/?#]|$)))(:\d+)?([/?#]|$)/i;

/** An address as people type it. With no scheme it gets https, or http for a local host. */
export function withScheme(typed: string): string {
  const text = typed
    .trim()
    .replace(/^<(.*)>$/, '$1')
    .replace(/^\/\//, '');
  return HOST_FIRST.test(text) ? `${LOCAL_HOST.test(text) ? 'http' : 'https'}://${text}` : text;
}

export function parseAddress(typed: string): URL {
  const address = withScheme(typed);
  if (!URL.canParse(address)) {
    throw new TsaaganError(
      'bad_usage',
      `${JSON.stringify(typed.slice(0, 200))} is not a web address.`,
      'Give a URL such as https://example.com or example.com.',
    );
  }
  const url = new URL(address);
  if (/^(https?|file):$/.test(url.protocol) || url.href === 'about:blank') return url;
  throw new TsaaganError('not_allowed', `${url.protocol} addresses are not opened.`, 'Give an http or https URL.');
}

let sandbox: Context | undefined;

/** A pattern for an address is a part of it, or else a regular expression. */
export function urlMatches(url: string, pattern: string): boolean {
  if (url.includes(pattern)) return true;
  try {
    // A pattern that backtracks without end would stop the whole daemon, and only a script can be given a deadline.
    sandbox ??= createContext();
    return runInContext('new RegExp(pattern).test(url)', Object.assign(sandbox, { pattern, url }), {
      timeout: PATTERN_MS,
    });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') return false;
    const message = `The pattern ${JSON.stringify(pattern)} takes too long to match.`;
    throw new TsaaganError('too_large', message, 'Give a part of the address, or a pattern with no nested repeats.');
  }
}

/** An address less the user name and password in it. */
export function withoutLogin(address: string): string {
  return address.replace(/\/\/[^/]*@/, '//');
}
