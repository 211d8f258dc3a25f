import { afterAll, beforeAll, describe, test } from 'vitest';
import { until, useSite } from '../support/index.js';
import { actions, arm, form } from './actions.js';
import { cases } from './cases.js';
import { faults } from './faults.js';
import { COPIED, expectNoOrphan, expectWorkingStart, judgeAnswer, judgeDesk, judgeInput, TIMEOUT_MS } from './judge.js';
import { modes, Rig } from './rig.js';

const site = useSite();

/** Runs the action, with the fault at its moment. Gives what the judge needs. */
async function provoke(rig, fault, { action, type, nth }) {
  const run = { seenBefore: [] };
  if (rig.display) await rig.desktop.copy(COPIED);
  if (fault.needsTerminal) run.terminal = await rig.desktop.openTerminal();
  run.page = await rig.open(site.page(form));
  let striking;
  site.route('/strike', ({ body }, response) => {
    run.seenBefore = JSON.parse(body);
    striking = (async () => fault.strike(rig, run))().finally(() => response.end());
  });
  await run.page.eval(arm, type, nth, String(fault.inPage));

  const startedAt = performance.now();
  run.result = await rig.run(action, { ...actions[action].args, timeout: TIMEOUT_MS });
  run.tookMs = performance.now() - startedAt;
  const struck = () => striking !== undefined || run.page.log.saw.some((event) => event.type === 'asked');
  await until(`the fault to strike, after ${JSON.stringify(run.result)}`, struck, 10_000);
  await striking;
  return run;
}

/** All that the page got, even what was still on its way when the action ended. */
async function seenBy({ page, seenBefore }) {
  const reported = await page.saw();
  return reported.length > seenBefore.length ? reported : seenBefore;
}

describe.for(modes.filter((mode) => [...cases.values()].some((each) => each.mode === mode)))('%s', (mode) => {
  const rig = new Rig(mode);
  let working = false;
  beforeAll(() => rig.prepare());
  afterAll(async () => {
    try {
      if (!working) return;
      await rig.ok('stop');
      await expectNoOrphan(rig);
    } finally {
      await rig.close();
    }
  });

  test.for([...cases].filter(([, each]) => each.mode === mode))('%s', { timeout: 150_000 }, async ([, each]) => {
    const fault = faults[each.fault];
    if (!working) await rig.start();
    working = false;
    let run;
    try {
      run = await provoke(rig, fault, each);
      judgeAnswer(rig, fault, run);
      await fault.mend?.(rig, run);
      if (fault.fatal) await expectNoOrphan(rig);
      judgeInput(actions[each.action], { ...run, seen: await seenBy(run) });
      // Only the next daemon can let go of what a killed one held.
      const hasDesk = rig.display && !fault.takesDesk;
      if (hasDesk && each.fault !== 'daemon killed') await judgeDesk(rig, run);
      await expectWorkingStart(rig, site);
      if (hasDesk && each.fault === 'daemon killed') await judgeDesk(rig, run);
      working = true;
    } catch (error) {
      await rig.reset();
      throw new Error(`${error.message}\nThe action gave ${JSON.stringify(run?.result)}`, { cause: error });
    }
  });
});
