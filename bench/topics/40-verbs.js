import { prepareVerb, verbRows } from '../verb-work.js';

export default {
  title: 'Each verb in each mode, at the daemon',
  contenders: ['Tsaagan fresh', 'Tsaagan live', 'Tsaagan extension', 'Tsaagan native'],
  rows: verbRows(async (lab, name, verb, more) =>
    prepareVerb(lab, await lab.tsaagan(name.split(' ')[1]), verb, { more }),
  ),
};
