import type { Span } from '../page/protocol/vision.js';
import type { Tab } from './session/tab.js';

/** What pictures and PDFs need of the redactor. A page's text comes here, so that no secret has to go to a page. */
export interface SecretFinder {
  /** Learns the secrets of the sites that the tab shows. */
  learnAt(tab: Tab): Promise<void>;
  knowsAny(): boolean;
  find(text: string): Span[];
  /** Which of the words that OCR read, by index, belong to a secret. */
  findInReading(words: string[]): Set<number>;
}
