import { TsaaganError } from '../base/errors.js';
import type { Mode } from '../engine/ports.js';
import type { StartOptions } from '../engine/start-options.js';

/** The options that change who sees the traffic or whose accounts are used, and the modes that can honour them. */
const modesOf: Partial<Record<keyof StartOptions, Mode[]>> = {
  proxy: ['fresh', 'clone'],
  timezone: ['fresh', 'clone', 'live'],
  cdp: ['live', 'native'],
  ephemeral: ['fresh', 'clone', 'native', 'extension'],
};

/** To ignore one of these would be to run somewhere other than the user believes. */
export function refuseMisplacedOptions(options: StartOptions): void {
  for (const [name, modes] of Object.entries(modesOf)) {
    if (options.mode === 'auto' || !options[name as keyof StartOptions] || modes.includes(options.mode)) continue;
    throw new TsaaganError(
      'bad_usage',
      `${name}= has no effect in ${options.mode} mode.`,
      `Leave it out, or use ${modes.map((mode) => `mode=${mode}`).join(' or ')}.`,
    );
  }
}
