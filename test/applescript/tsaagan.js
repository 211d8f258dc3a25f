#!/usr/bin/env node
// The ordinary CLI, on the stand-in Mac. It needs an X display with a window manager, and `chromium` on the PATH.
import { macEnvironment } from './mac.js';

Object.assign(process.env, macEnvironment(process.env));
await import('./stand-in/preload.js');
await import('../../bin/tsaagan.js');
