// `tsaagan setup`. Every check and request runs in the daemon, whose permissions are the ones that count.
import type { Check, SetupRequest } from '../../base/check.js';
import { Deadline } from '../../base/deadline.js';
import { TsaaganError, tolerate } from '../../base/errors.js';
import { currentPlatform, type Platform } from '../../base/platform.js';
import { callDaemon } from '../../daemon/client.js';
import type { Args, Reply } from '../../daemon/wire.js';
import { printProgress } from './output.js';

interface Step {
  /** The check of `doctor` that shows it done. */
  check: string;
  request?: SetupRequest;
  /** For a prompt that no check can foresee. */
  announcement?: string;
  /** The self-test can pass without it. */
  optional?: boolean;
  /** A browser of Tsaagan's own does not need it. */
  forPersonsBrowser?: boolean;
}

const stepsOf: Record<Platform, Step[]> = {
  macos: [
    { check: 'accessibility', request: 'accessibility' },
    { check: 'screen-recording', request: 'screen-recording' },
    { check: 'running-browser', request: 'running-browser', optional: true, forPersonsBrowser: true },
    { check: 'automation', request: 'automation', forPersonsBrowser: true },
    { check: 'javascript-from-apple-events', forPersonsBrowser: true },
    {
      check: 'file-panel',
      request: 'file-panel',
      announcement: 'If macOS asks about System Events, click Allow: uploads need it.',
    },
    {
      check: 'downloads',
      request: 'downloads',
      announcement: 'If macOS asks about the Downloads folder, click Allow: downloads are noticed there.',
      forPersonsBrowser: true,
    },
  ],
  linux: [{ check: 'extension', optional: true, forPersonsBrowser: true }],
  windows: [],
};

const WAIT_SECONDS = 300;
/** Long enough to raise a prompt, when nobody is waited for. */
const SHORTEST_REQUEST_MS = 5000;
const POLL_MS = 1000;

const hasTerminal = (): boolean => Boolean(process.stdin.isTTY && process.stderr.isTTY);
const checksOf = ({ checks }: Reply): Check[] => (Array.isArray(checks) ? checks : []);

function waitMsOf(given: unknown = hasTerminal() ? WAIT_SECONDS : 0): number {
  if (/^\d{1,3}$/.test(String(given))) return Number(given) * 1000;
  throw new TsaaganError('bad_usage', 'wait= takes whole seconds, below 1000.', 'Give it as in wait=120.');
}

/** Runs `work` for up to `ms`. At a terminal, Enter ends it early. */
async function untilEnter(ms: number, work: (deadline: Deadline) => Promise<unknown>): Promise<void> {
  const entered = new AbortController();
  const onEnter = (): void => entered.abort();
  if (hasTerminal()) process.stdin.once('data', onEnter);
  await work(new Deadline(ms, entered.signal))
    .catch(tolerate('cancelled', 'timeout'))
    .finally(() => hasTerminal() && process.stdin.off('data', onEnter));
}

class Setup {
  constructor(
    private readonly browser: unknown,
    private readonly waitMs: number,
  ) {}

  call(action: string, args: Args = {}, signal?: AbortSignal): Promise<Reply> {
    return callDaemon({ action, args: { browser: this.browser, ...args } }, { face: 'cli', signal });
  }

  /** Says what the person must do, has the system ask for it, and waits until it is done. */
  async take({ check: name, request, announcement }: Step, missing: Check | undefined): Promise<void> {
    printProgress('');
    const lines = missing ? [`${name}: ${missing.message}`, ...(await this.instructions(missing))] : [announcement];
    for (const line of lines) if (line) printProgress(line);
    if (missing && this.waitMs > 0)
      printProgress(hasTerminal() ? 'Waiting. Press Enter to go on without it.' : 'Waiting.');
    const timeout = Math.max(this.waitMs, SHORTEST_REQUEST_MS);
    await untilEnter(this.waitMs, async (deadline) => {
      if (request) await this.call('doctor', { request, timeout }, deadline.signal);
      while (!deadline.expired && missingIn(await this.call('doctor'), name)) await deadline.pause(POLL_MS);
    });
  }

  private async instructions({ name, fix }: Check): Promise<(string | undefined)[]> {
    if (name === 'running-browser') return ['Opening your browser.'];
    if (name !== 'extension') return [fix];
    const { steps, hint } = await this.call('ext-setup');
    // Its last step is to start a session.
    return Array.isArray(steps) ? steps.slice(0, -1) : [hint as string | undefined];
  }
}

function missingIn(reply: Reply, name: string): Check | undefined {
  return checksOf(reply).find((check) => check.name === name && check.status !== 'pass');
}

export async function setUp({ browser, launch, wait }: Args): Promise<Reply> {
  const setup = new Setup(browser, waitMsOf(wait));
  const ownBrowser = launch !== undefined && !/^(0|false|no|off)$/i.test(String(launch));
  const steps = stepsOf[currentPlatform()].filter(({ forPersonsBrowser }) => !(ownBrowser && forPersonsBrowser));
  // An Enter between two steps is read and dropped, or it would skip the next one.
  if (hasTerminal()) process.stdin.resume();
  let found = await setup.call('doctor');
  const isCurable = ({ name, status }: Check): boolean =>
    status !== 'fail' || steps.some(({ check }) => check === name);
  if (checksOf(found).length === 0 || !checksOf(found).every(isCurable)) return found;

  let personActed = false;
  for (const step of steps) {
    const missing = missingIn(found, step.check);
    if (!missing && (!step.announcement || checksOf(found).some(({ name }) => name === step.check))) continue;
    await setup.take(step, missing);
    personActed ||= missing !== undefined;
    found = await setup.call('doctor');
  }
  const left = steps.flatMap(({ check, optional }) => (optional ? [] : (missingIn(found, check) ?? [])));
  if (left.length > 0) {
    const error = `Only you can finish the set-up. Still missing: ${left.map(({ name }) => name).join(', ')}.`;
    return {
      ok: false,
      code: 'needs_human',
      error,
      hint: 'Follow each fix, and run `tsaagan setup` again.',
      checks: left,
    };
  }

  printProgress('\nThe self-test now uses your mouse and keyboard on a local page. Let go of both until it ends.');
  if (currentPlatform() === 'macos') printProgress('If macOS asks about controlling the browser, click Allow.');
  if (personActed && hasTerminal()) {
    printProgress('Press Enter to begin.');
    await untilEnter(WAIT_SECONDS * 1000, (deadline) => deadline.pause(deadline.totalMs));
  }
  return setup.call('doctor', { selftest: true, launch });
}
