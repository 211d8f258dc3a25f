import type { InspectionApi } from '../protocol/inspection.js';
import { tables } from '../tables/tables.js';
import { durableOf } from '../targets/durable.js';
import { elementOf } from '../targets/handles.js';
import { markup, pathOf } from './markup.js';
import { dismissers } from './overlays.js';
import { clearSessionStorage, loadedResources, readStorage, writeStorage } from './site-data.js';
import { putEntered, readEntered } from './unsent-input.js';

export const inspection: InspectionApi = {
  ...tables,
  durableOf: ({ node, ...options }) => durableOf(elementOf(node), options) ?? null,
  markup,
  pathOf,
  dismissers,
  loadedResources,
  readStorage,
  writeStorage,
  clearSessionStorage,
  readEntered,
  putEntered,
  timeOrigin: () => performance.timeOrigin,
};
