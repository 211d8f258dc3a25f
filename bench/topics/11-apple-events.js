import assert from 'node:assert/strict';
import { standInMac } from '../../test/applescript/mac.js';
import { onMac } from '../../test/support/channels.js';
import { prepareVerb, verbWork } from '../verb-work.js';

const kinds = {
  event: { name: 'Apple Events, settling included', unit: 'events', clickGoal: '8, settling aside' },
  spawn: { name: 'processes started', unit: 'processes', clickGoal: '0' },
};

const counting = (verb, kind) => async (lab) => {
  const tsaagan = await lab.tsaagan('applescript');
  const mac = standInMac(tsaagan.env);
  const count = () => mac.log().filter((line) => line.startsWith(kind)).length;
  assert(count() > 0, `The stand-in logs no ${kind}, not even for \`start\`.`);
  const measure = async (call) => {
    const before = count();
    return { result: await call(), value: count() - before };
  };
  return prepareVerb(lab, tsaagan, verb, { measure });
};

// Counts carry over from the stand-in to a Mac; times do not. A real Mac keeps no such log.
export default {
  title: 'The macOS path, counted on the stand-in',
  contenders: ['Tsaagan'],
  rows: (onMac ? [] : Object.keys(verbWork)).flatMap((verb) =>
    Object.entries(kinds).map(([kind, { name, unit, clickGoal }]) => ({
      name: `${verb}: ${name}`,
      unit,
      goal: verb === 'click' ? clickGoal : undefined,
      samples: 3,
      optional: !['click', 'type', 'snapshot'].includes(verb),
      prepare: counting(verb, kind),
    })),
  ),
};
