import { randomUUID } from 'node:crypto';
import { rm } from 'node:fs/promises';
import { type Check, failedCheck } from '../../base/check.js';
import { Deadline } from '../../base/deadline.js';
import { hasCode, TsaaganError } from '../../base/errors.js';
import { currentPlatform } from '../../base/platform.js';
import { readKeychain, writeKeychain } from '../../safety/secrets/keychain.js';
import { prove, type RunVerb, type Steps } from './steps.js';
import { openTestSite, SWATCH, type TestSite } from './test-site.js';

export interface SelfTestOptions {
  browser?: string;
  /** Left out, the person's own browser is tested if one can be reached. */
  launch?: boolean;
}

const TYPED = 'Tsaagan @#{}<> zäß 日本';
const PASTED = 'Цагаан 🦅';
/** Colour management may shift what a display shows by this much a channel. */
const COLOUR_TOLERANCE = 40;
const FEWEST_SWATCH_PIXELS = 2000;
const KEYCHAIN_MS = 15_000;

async function start(run: RunVerb, { browser, launch }: SelfTestOptions): Promise<string> {
  try {
    const status = await run('start', { mode: 'native', browser, ...(launch && { launch, ephemeral: true }) });
    return `${launch ? 'Opened' : 'Attached to'} ${String(status.browser)}.`;
  } catch (error) {
    if (launch !== undefined || !hasCode(error, 'no_browser')) throw error;
    return start(run, { browser, launch: true });
  }
}

async function swatchPixels(path: string): Promise<number> {
  const { default: sharp } = await import('sharp');
  const rgb = await sharp(path).removeAlpha().raw().toBuffer();
  let count = 0;
  for (let at = 0; at < rgb.length; at += 3) {
    if (SWATCH.every((value, channel) => Math.abs(rgb.readUInt8(at + channel) - value) <= COLOUR_TOLERANCE)) count++;
  }
  return count;
}

/** Each step needs those before it. */
function steps(run: RunVerb, site: TestSite, options: SelfTestOptions): Steps {
  const submit = async (verb: string, field: string, text: string): Promise<void> => {
    await run(verb, { selector: `[name=${field}]`, text, submit: true, expectText: 'Finished' });
    prove(site.form?.get(field) === text, `The server received "${site.form?.get(field)}" instead of "${text}".`);
  };
  return {
    start: () => start(run, options),
    async perception(): Promise<string> {
      await run('goto', { url: site.url });
      const { via, degraded } = await run('status');
      if (degraded)
        throw new TsaaganError('scripting_off', 'The page could be read only from its pixels.', String(degraded));
      const { snapshot } = await run('snapshot');
      prove(String(snapshot).includes(site.token), 'The snapshot lacks the text of the page.');
      return `Read a local page by ${(via as { perception: string }).perception}.`;
    },
    async click(): Promise<string> {
      await run('click', { text: 'Begin', expectText: 'Typed' });
      prove(site.trustedClick, 'The browser did not count the click as a user’s.');
      return 'The browser counted the click as a user’s.';
    },
    async typing(): Promise<string> {
      await submit('type', 'typed', TYPED);
      return `The server received "${TYPED}".`;
    },
    async paste(): Promise<string> {
      await run('goto', { url: `${site.url}clicked` });
      await submit('paste', 'pasted', PASTED);
      return `The server received "${PASTED}".`;
    },
    async capture(): Promise<string> {
      const path = String((await run('screenshot')).path);
      const pixels = await swatchPixels(path).finally(() => rm(path));
      prove(pixels >= FEWEST_SWATCH_PIXELS, 'The screenshot does not show the page.');
      return 'The screenshot shows the page.';
    },
  };
}

async function keychainStep(): Promise<string> {
  const deadline = new Deadline(KEYCHAIN_MS);
  const item = { service: 'tsaagan-selftest', account: randomUUID() };
  await writeKeychain([{ ...item, secret: TYPED }], deadline);
  const read = await readKeychain(item, deadline).finally(() =>
    writeKeychain([{ ...item, secret: null }], new Deadline(KEYCHAIN_MS)),
  );
  prove(read === TYPED, 'The keychain gave back something other than what was stored.');
  return 'An item was stored, read back and removed.';
}

function check(step: string, attempt: () => Promise<string>, otherwise: Check['status'] = 'fail'): Promise<Check> {
  const name = `selftest-${step}`;
  return attempt().then(
    (message): Check => ({ name, status: 'pass', message }),
    (error: unknown) => failedCheck(name, otherwise, error),
  );
}

/** Proves each link of native mode on a local page, stopping at the first that fails. On a Mac it then tries the rest. */
export async function selfTest(run: RunVerb, options: SelfTestOptions): Promise<Check[]> {
  const site = await openTestSite();
  const checks: Check[] = [];
  try {
    for (const [step, attempt] of Object.entries(steps(run, site, options))) {
      checks.push(await check(step, attempt));
      if (checks.at(-1)?.status === 'fail') return checks;
    }
    if (currentPlatform() !== 'macos') return checks;
    const { macSteps } = await import('./mac-steps.js');
    for (const [step, attempt] of Object.entries(macSteps(run, site, options.browser))) {
      checks.push(await check(step, attempt));
    }
    // Native mode works without one.
    return [...checks, await check('keychain', keychainStep, 'warn')];
  } finally {
    site.close();
  }
}
