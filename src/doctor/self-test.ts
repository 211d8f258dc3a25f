import { rm } from 'node:fs/promises';
import { type Check, failedCheck } from '../base/check.js';
import { hasCode, TsaaganError } from '../base/errors.js';
import { openTestSite, SWATCH, type TestSite } from './test-site.js';

/** Runs a verb in the self-test's own session. A failure throws. */
export type RunVerb = (action: string, args?: Record<string, unknown>) => Promise<Record<string, unknown>>;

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

function prove(holds: boolean, otherwise: string): void {
  if (!holds) throw new TsaaganError('expectation_failed', otherwise, 'Report this with the whole output of `doctor`.');
}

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

/** Each step needs those before it, and gives its message when it passes. */
function steps(run: RunVerb, site: TestSite, options: SelfTestOptions): Record<string, () => Promise<string>> {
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

/** Proves each link of native mode on a local page, stopping at the first that fails. */
export async function selfTest(run: RunVerb, options: SelfTestOptions): Promise<Check[]> {
  const site = await openTestSite();
  const checks: Check[] = [];
  for (const [step, attempt] of Object.entries(steps(run, site, options))) {
    const name = `selftest-${step}`;
    const check = await attempt().then(
      (message): Check => ({ name, status: 'pass', message }),
      (error: unknown) => failedCheck(name, 'fail', error),
    );
    checks.push(check);
    if (check.status === 'fail') break;
  }
  site.close();
  return checks;
}
