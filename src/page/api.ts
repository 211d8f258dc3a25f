import { TsaaganError } from '../base/errors.js';
import { aim } from './aim.js';
import { hasView, setView, takeChanges } from './changes.js';
import { chooseOptions, listOptions, shownChoice } from './choices.js';
import { activeElement, is, isFrame } from './dom.js';
import { expectKeys, fieldState, setValue, submitterOf, takeKeys, valuesOf } from './editing.js';
import { dismiss, finish, forgetEffects, observe, openWindow, watchForHover, watchForLeaving } from './effects.js';
import { extract } from './extract.js';
import { greetFrame, greetings, placeFrame } from './frames.js';
import { clearPoints, pointer, receipt } from './guard.js';
import { describe, elementOf, idOf } from './handles.js';
import { inspection } from './inspection.js';
import { hitAt, viewport } from './layout.js';
import { outlinePage, toLine } from './outline.js';
import { pasteLines } from './pasting.js';
import type { PageApi } from './protocol.js';
import { recall } from './recall.js';
import { controlAround } from './roles.js';
import { scroller, scrollPosition } from './scrolling.js';
import { countText, search, select } from './search.js';
import { sightApi } from './sight.js';
import { pageState } from './state.js';
import { isResting } from './timers.js';
import { trust } from './trust.js';
import { deliverFiles, discardFiles, stageFile } from './upload.js';

export const api: PageApi = {
  ...sightApi,
  ...inspection,
  ...trust,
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
    const wanted = outline.entries.filter(
      (entry) =>
        !options.interactive ||
        entry.control ||
        entry.role === 'iframe' ||
        entry.role === 'row' ||
        entry.role === 'canvas',
    );
    return {
      lines: wanted.map((entry) => toLine(entry, options.boxes)),
      omitted: outline.omitted,
      modal: outline.modal,
      title: pageState().title,
    };
  },
  changes: () => (hasView() ? takeChanges(200).changes : null),
  extract,
  search,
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
  openWindow: ({ leaving, hovering }) => {
    openWindow();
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
  chooseOptions,
  listOptions,
  shownChoice,
  stageFile,
  deliverFiles,
  scroller,
  scrollPosition,
};
