import { table } from '../pages.js';
import { prepareVerb, verbWork } from '../verb-work.js';

const row = (verb, size, more) => ({
  name: `${verb}, ${size}`,
  samples: 3,
  prepare: async (lab, name) => prepareVerb(lab, await lab.tsaagan(name.split(' ')[1]), verb, { more }),
});

export default {
  title: 'Each verb in each mode, at the daemon',
  optional: true,
  contenders: ['Tsaagan fresh', 'Tsaagan live', 'Tsaagan extension', 'Tsaagan native'],
  rows: [
    ...Object.keys(verbWork).map((verb) => row(verb, 'small page')),
    ...Object.keys(verbWork).map((verb) => row(verb, '5,000 rows', table(5000))),
  ],
};
