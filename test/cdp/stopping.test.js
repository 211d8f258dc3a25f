import { afterEach, describe } from 'vitest';
import { useSite, useTsaagan } from '../support/index.js';
import { stoppingTests } from '../support/stopping.js';

const site = useSite();

describe.for(process.env.FULL ? ['live', 'extension', 'fresh'] : ['live'])('%s, with a window', (channel) => {
  const tsaagan = useTsaagan({ channel, display: true, start: channel === 'fresh' ? { headless: false } : {} });
  afterEach(() => tsaagan.call('resume'));
  stoppingTests(tsaagan, site);
});
