import type { Driver } from '../engine/ports.js';
import type { OsBackend } from './os-backend.js';

/** What a platform supplies: a browser with its page channel, and the desktop it is on. `close` closes both. */
export interface NativeBrowser extends Omit<Driver, 'mode' | 'input' | 'pixels' | 'withCapabilities'> {
  /** Absent where the page channel brings no debugger with it. */
  withCapabilities?: Driver['withCapabilities'];
  /** Of the browser's main process. */
  pid(): number;
  readonly desktop: OsBackend;
}
