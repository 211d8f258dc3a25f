import { Deadline } from '../../../base/deadline.js';

/** A promised request may never come, if it is blocked. */
const PATIENCE_MS = 250;

interface Sighting {
  url: string;
  by: 'page' | 'browser';
  deadline: Deadline;
}

/**
 * On a busy machine the browser can learn of a request well after the page has made it. This pairs what the page says
 * it asked for with what the browser has reported, in whichever order they come.
 */
export class PromisedRequests {
  private unpaired: Sighting[] = [];

  note(by: Sighting['by'], address: string): void {
    const [url = ''] = address.split('#');
    this.unpaired = this.unpaired.filter(({ deadline }) => !deadline.expired);
    const partner = this.unpaired.findIndex((other) => other.url === url && other.by !== by);
    if (partner >= 0) this.unpaired.splice(partner, 1);
    else this.unpaired.push({ url, by, deadline: new Deadline(PATIENCE_MS) });
  }

  /** Resolves once the browser has reported all that the page has asked for so far. */
  async kept(): Promise<void> {
    for (const promise of this.unpaired.filter(({ by }) => by === 'page')) {
      await promise.deadline.poll(() => !this.unpaired.includes(promise));
    }
  }
}
