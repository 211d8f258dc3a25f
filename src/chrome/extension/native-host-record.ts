/** Set in the environment of a browser that Tsaagan opens, whose host inherits it. */
export const LAUNCH_VARIABLE = 'TSAAGAN_LAUNCH_ID';

/** How a running host makes itself known: one file each, in the state folder. */
export interface NativeHostRecord {
  version: 1;
  pid: number;
  browserPid: number;
  socket: string;
  launchId?: string;
}
