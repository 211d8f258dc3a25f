import type { Change } from '../../../page/protocol/core.js';
import type { Subject } from '../../../page/protocol/demonstration.js';
import { hasOutcome, type Move } from './moves.js';

// Leaves of a person's moves those that they would have written down: no slips, and no step that led nowhere.

type Pass = (moves: Move[]) => Move[];

const setsValue = ({ kind }: Move): boolean => kind === 'text' || kind === 'choice' || kind === 'tick';
const isKey = (move: Move | undefined, keys: RegExp): boolean => move?.kind === 'keys' && keys.test(move.keys);
const leftPage = (move: Move): boolean => hasOutcome(move) || move.effect?.url !== undefined;
const leadsOn = (move: Move | undefined): boolean => move?.kind === 'hover' || move?.kind === 'scroll';
const TAB = /^(Shift\+)?Tab$/;

function isSame(a: Subject | undefined, b: Subject | undefined): boolean {
  if (!a || !b) return false;
  return a.key === b.key || (a.durable !== undefined && JSON.stringify(a.durable) === JSON.stringify(b.durable));
}

/** What took the keyboard from the page is known to be a dialog only on some channels. */
const withInterruptions: Pass = (moves) =>
  moves.flatMap((move, index): Move[] => {
    const next = moves[index + 1];
    if (!move.interrupted || move.dialog || move.downloads || move.newTabs || next?.kind === 'files') return [move];
    const task = 'Answer the dialog or file chooser that the last step opened';
    const { tab, at, url } = move;
    const opening = {
      ...move,
      effect: undefined,
      arrived: undefined,
      dialog: { type: 'unknown', message: '' },
    } as const;
    return [opening, { kind: 'missed', task, tab, at, url }];
  });

/** No step can work the browser's own menu, but a link can be opened in a new tab without it. */
const withoutBrowserMenus: Pass = (moves) =>
  moves.map((move): Move => {
    if (move.kind !== 'click' || move.button !== 'right' || !hasOutcome(move) || move.effect?.changed) return move;
    const opensLink = move.newTabs && move.subject?.found.role === 'link';
    if (opensLink) return { ...move, button: 'left', modifiers: ['Mod'] };
    return { kind: 'missed', task: "Use the browser's own menu", tab: move.tab, at: move.at, url: move.url };
  });

const withoutIdle: Pass = (moves) =>
  moves.filter((move, index) => {
    if (move.kind === 'files') return move.names.length > 0;
    if (hasOutcome(move)) return true;
    // Leaving the last field may be what saves it.
    if (isKey(move, TAB)) return index === moves.length - 1 && moves[index - 1]?.kind === 'text';
    return !(['click', 'keys', 'drag'].includes(move.kind) && move.effect?.idle);
  });

const withWholeChoices: Pass = (moves) => {
  const chosen = new Set(moves.flatMap((move) => (move.kind === 'choice' && move.list) || []));
  const isOnTheWay = (move: Move): boolean =>
    ['click', 'keys', 'text', 'scroll'].includes(move.kind) && chosen.has(move.list ?? '') && !leftPage(move);
  const lastChoice = new Map(moves.flatMap((move, index) => (move.kind === 'choice' ? [[move.list, index]] : [])));
  const onlyCloses = (move: Move): boolean =>
    isKey(move, /^Escape$/) ||
    (move.kind === 'click' && /^(text|heading|combobox)$/.test(move.subject?.found.role ?? ''));
  return moves.filter(
    (move, index) => !(isOnTheWay(move) && (index < (lastChoice.get(move.list) ?? 0) || onlyCloses(move))),
  );
};

/** `type` and `select` press on their fields themselves. */
const withoutFocusing: Pass = (moves) => {
  const kept: Move[] = [];
  for (const move of moves) {
    let { subject } = move;
    const focuses = (last: Move | undefined): boolean =>
      last?.kind === 'click' && last.button === 'left' && isSame(last.subject, move.subject) && !leftPage(last);
    while ((move.kind === 'text' || move.kind === 'choice') && focuses(kept.at(-1))) subject = kept.pop()?.subject;
    kept.push({ ...move, subject });
  }
  return kept;
};

const onlySelects = (move: Move): boolean => move.kind === 'click' && move.modifiers.length === 0 && !hasOutcome(move);

function undoes(move: Move, last: Move): boolean {
  if (last.tab !== move.tab || last.dialog || last.downloads || last.newTabs) return false;
  if (move.kind === 'back') return last.kind === 'click' && last.subject?.found.role === 'link' && leftPage(last);
  const [before, between] = last.effect?.views ?? [];
  const closes =
    isKey(move, /^Escape$/) ||
    (move.kind === 'click' &&
      (move.reselects ||
        isSame(move.subject, last.subject) ||
        /^(text|heading)$/.test(move.subject?.found.role ?? '')));
  const isRestored = Boolean(between) && between !== before && move.effect?.views[1] === before;
  return last.kind === 'click' && closes && isRestored && !leftPage(last) && !leftPage(move);
}

/** A menu that was opened and closed again, or a link that was followed and gone back from. */
const withoutDetours: Pass = (moves) => {
  const kept: Move[] = [];
  for (const move of moves) {
    const last = kept.at(-1);
    if (last && undoes(move, last)) {
      kept.pop();
      while (leadsOn(kept.at(-1))) kept.pop();
    } else {
      if (move.reselects && last?.kind === 'click' && onlySelects(last) && onlySelects(move)) kept.pop();
      kept.push(move);
    }
  }
  return kept;
};

const COMPLAINT =
  /\b(required|invalid|must|errors?|already|cannot|can't|wrong|incorrect|not (a )?valid|please|too (short|long))\b/i;

function wasRefused({ effect, arrived }: Move): boolean {
  const complains = ({ sign, line }: Change): boolean =>
    sign !== '-' && line.message !== undefined && COMPLAINT.test(line.name);
  return effect?.invalid === true || ((arrived ?? effect)?.changes.some(complains) ?? false);
}

/** A form that was refused, corrected and sent again need be sent only once. */
const withoutRefusedTries: Pass = (moves) => {
  const sends = (move: Move | undefined): boolean => move?.kind === 'click' || isKey(move, /^Enter$/);
  return moves.filter((move, index) => {
    if (!sends(move) || move.dialog || !wasRefused(move)) return true;
    let next = index + 1;
    while (moves[next] && setsValue(moves[next] as Move)) next++;
    const again = moves[next];
    const isRetry =
      sends(again) && (isSame(again?.subject, move.subject) || [move, again].some((each) => each?.kind === 'keys'));
    return next === index + 1 || !isRetry;
  });
};

function setsSame(a: Move, b: Move): boolean {
  return (
    isSame(a.subject, b.subject) || (a.kind === 'tick' && b.kind === 'tick' && Boolean(a.group) && a.group === b.group)
  );
}

/** The one move that does what both did, if there is one. */
function joined(first: Move, second: Move): Move | undefined {
  if (first.kind === 'tick' && second.kind === 'tick' && second.group) return second;
  const { subject, url } = first;
  if (first.kind === 'text' && second.kind === 'text') {
    // The page had taken the first value, and emptied the field.
    const wasTaken = second.before === '' && first.value !== '';
    return wasTaken ? undefined : { ...second, subject, url, before: first.before };
  }
  if (first.kind === 'choice' && second.kind === 'choice') {
    const adds = !second.values && first.value !== second.value && second.shown.includes(first.value);
    return adds ? undefined : { ...second, subject, url, before: first.before };
  }
  return first.kind === 'tick' && second.kind === 'tick'
    ? { ...second, subject, url, before: first.before }
    : undefined;
}

const isUnchanged = (move: Move): boolean =>
  !leftPage(move) &&
  ((move.kind === 'tick' && move.checked === move.before) ||
    ((move.kind === 'text' || move.kind === 'choice') && move.value === move.before));

/** One move for a field, however often the person came back to it while filling in the form. */
const withFinalValues: Pass = (moves) => {
  const kept: Move[] = [];
  let formStart = 0;
  for (const move of moves) {
    const place = kept.findLastIndex((earlier, index) => index >= formStart && setsSame(earlier, move));
    const earlier = place < 0 ? undefined : kept[place];
    const both = earlier && setsValue(move) ? joined(earlier, move) : undefined;
    if (both && !leftPage(move) && move.kind !== 'tick') kept[place] = both;
    else {
      if (both) kept.splice(place, 1);
      kept.push(both ?? move);
    }
    if (!setsValue(move) || leftPage(move)) formStart = kept.length;
  }
  return kept.filter((move) => !isUnchanged(move));
};

const withSubmits: Pass = (moves) => {
  const kept: Move[] = [];
  for (const move of moves) {
    const last = kept.at(-1);
    const follows = last?.kind === 'text' && !last.submit && isSame(last.subject, move.subject);
    if (last && follows && isKey(move, /^Enter$/)) {
      const { effect, arrived, dialog, downloads, newTabs } = move;
      kept[kept.length - 1] = { ...last, submit: true, effect, arrived, dialog, downloads, newTabs };
    } else kept.push(move);
  }
  return kept;
};

/** All tries at a sign-in, through all its stages, are one `login`. Boxes that were ticked on the way stay. */
const withSignIns: Pass = (moves) => {
  const kept: Move[] = [];
  const isAside = (move: Move): boolean =>
    !move.signIn && ['tick', 'choice', 'click', 'keys', 'hover'].includes(move.kind) && !leftPage(move);
  for (let index = 0; index < moves.length; index++) {
    const first = moves[index] as Move;
    let end = index;
    for (let next = index; first.signIn && next < moves.length; next++) {
      const move = moves[next] as Move;
      if (move.signIn) end = next;
      else if (!isAside(move)) break;
    }
    const run = moves.slice(index, end + 1);
    index = end;
    if (!run.some(({ signIn }) => signIn?.stage === 'password')) {
      kept.push(...run);
      continue;
    }
    const user = run.findLast((move) => move.signIn?.user && move.kind === 'text');
    const account = user?.kind === 'text' ? user.value : undefined;
    const firstPage = run.slice(0, run.findIndex(leftPage) + 1 || undefined);
    const { tab, at, url } = first;
    kept.push(...firstPage.filter((move) => !move.signIn && setsValue(move)), { kind: 'login', account, tab, at, url });
  }
  return kept;
};

/** A hover or a scroll leads only to the press that follows it, and the same hole need be named only once. */
const withoutLeftovers: Pass = (moves) =>
  moves.filter((move, index) => {
    const [last, next] = [moves[index - 1], moves.slice(index + 1, index + 5).find((each) => !leadsOn(each))];
    if (leadsOn(move)) return next !== undefined && next.at - move.at < 1000;
    if (move.kind === 'goto' && moves[index + 1]?.kind === 'goto') return moves[index + 1]?.tab !== move.tab;
    return !(move.kind === 'missed' && last?.kind === 'missed' && last.task === move.task);
  });

const PASSES = [
  withInterruptions,
  withoutBrowserMenus,
  withoutIdle,
  withWholeChoices,
  withoutFocusing,
  withoutDetours,
  withoutRefusedTries,
  withFinalValues,
  withSignIns,
  withSubmits,
  withoutLeftovers,
];

export function tidied(moves: Move[]): Move[] {
  return PASSES.reduce((sofar, pass) => pass(sofar), moves);
}
