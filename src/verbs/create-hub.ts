import { Hub } from '../engine/hub.js';
import { overridesGuard } from '../inspect/overrides.js';
import { captureKeys } from '../memory/keyed-target.js';
import { recordStep } from '../memory/recorder.js';
import { extendTrail } from '../memory/trail.js';
import { openDriver } from '../modes/open-driver.js';
import { policyGuards, policyOutlets } from '../policy/hooks.js';
import { sight } from '../vision/sight.js';

/** The engine, with the modes below it and the features that hook into it. */
export function createHub(): Hub {
  return new Hub(openDriver, {
    sight,
    guards: [overridesGuard, ...policyGuards],
    outlets: [captureKeys, recordStep, ...policyOutlets, extendTrail],
  });
}
