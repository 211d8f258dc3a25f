import { hasCode, TsaaganError, tolerate } from '../../base/errors.js';
import type { Call } from '../../engine/call.js';
import type { Capabilities } from '../../engine/capabilities.js';
import type { Tab } from '../../engine/session/tab.js';
import { sitesWithoutFallback, siteWithoutFallback } from './fallback-sites.js';

/** Asks the browser, so that it is right on a page that is stuck, too. */
export async function addressOf(tab: Tab, { deadline }: Pick<Call, 'deadline'>): Promise<string> {
  return (await tab.channel.tabs(deadline)).find(({ id }) => id === tab.id)?.url ?? '';
}

export function refuseFallbackAt({ session, verb }: Call, address: string, subject = `\`${verb}\``): void {
  const site = session.driver.mode === 'native' && siteWithoutFallback(address);
  if (!site) return;
  const hint = `Allow it with \`fallback set=on domain=${site}\`.`;
  throw new TsaaganError('unsupported', `${subject} needs the debugger, and the fallback is off for ${site}.`, hint);
}

export async function refuseFallback(call: Call, tab: Tab): Promise<void> {
  if (call.session.driver.mode !== 'native') return;
  if (!call.session.fallback) {
    const message = `\`${call.verb}\` needs the debugger, and this session has fallback=off.`;
    throw new TsaaganError('unsupported', message, 'Allow it with `start fallback=on`.');
  }
  if (sitesWithoutFallback().length === 0) return;
  // During a navigation the browser names the page to come, and the page itself the one that is still there.
  await tab.top
    .call('state', undefined, call.deadline)
    .catch(tolerate('restricted_page', 'document_gone', 'dialog_open'));
  for (const address of [tab.top.url, await addressOf(tab, call)]) refuseFallbackAt(call, address);
}

/** Gives the abilities that only the debugger has, on the session's tab. In native mode this is the fallback. */
export async function withDebugger<T>(
  call: Call,
  use: (capabilities: Capabilities, tab: Tab) => Promise<T> | T,
): Promise<T> {
  const { session, deadline } = call;
  const tab = await session.tab(deadline);
  await refuseFallback(call, tab);
  return session.driver.withCapabilities(tab.id, deadline, async (capabilities) => use(capabilities, tab));
}

function requireScripts(): void {
  if (process.env.TSG_ENABLE_EVAL === '1') return;
  throw new TsaaganError(
    'not_allowed',
    'Running scripts is switched off.',
    'Run `stop`, then `start` with TSG_ENABLE_EVAL=1 in the environment.',
  );
}

export async function evaluateScript(call: Call, script: string): Promise<unknown> {
  requireScripts();
  return withDebugger(call, (capabilities) => capabilities.evaluate(script));
}

/** What the script reads may not be there yet, so its failure counts only once the time is up. */
export async function untilTruthy(call: Call, script: string): Promise<void> {
  requireScripts();
  let failure: TsaaganError | undefined;
  const notYet = (error: unknown): undefined => {
    if (!hasCode(error, 'script_error') || error.message.includes('SyntaxError'))
      return tolerate('document_gone')(error);
    if (!call.deadline.expired) failure = error;
  };
  await withDebugger(call, (capabilities) =>
    call.deadline.until('the script to give a truthy value', async () => {
      const value = await capabilities.evaluate(script).catch(notYet);
      if (value !== undefined) failure = undefined;
      return value;
    }),
  ).catch((error: unknown) => {
    throw hasCode(error, 'timeout') && failure ? error.with({ lastError: failure.message }) : error;
  });
}
