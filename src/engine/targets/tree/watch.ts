import type { Deadline } from '../../../base/deadline.js';
import { plainWords } from '../../../base/words.js';
import type { OpaqueRegion } from '../../../page/protocol/vision.js';
import type { Tab } from '../../session/tab.js';
import { formatLine } from '../lines.js';
import type { PixelWatch } from '../vision.js';
import { lineOf, type RefMaker } from './lines.js';
import { readTree, type TreeItem, type TreeView } from './view.js';

const MOST_LISTED = 12;

/** Tells an action's effect in a region from its elements, in which a focus ring or a hover style is no change. */
export class TreeWatch implements PixelWatch {
  verdict: PixelWatch['verdict'] = 'same';
  private latest: TreeView;

  constructor(
    private readonly tab: Tab,
    private before: TreeView,
    private readonly region: OpaqueRegion,
    private readonly refOf: RefMaker,
  ) {
    this.latest = before;
  }

  async update(deadline: Deadline): Promise<void> {
    this.latest = (await readTree(this.tab, deadline, this.region)) ?? this.latest;
    const [was, is] = [this.before, this.latest].map((view) => view.items.map((item) => this.wordsOf(view, item)));
    const withoutNumbers = (lines: string[] = []): string =>
      lines.map((line) => (line.startsWith('text') ? line.replace(/\d+/g, '0') : line)).join('\n');
    // A number in a text may be a countdown.
    if (withoutNumbers(was) !== withoutNumbers(is)) this.verdict = 'changed';
    else this.verdict = was?.join() === is?.join() ? 'same' : 'restless';
  }

  async restart(deadline: Deadline): Promise<void> {
    await this.update(deadline);
    Object.assign(this, { before: this.latest, verdict: 'same' });
  }

  async showed(text: string): Promise<boolean> {
    return plainWords(this.before.items.map(({ name }) => name).join(' ')).includes(plainWords(text));
  }

  async describe(): Promise<string[]> {
    const only = (view: TreeView, other: TreeView): TreeItem[] => {
      const others = new Set(other.items.map((item) => this.wordsOf(other, item)));
      return view.items.filter((item) => !others.has(this.wordsOf(view, item))).slice(0, MOST_LISTED);
    };
    const { tab, before, latest } = this;
    const added = only(latest, before).map((item) => lineOf(tab, latest, item, this.refOf));
    return [
      ...added.map((line) => `+ ${formatLine(line, line.ref?.())}`),
      ...only(before, latest)
        .filter(({ role, name }) => !added.some((line) => line.role === role && line.name === name))
        .map((item) => `- ${this.wordsOf(before, item)}`),
    ];
  }

  private wordsOf(view: TreeView, item: TreeItem): string {
    return formatLine(lineOf(this.tab, view, item, this.refOf));
  }
}
