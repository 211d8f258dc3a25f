import type { Deadline } from '../base/deadline.js';
import type { Driver } from '../engine/ports.js';
import type { StartOptions } from '../engine/start-options.js';
import { refuseMisplacedOptions } from './misplaced-options.js';

/** Each mode is imported only when it is asked for, along with the libraries that it needs. */
async function openMode(options: StartOptions, deadline: Deadline): Promise<Driver> {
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

export async function openDriver(options: StartOptions, deadline: Deadline): Promise<Driver> {
  refuseMisplacedOptions(options);
  const driver = await openMode(options, deadline);
  if (!options.headless || options.mode === 'auto') return driver;
  const { closeWhenIdle, sharesPersonsApplication } = await import('./idle-limit.js');
  return sharesPersonsApplication(driver) ? closeWhenIdle(driver) : driver;
}
