// What a tab holds that its address does not: its web storage, and what was entered in its forms.
import type { Deadline } from '../../base/deadline.js';
import { tolerate } from '../../base/errors.js';
import type { Frame } from '../../engine/session/frame.js';
import { acrossFrames } from '../../engine/session/frames.js';
import type { Tab } from '../../engine/session/tab.js';
import type { EnteredField, WebStorage } from '../../page/protocol/inspection.js';

/** How long a page gets to draw its next field, as one choice may bring up another. */
const NEXT_FIELD_MS = 2500;
const MOST_ROUNDS = 50;

export interface TabContents {
  storage?: WebStorage | null;
  /** By the origin of their frame. */
  fields: Map<string, EnteredField[]>;
}

const unreadable = tolerate('restricted_page', 'document_gone', 'dialog_open', 'tab_crashed');
const originOf = ({ url }: Frame): string => URL.parse(url)?.origin ?? '';

export async function readContents({ top }: Tab, deadline: Deadline): Promise<TabContents> {
  const storage = await top.call('readStorage', undefined, deadline).catch(unreadable);
  const read = await acrossFrames(top, deadline, (frame, limit) =>
    limit.until('the chosen files to be read', async () => {
      const entered = await frame.call('readEntered', undefined, limit);
      return !entered.reading && entered;
    }),
  ).catch(unreadable);
  const fields = new Map<string, EnteredField[]>();
  for (const { frame, value } of read?.answers ?? [])
    fields.set(originOf(frame), [...(fields.get(originOf(frame)) ?? []), ...value.fields]);
  return { storage, fields };
}

/** Puts the fields in once, and gives those that did not hold their value before that. */
async function putOnce({ top }: Tab, { fields }: TabContents, deadline: Deadline): Promise<EnteredField[]> {
  const put = await acrossFrames(top, deadline, async (frame, limit) => {
    await frame.call('state', undefined, limit);
    const origin = originOf(frame);
    return { origin, ...(await frame.call('putEntered', { origin, fields: fields.get(origin) ?? [] }, limit)) };
  }).catch(unreadable);
  return [...fields].flatMap(([origin, entered]) => {
    const answers = put?.answers.filter(({ value }) => value.origin === origin) ?? [];
    if (answers.length === 0) return entered.filter(({ value }) => value !== '');
    const differing = answers.map(({ value }) => new Set(value.differing));
    return entered.filter(({ key }) => differing.every((keys) => keys.has(key)));
  });
}

/** Fills the page's forms as they were, and gives the fields that it did not take. */
export async function putFields(tab: Tab, contents: TabContents, deadline: Deadline): Promise<EnteredField[]> {
  let left = await putOnce(tab, contents, deadline);
  for (let round = 0; left.length > 0 && round < MOST_ROUNDS; round++) {
    const before = left.length;
    const advanced = await deadline.within(NEXT_FIELD_MS).poll(async () => {
      left = await putOnce(tab, contents, deadline);
      return left.length < before;
    });
    if (!advanced) break;
  }
  return left;
}
