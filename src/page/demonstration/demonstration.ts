import { isRendered } from '../dom/layout.js';
import { meetScope } from '../dom/scopes.js';
import { scopesIn } from '../dom/tree.js';
import type { NodeId } from '../protocol/core.js';
import type { DemonstrationApi } from '../protocol/demonstration.js';
import { idOf } from '../targets/handles.js';
import { forgetDepartures, lookAtNewPage, tellArrival } from './departures.js';
import './pointer.js';
import './keys.js';
import './files.js';
import { startCounting, tellUnseenInput } from './gaps.js';
import { conclude, review } from './gesture.js';
import { endLease, renew, untold } from './outbox.js';

/** Looking for new frames reads the whole page. */
const BETWEEN_SCANS_MS = 400;

let scan = { at: Number.NEGATIVE_INFINITY, foreignFrames: [] as NodeId[] };

function foreignFramesNow(): NodeId[] {
  if (performance.now() - scan.at < BETWEEN_SCANS_MS) return scan.foreignFrames;
  const { scopes, foreignFrames } = scopesIn();
  for (const scope of scopes) meetScope(scope);
  const shown = foreignFrames.filter((frame) => isRendered(frame) && frame.clientWidth > 3 && frame.clientHeight > 3);
  scan = { at: performance.now(), foreignFrames: shown.map(idOf) };
  return scan.foreignFrames;
}

export const demonstration: DemonstrationApi = {
  watchPerson(watching): ReturnType<DemonstrationApi['watchPerson']> {
    const isNew = renew(watching);
    if (isNew) startCounting(performance.timeOrigin < watching.since);
    tellArrival(isNew, watching.since);
    lookAtNewPage(watching.last);
    tellUnseenInput();
    if (watching.last) conclude();
    else review();
    const told = { ...untold(), foreignFrames: foreignFramesNow() };
    if (watching.last) {
      endLease();
      forgetDepartures();
    }
    return told;
  },
  wasOpenedByPage: () => window.opener !== null || document.referrer !== '',
};
