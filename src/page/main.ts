// First, so that its listeners come before those that hold input back.
import './badge/badge.js';
import { runtime } from './runtime.js';

Object.assign(globalThis, { __tsaagan: runtime });
