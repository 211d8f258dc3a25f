import { runtime } from './runtime.js';

Object.assign(globalThis, { __tsaagan: runtime });
