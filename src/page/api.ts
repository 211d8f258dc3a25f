import { TsaaganError } from '../base/errors.js';
import { trust } from './auth/trust.js';
import { badgeApi } from './badge/badge.js';
import { choiceApi } from './controls/choice/list.js';
import { controls } from './controls/controls.js';
import { expectKeys, fieldState, setValue, submitterOf, takeKeys, valuesOf } from './controls/editing.js';
import { pasteLines } from './controls/pasting.js';
import { reorder } from './controls/reordering.js';
import { scrolling } from './controls/scrolling.js';
import { deliverFiles, discardFiles, stageFile } from './controls/upload.js';
import { demonstration } from './demonstration/demonstration.js';
import { hitAt, viewport } from './dom/layout.js';
import { controlAround } from './dom/roles.js';
import { isResting } from './dom/timers.js';
import { activeElement, is, isFrame } from './dom/tree.js';
import { hasView, setView, takeChanges } from './effects/changes.js';
import {
  dismiss,
  finish,
  forgetEffects,
  observe,
  startObserving,
  watchForHover,
  watchForLeaving,
} from './effects/effects.js';
import { pageState } from './effects/state.js';
import { aim } from './input/aim.js';
import { greetFrame, greetings, placeFrame } from './input/frames.js';
import { clearPoints, pointer, receipt } from './input/guard.js';
import { inspection } from './inspection/inspection.js';
import type { PageApi } from './protocol/core.js';
import { extract } from './snapshot/extract.js';
import { linesOf, outlinePage } from './snapshot/outline.js';
import { describe, elementOf, idOf } from './targets/handles.js';
import { nearest } from './targets/nearest.js';
import { recall } from './targets/recall.js';
import { countText, search, select } from './targets/search.js';
import { visionApi } from './vision/opaque-regions.js';

const DIFF_ROOM = 10_000;

export const api: PageApi = {
  ...badgeApi,
  ...controls,
  ...visionApi,
  ...scrolling,
  ...reorder,
  ...inspection,
  ...trust,
  ...demonstration,
  ...choiceApi,
  state: pageState,
  outline: (options) => {
    if (options.selector !== undefined && select(options.selector).length === 0) {
      throw new TsaaganError(
        'not_found',
        `Nothing matches ${JSON.stringify(options.selector)}.`,
        'Take a `snapshot` with no selector.',
      );
    }
    const outline = outlinePage(options);
    if (options.selector === undefined && !options.fromTop) setView(outline);
    return {
      lines: linesOf(outline, options),
      omitted: outline.omitted,
      modal: outline.modal,
      title: pageState().title,
    };
  },
  changes: () => (hasView() ? takeChanges(DIFF_ROOM) : null),
  extract,
  search,
  nearest,
  countText,
  recall,
  inspect: (node) => describe(elementOf(node)),
  focusedElement: () => {
    const active = activeElement();
    if (!active || (is(active, 'body') && !active.isContentEditable)) return {};
    return isFrame(active) ? { foreignFrame: idOf(active) } : { found: describe(active) };
  },
  elementAt: (point) => {
    const hit = hitAt(point);
    if (!hit) {
      const message = `The point ${point.x},${point.y} is outside the viewport, which is ${innerWidth} by ${innerHeight}.`;
      throw new TsaaganError('bad_usage', message, 'Give CSS pixels from the top left of the viewport.');
    }
    return {
      found: describe(controlAround(hit) ?? hit),
      foreignFrame: isFrame(hit) ? idOf(hit) : undefined,
      viewport: viewport(),
    };
  },
  greetFrame,
  greetings,
  placeFrame,
  aim,
  pointer,
  clearPoints,
  receipt,
  forgetEffects,
  startObserving: ({ leaving, hovering }) => {
    startObserving();
    if (hovering) watchForHover();
    if (leaving) watchForLeaving();
    return pageState();
  },
  observe,
  finish: () => {
    discardFiles();
    return finish();
  },
  dismiss,
  takeKeys,
  expectKeys,
  fieldState,
  valuesOf,
  restingValues: (nodes) => (isResting() ? valuesOf(nodes) : null),
  submitterOf,
  setValue,
  pasteLines,
  stageFile,
  deliverFiles,
};
