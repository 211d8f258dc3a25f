import { apiVerb } from './api.js';
import { batchVerb } from './batch.js';
import { brainVerbs } from './brain.js';
import { debuggingVerbs } from './debugging.js';
import type { Verb } from './define.js';
import { doctorVerb } from './doctor.js';
import { extensionSetupVerb } from './extension.js';
import { formVerbs } from './forms.js';
import { keyboardVerbs } from './keyboard.js';
import { lifecycleVerbs } from './lifecycle.js';
import { loginVerbs } from './login.js';
import { logVerbs } from './logs.js';
import { memoryVerbs } from './memory.js';
import { navigationVerbs } from './navigation.js';
import { dismissOverlaysVerb } from './overlays.js';
import { overrideVerbs } from './overrides.js';
import { pointerVerbs } from './pointer.js';
import { readingVerbs } from './reading.js';
import { recordVerbs } from './records.js';
import { safetyVerbs } from './safety.js';
import { siteDataVerbs } from './site-data.js';
import { tabVerbs } from './tabs.js';
import { vaultVerbs } from './vault.js';
import { visionVerbs } from './vision.js';
import { waitingVerbs } from './waiting.js';

/** The single source of the command line, the MCP tools, the SDK's types and the reference. */
export const verbs: readonly Verb[] = [
  ...lifecycleVerbs,
  ...navigationVerbs,
  ...readingVerbs,
  ...pointerVerbs,
  ...keyboardVerbs,
  ...formVerbs,
  ...waitingVerbs,
  ...visionVerbs,
  ...tabVerbs,
  dismissOverlaysVerb,
  ...logVerbs,
  ...siteDataVerbs,
  ...overrideVerbs,
  ...debuggingVerbs,
  ...vaultVerbs,
  ...loginVerbs,
  ...safetyVerbs,
  apiVerb,
  batchVerb,
  ...recordVerbs,
  ...memoryVerbs,
  ...brainVerbs,
  extensionSetupVerb,
  doctorVerb,
];
