import { viewport } from '../dom/layout.js';
import { clip } from '../dom/text.js';
import type { PageState } from '../protocol/core.js';
import { lastRequestAgoMs } from './requests.js';

export function pageState(): PageState {
  const [timing] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  const failed = location.protocol === 'chrome-error:';
  return {
    title: clip(document.title, 300),
    ready: document.readyState,
    hidden: document.hidden,
    status: timing?.responseStatus ?? 0,
    loadError: failed
      ? document.querySelector('.error-code')?.textContent?.trim() || 'the page could not be loaded'
      : undefined,
    historyKey: window.navigation?.currentEntry?.id ?? '',
    lastRequestAgoMs: lastRequestAgoMs(),
    viewport: viewport(),
  };
}
