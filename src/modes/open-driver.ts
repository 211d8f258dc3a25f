import type { Deadline } from '../base/deadline.js';
import { TsaaganError } from '../base/errors.js';
import type { Driver } from '../engine/ports.js';
import type { StartOptions } from '../engine/start-options.js';

/** Each mode is imported only when it is asked for, along with the libraries that it needs. */
export async function openDriver(options: StartOptions, deadline: Deadline): Promise<Driver> {
  deadline.check('the browser to start');
  switch (options.mode) {
    default:
      throw new TsaaganError('unsupported', `There is no ${options.mode} mode here.`, 'Choose another mode.');
  }
}
