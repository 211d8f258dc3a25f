import { afterEach, describe, expect, test } from 'vitest';
import { readPdf } from '../apps/pdf.js';
import { useSite, useTsaagan } from '../support/index.js';
import { personAt, stoppingTests } from '../support/stopping.js';

const site = useSite();

describe.for(['live', 'extension', 'fresh'])('%s, with a window', (channel) => {
  const tsaagan = useTsaagan({ channel, display: true, start: channel === 'fresh' ? { headless: false } : {} });
  afterEach(() => tsaagan.call('resume'));
  stoppingTests(tsaagan, site);

  test('the badge is not printed', async () => {
    await tsaagan.open(site.page('<p>Invoice</p>'));
    await personAt(tsaagan).sees('acting');
    expect((await readPdf((await tsaagan.ok('pdf')).path)).text).toBe('Invoice');
  });
});
