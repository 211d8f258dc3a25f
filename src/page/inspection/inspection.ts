import type { InspectionApi } from '../protocol/inspection.js';
import { markup, pathOf } from './markup.js';
import { dismissers } from './overlays.js';
import { clearSessionStorage, loadedResources, readStorage, writeStorage } from './site-data.js';

export const inspection: InspectionApi = {
  markup,
  pathOf,
  dismissers,
  loadedResources,
  readStorage,
  writeStorage,
  clearSessionStorage,
  timeOrigin: () => performance.timeOrigin,
};
