import type { Deadline } from '../../base/deadline.js';
import { tolerate } from '../../base/errors.js';
import { inBackground, type Link } from './link.js';

const USUAL_PAINT_MS = 100;
const LONGEST_HOLD_MS = 3000;

/** Chrome goes on showing the old page until the new one has drawn, and drops all presses and keys meanwhile. */
export class FirstFrame {
  /** The browser was launched with the flag that turns this off. */
  neverHoldsInput = false;
  private drawn = false;

  constructor(
    private readonly link: Link,
    isTopFrame: (frameId: string) => boolean,
  ) {
    link.on('Page.lifecycleEvent', ({ frameId, name }) => {
      if (isTopFrame(frameId) && (name === 'init' || name === 'firstContentfulPaint')) this.drawn = name !== 'init';
    });
    inBackground(link.send('Page.setLifecycleEventsEnabled', { enabled: true }));
  }

  async arrived(deadline: Deadline): Promise<void> {
    if (this.neverHoldsInput || (await deadline.within(USUAL_PAINT_MS).poll(() => this.drawn))) return;
    // No paint is reported for a page with no content, or one that drew before we came. A capture waits for a frame.
    const frame = this.link.send('Page.captureScreenshot', { format: 'jpeg', quality: 0, optimizeForSpeed: true });
    await deadline
      .within(LONGEST_HOLD_MS)
      .race(frame, 'the page to draw')
      .catch(tolerate('timeout', 'document_gone', 'restricted_page', 'internal'));
    this.drawn = true;
  }
}
