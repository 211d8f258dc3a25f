import { swallowed } from '../dom/badge-host.js';
import { onEvent } from '../dom/scopes.js';
import { activeElement, innerScopeOf, isFrame } from '../dom/tree.js';
import type { Gesture } from '../protocol/demonstration.js';
import { mention } from '../targets/handles.js';
import { conclude, latest, onInput } from './gesture.js';
import { retell, tell, watching } from './outbox.js';

// Notices what the person did out of our sight, so that a record never lacks a step without saying so.

const COUNTED = ['pointerdown', 'keydown'] as const;
/** The browser counts an input only once it has drawn the result. */
const COUNTING_MS = 300;
/** Counted in turns of a timer, as a dialog stops the page. */
const ANSWER = { turns: 4, turnMs: 250 };

let seen = 0;
let excused = 0;
let excusingUntil = 0;
let answering: Gesture | undefined;
let interrupted: Gesture | undefined;

const unseen = (): number =>
  COUNTED.reduce((sum, name) => sum + (performance.eventCounts.get(name) ?? 0), 0) - seen - swallowed.presses;

onInput(COUNTED, ({ view }) => {
  if (view === window) seen++;
});

/** `wasThere` says that the document is older than the recording, so its earlier input is none of it. */
export function startCounting(wasThere: boolean): void {
  seen = 0;
  excused = 0;
  excusingUntil = wasThere ? performance.now() + COUNTING_MS : 0;
  if (wasThere) excused = unseen();
}

/** The browser's own count shows input that came before we listened, or that the page kept from us. */
export function tellUnseenInput(): void {
  if (unseen() <= excused) return;
  excused = unseen();
  if (performance.now() > excusingUntil)
    tell({ kind: 'missed', task: 'Do what was clicked or typed here before the page could be watched' });
}

function awaitAnswer(gesture: Gesture, turns: number): void {
  answering = gesture;
  setTimeout(() => {
    if (answering !== gesture) return;
    if (turns > 1) awaitAnswer(gesture, turns - 1);
    else answering = undefined;
  }, ANSWER.turnMs);
}

onInput(['pointerup', 'keydown'], () => {
  const gesture = latest()?.gesture;
  const mayAsk = gesture?.kind === 'click' || (gesture?.kind === 'keys' && /^(Enter|Delete)$/.test(gesture.keys));
  if (gesture && mayAsk && gesture.subject?.found.field !== 'select') awaitAnswer(gesture, ANSWER.turns);
  else answering = undefined;
});

function noteFrameEntered(): void {
  const frame = activeElement();
  if (!frame || !isFrame(frame) || innerScopeOf(frame)) return;
  interrupted = undefined;
  const last = latest()?.gesture;
  const byPerson = frame.matches(':hover') || (last?.kind === 'keys' && last.keys.endsWith('Tab'));
  if (!byPerson) return;
  conclude();
  if (watching()?.seesFrames === false) tell({ kind: 'missed', task: `Do what was done in the ${mention(frame)}` });
}

onEvent(['blur', 'focus'], ({ isTrusted, type, target }) => {
  if (!isTrusted || target !== window || !watching()) return;
  if (type === 'blur') {
    interrupted = document.hasFocus() ? undefined : answering;
    setTimeout(noteFrameEntered);
  } else if (interrupted) {
    interrupted.interrupted = interrupted.kind !== 'files';
    retell(interrupted);
    interrupted = undefined;
  }
});

// The person has gone to another tab.
document.addEventListener('visibilitychange', () => {
  interrupted = undefined;
  answering = undefined;
});
