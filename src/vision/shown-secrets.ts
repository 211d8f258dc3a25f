// Finds the secrets that a page shows as text, to keep them out of pictures and PDFs.
import type { Deadline } from '../base/deadline.js';
import { tolerate } from '../base/errors.js';
import { type CssRect, mapRect } from '../base/geometry.js';
import type { Frame } from '../engine/session/frame.js';
import { acrossFrames, mappingToTop } from '../engine/session/frames.js';
import type { Tab } from '../engine/session/tab.js';
import type { Span, TextExtent } from '../page/protocol/vision.js';
import { readLayout } from './capture.js';

const RESTORE_MS = 2000;

async function findInFrames(
  tab: Tab,
  extent: TextExtent,
  deadline: Deadline,
): Promise<{ frame: Frame; spans: Span[] }[]> {
  const { answers } = await acrossFrames(tab.top, deadline, (frame, limit) => frame.call('shownText', extent, limit));
  return answers.map(({ frame, value }) => ({ frame, spans: tab.session.secrets.find(value.text) }));
}

/** In the top viewport. */
export async function boxesOfShownSecrets(
  tab: Tab,
  extent: 'viewport' | 'page',
  deadline: Deadline,
): Promise<CssRect[]> {
  await tab.session.secrets.learnAt(tab);
  if (!tab.session.secrets.knowsAny() || tab.scriptless) return [];
  const boxes: CssRect[] = [];
  for (const { frame, spans } of await findInFrames(tab, extent, deadline)) {
    if (spans.length === 0) continue;
    const mapping = await mappingToTop(frame, deadline);
    boxes.push(...(await frame.call('boxesOfText', spans, deadline)).map((box) => mapRect(mapping, box)));
  }
  return boxes;
}

/** A PDF cannot be blanked afterwards, as its text is still there to copy. So the page is masked while it prints. */
export async function withSecretsConcealed<T>(tab: Tab, deadline: Deadline, print: () => Promise<T>): Promise<T> {
  // This finds the frames, whose sites may have secrets of their own.
  await readLayout(tab, deadline);
  await tab.session.secrets.learnAt(tab);
  const found = await findInFrames(tab, 'print', deadline);
  try {
    for (const { frame, spans } of found) await frame.call('concealText', spans, deadline);
    return await print();
  } finally {
    const limit = deadline.extendedBy(RESTORE_MS);
    await Promise.all(
      found.map(({ frame }) => frame.call('restoreText', undefined, limit).catch(tolerate('document_gone'))),
    );
  }
}
