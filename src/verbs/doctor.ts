import { randomUUID } from 'node:crypto';
import { arch, release } from 'node:os';
import { z } from 'zod';
import { type Check, setupRequests } from '../base/check.js';
import { TsaaganError } from '../base/errors.js';
import { currentPlatform } from '../base/platform.js';
import type { DaemonCall } from '../engine/call.js';
import type { SelfTestOptions } from '../native/doctor/self-test.js';
import { requireUser } from '../safety/policy/rules.js';
import { daemonVerb } from './define.js';
import { phrase } from './targeting.js';

const CHECKS_MS = 20_000;

/** In a session of its own, so that it disturbs none that is running. */
async function runSelfTest(call: DaemonCall, options: SelfTestOptions): Promise<Check[]> {
  const { selfTest } = await import('../native/doctor/self-test.js');
  const session = `selftest-${randomUUID()}`;
  try {
    return await selfTest(async (action, args) => {
      call.caller.onProgress?.(`self-test: ${action}`);
      const timeout = Math.ceil(call.deadline.remainingMs / 4) + 1;
      const result = await call.dispatch({ action, args: { session, ...args, timeout } });
      if (!result.ok) throw new TsaaganError(result.code, result.error, result.hint);
      return result;
    }, options);
  } finally {
    await call.hub.stop(session);
  }
}

export const doctorVerb = daemonVerb({
  name: 'doctor',
  summary: 'Check what native mode needs on this machine, and give the fix for what is missing.',
  kind: 'read',
  args: z.object({
    selftest: z
      .boolean()
      .optional()
      .describe('Also prove reading, clicking, typing, pasting and capture on a local page.'),
    browser: phrase('The browser to check: a name, or the path of an executable.'),
    launch: z.boolean().optional().describe("Whether the self-test opens a browser, rather than use the person's."),
    report: z.boolean().optional().describe('Also write a redacted file for a bug report, with the latest call logs.'),
    request: z.enum(setupRequests).optional().describe('First have macOS ask for this, as `tsaagan setup` does.'),
  }),
  result: z.object({
    checks: z.array(
      z.object({
        status: z.enum(['pass', 'warn', 'fail']),
        name: z.string(),
        message: z.string(),
        fix: z.string().optional(),
      }),
    ),
    summary: z.object({ failures: z.number(), warnings: z.number() }),
    daemon: z.object({ pid: z.number(), sessions: z.number(), system: z.string() }),
    report: z.string().optional().describe('The path of the file.'),
  }),
  timeoutMs: 240_000,
  async run(call, { selftest, browser, launch, report: toFile, request }) {
    const { prerequisites, requestOfSystem } = await import('../native/doctor/checks.js');
    if (request) {
      requireUser(call.caller, 'have the system ask for a permission');
      await requestOfSystem(request, browser, call.deadline);
    }
    // An unanswered prompt uses up the call's time.
    const checks = await prerequisites(browser, request ? call.deadline.extendedBy(CHECKS_MS) : call.deadline);
    const withStatus = (wanted: Check['status']): Check[] => checks.filter(({ status }) => status === wanted);
    if (selftest && withStatus('fail').length === 0) checks.push(...(await runSelfTest(call, { browser, launch })));
    const failures = withStatus('fail');
    const system = `${currentPlatform()} ${release()} ${arch()}`;
    const findings = {
      checks,
      summary: { failures: failures.length, warnings: withStatus('warn').length },
      daemon: { pid: process.pid, sessions: call.hub.sessionCount, system },
    };
    const { writeBugReport } = await import('../native/doctor/bug-report.js');
    const report = { ...findings, report: toFile ? writeBugReport(findings, call.hub.latestCalls) : undefined };
    if (failures.length === 0) return report;
    const causes = failures.map(({ name, message }) => `${name}: ${message}`).join(' ');
    throw new TsaaganError('expectation_failed', causes, failures.map(({ fix }) => fix).join(' '), report);
  },
});
