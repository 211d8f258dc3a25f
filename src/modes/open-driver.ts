import type { Deadline } from '../base/deadline.js';
import type { Driver } from '../engine/ports.js';
import type { StartOptions } from '../engine/start-options.js';
import { refuseMisplacedOptions } from './misplaced-options.js';

/** Each mode is imported only when it is asked for, along with the libraries that it needs. */
export async function openDriver(options: StartOptions, deadline: Deadline): Promise<Driver> {
  refuseMisplacedOptions(options);
  switch (options.mode) {
    case 'native':
      return (await import('./native.js')).openNativeWithFallback(options, deadline);
    case 'extension':
      return (await import('./extension.js')).openExtension(options, deadline);
    case 'fresh':
      return (await import('./fresh.js')).openFresh(options, deadline);
    case 'clone':
      return (await import('./clone.js')).openClone(options, deadline);
    case 'live':
      return (await import('./live.js')).openLive(options, deadline);
    case 'auto':
      return (await import('./auto.js')).openAuto(options, deadline, openDriver);
  }
}
