import fc from 'fast-check';
import { channels } from '../support/channels.js';
import { actions } from './actions.js';
import { faults } from './faults.js';

const SEED = Number(process.env.FAULT_SEED ?? 1);

/** Every fault and every mode at least once, at the moments that have the most to lose. */
const cut = [
  ['native', 'daemon killed', 'paste', 'keydown', 2],
  ['native', 'daemon killed', 'drag', 'mousedown', 1],
  ['native', 'dialog', 'paste', 'keydown', 2],
  ['native', 'focus taken', 'type', 'input', 30],
  ['native', 'tab killed', 'drag', 'mousedown', 1],
  ['native', 'bridge killed', 'click', 'mousedown', 1],
  ['native', 'display lost', 'drag', 'mousedown', 1],
  ['applescript', 'dialog', 'type', 'keyup', 27],
  ['fresh', 'dialog', 'click', 'mousedown', 1],
  ['fresh', 'dialog from a timer', 'fill_form', 'input', 3],
  ['fresh', 'tab killed', 'click', 'mouseup', 1],
  ['fresh', 'disk full', 'fill_form', 'input', 6],
  ['fresh', 'disk read-only', 'click', 'mousedown', 1],
  ['fresh', 'socket stale', 'type', 'input', 25],
  ['live', 'dialog', 'drag', 'mousedown', 1],
  ['extension', 'extension killed', 'type', 'keyup', 10],
  ['clone', 'browser killed', 'fill_form', 'submit', 1],
].map(([mode, fault, action, type, nth]) => ({ mode, fault, action, type, nth }));

function drawMoments(mode, action, count, seed) {
  const { moments, osMoments } = actions[action];
  const all = Object.entries({ ...moments, ...(channels[mode]?.via.input === 'os' && osMoments) });
  const moment = fc.oneof(
    ...all.map(([type, max]) => fc.record({ type: fc.constant(type), nth: fc.integer({ min: 1, max }) })),
  );
  const distinct = fc.uniqueArray(moment, { minLength: count, maxLength: count, selector: ({ type }) => type });
  return fc.sample(fc.noBias(distinct), { seed, numRuns: 1 })[0];
}

function wholeMatrix() {
  const cells = Object.entries(faults).flatMap(([fault, { modes, only = Object.keys(actions) }]) =>
    modes.flatMap((mode) => only.map((action) => ({ mode, fault, action }))),
  );
  const seeds = fc.sample(fc.noBias(fc.integer()), { seed: SEED, numRuns: cells.length });
  return cells.flatMap((cell, index) =>
    drawMoments(cell.mode, cell.action, faults[cell.fault].perAction, seeds[index]).map((moment) => ({
      ...cell,
      ...moment,
    })),
  );
}

const named = (each) => [`${each.mode}, ${each.fault}, ${each.action} at ${each.type} ${each.nth}`, each];

const canHappen = ({ mode, fault }) => !(mode === 'applescript' && faults[fault].notOnMac);

/** By name. */
export const cases = new Map([...cut, ...(process.env.FULL ? wholeMatrix() : [])].filter(canHappen).map(named));
