import type { TabEvent } from '../../../engine/ports.js';

/** The hook, in the page's own world, speaks to the relay, in ours, by this event on `window`. */
export const REPORT_EVENT = 'tsaagan:report';

/** A page can forge these, and gains nothing by it: it could as well log, fetch, or open the dialog. */
export type HookReport =
  Extract<TabEvent, { kind: 'console' | 'dialog' | 'dialogClosed' }> | { kind: 'fetching'; url: string };

/** What the relay tells the service worker. */
export type Report = HookReport | Extract<TabEvent, { kind: 'pushed' }> | { kind: 'downloading'; url: string };

/** As much of an address as is needed to recognise it. A `data:` URL is the whole file. */
export const shortUrl = (url: string): string => url.slice(0, 2000);

export type IsolatedWorld = typeof globalThis & {
  __tsaagan?: { call(request: string): string };
  __tsaaganRelay?: {
    /** Resolves when the service worker has all reports so far. Gives nothing when it has them already. */
    catchUp(): Promise<unknown> | undefined;
  };
};
