import type { CssRect } from '../../base/geometry.js';
import type { OutlineOptions } from '../protocol/core.js';

/** How much more an outline may hold above and below the viewport. What is in view costs nothing. */
export class OutlineBudget {
  private readonly room: { above: number; below: number };
  private readonly height = innerHeight;

  constructor(private readonly options: OutlineOptions) {
    this.room = { above: options.budget / 2, below: options.budget };
  }

  awayOf(box: CssRect): number {
    if (this.options.fromTop) return 1;
    return box.y > this.height ? box.y - this.height : Math.min(0, box.y + box.height);
  }

  hasRoom(away: number, behindModal: boolean): boolean {
    return away === 0 || (!behindModal && this.room[away < 0 ? 'above' : 'below'] > 0);
  }

  spend(away: number, characters: number): void {
    if (away !== 0) this.room[away < 0 ? 'above' : 'below'] -= characters;
  }
}
