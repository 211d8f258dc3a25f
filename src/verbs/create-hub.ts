import { overridesGuard } from '../chrome/debugger-tools/overrides.js';
import { Hub } from '../engine/session/hub.js';
import { openDriver } from '../modes/open-driver.js';
import { policyGuards, policyStages } from '../safety/policy/hooks.js';
import { learnSecretsOfEnvironment, learnSecretsOfPages, secretFinder } from '../safety/secrets/known-secrets.js';
import { vision } from '../vision/vision.js';
import { demonstrationGuard } from '../workflows/records/demonstration/demonstration.js';
import { recordCall } from '../workflows/records/record-call.js';
import { recordingGuard } from '../workflows/records/recording-guard.js';
import { extendTrail } from '../workflows/report/trail.js';
import { captureKeys } from '../workflows/site-memory/keyed-target.js';

/** The engine, with the modes below it and the features that hook into it. */
export function createHub(): Hub {
  learnSecretsOfEnvironment();
  return new Hub(openDriver, {
    vision,
    secrets: secretFinder,
    guards: [demonstrationGuard, overridesGuard, ...policyGuards, recordingGuard],
    resultStages: {
      learnSecrets: learnSecretsOfPages,
      rememberKeys: captureKeys,
      record: recordCall,
      ...policyStages,
      extendTrail,
    },
  });
}
