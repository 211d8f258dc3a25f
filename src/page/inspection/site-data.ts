import { TsaaganError } from '../../base/errors.js';
import type { InspectionApi } from '../protocol/inspection.js';

const hasStorage = (): boolean => /^https?:/.test(window.origin);

function entriesOf(storage: Storage): [string, string][] {
  // `Object.entries` would miss a key that is named like one of Storage's own members.
  return Array.from({ length: storage.length }, (_, index) => {
    const key = storage.key(index) ?? '';
    return [key, storage.getItem(key) ?? ''];
  });
}

export const readStorage: InspectionApi['readStorage'] = () =>
  hasStorage() ? { origin: window.origin, local: entriesOf(localStorage), session: entriesOf(sessionStorage) } : null;

export const writeStorage: InspectionApi['writeStorage'] = ({ origin, local, session }) => {
  if (origin !== window.origin) throw new TsaaganError('origin_mismatch', `The tab has left ${origin}.`, 'Try again.');
  try {
    for (const [key, value] of local) localStorage.setItem(key, value);
    for (const [key, value] of session) sessionStorage.setItem(key, value);
  } catch {
    throw new TsaaganError(
      'too_large',
      `The storage of ${origin} is full or switched off.`,
      'Empty it with `reset`, and try again.',
    );
  }
};

export function clearSessionStorage(): void {
  if (hasStorage()) sessionStorage.clear();
}

export const loadedResources: InspectionApi['loadedResources'] = () => {
  const types: Record<string, string> = {
    navigation: 'document',
    iframe: 'document',
    xmlhttprequest: 'xhr',
    img: 'image',
  };
  const entries = ['navigation', 'resource'].flatMap(
    (type) => performance.getEntriesByType(type) as PerformanceResourceTiming[],
  );
  return entries.map(({ name, initiatorType, responseStatus, startTime, responseEnd }) => ({
    url: name,
    type: types[initiatorType] ?? initiatorType,
    status: responseStatus,
    ts: Math.round(performance.timeOrigin + startTime),
    durationMs: Math.round(responseEnd - startTime),
  }));
};
