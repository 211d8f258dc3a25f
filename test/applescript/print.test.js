import { expect, test } from 'vitest';
import { useSite, useTsaagan } from '../support/index.js';

const site = useSite();
const tsaagan = useTsaagan({ channel: 'applescript' });

test('an answer given in advance is never spent on the print preview', { timeout: 120_000 }, async () => {
  const page = await tsaagan.open(
    site.page(`<button onclick="saw('printing'); print(); saw('closed')">Print receipt</button> <button>Next</button>`),
  );
  await tsaagan.ok('handle_dialog', { accept: true });
  for (const text of ['Print receipt', 'Next']) {
    const { verify } = await tsaagan.call('click', { text, timeout: 6000 });
    expect(verify.dialog?.accepted).toBeUndefined();
  }
  expect(page.log.saw).toEqual(['printing']);
  // The preview is still there to be cancelled, with no file panel in front of it.
  await tsaagan.ok('handle_dialog', { accept: false, timeout: 20_000 });
  await expect.poll(() => page.log.saw).toEqual(['printing', 'closed']);
});
