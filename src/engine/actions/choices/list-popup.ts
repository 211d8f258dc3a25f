import { TsaaganError, tolerate } from '../../../base/errors.js';
import type { ListState } from '../../../page/protocol/choices.js';
import type { Found, NodeId } from '../../../page/protocol/core.js';
import type { NamedKey } from '../../keys.js';
import { type Target, targetOf } from '../../targets/targets.js';
import type { Act } from '../act.js';
import { click } from '../pointing.js';
import { pressKeys } from '../pressing.js';
import { searchByScrolling } from '../scroll-search.js';
import { enterText } from '../typing.js';

/** How long a list may take to open, to answer a search, to show what it has before one, and to close. */
const OPENING_MS = 1500;
const SEARCHING_MS = 3000;
const DRAWING_MS = 300;
const CLOSING_MS = 400;

/** Opens, searches, scrolls and closes one list that is not a `<select>`. */
export class ListPopup {
  /** What the search box held before we typed in it. */
  private typedOver?: { box: Target; text: string };

  constructor(
    private readonly act: Act,
    readonly trigger: Target,
  ) {}

  read(wanted?: string, except?: NodeId[]): Promise<ListState> {
    return this.act.ask(this.trigger, 'readList', { wanted, except });
  }

  /** The state once `holds`, or the last one when the time is up. A list that shows that it is busy gets longer. */
  async until(
    ms: number,
    holds: (state: ListState) => boolean,
    wanted?: string,
    except?: NodeId[],
  ): Promise<ListState> {
    const patience = this.act.deadline.within(ms);
    let state!: ListState;
    await this.act.deadline.poll(async () => {
      state = await this.read(wanted, except);
      return holds(state) || (patience.expired && !state.busy);
    });
    return state;
  }

  target(found: Found): Target {
    return targetOf(this.trigger.frame, found);
  }

  /** The trigger's name may be the choice that it shows, so it is looked at anew. */
  private async clickTrigger(): Promise<void> {
    await click(this.act, this.target(await this.act.ask(this.trigger, 'listTrigger', undefined)));
  }

  async open(wanted?: string): Promise<ListState> {
    const before = await this.read(wanted);
    if (before.popup !== 'closed') return before;
    await this.clickTrigger();
    const isReady = ({ offered, searchBox, popup }: ListState): boolean =>
      offered.length > 0 || (searchBox !== undefined && popup === 'open');
    // One that is searched may show nothing until there is text.
    return this.until(before.searchBox ? DRAWING_MS : OPENING_MS, isReady, wanted);
  }

  /** Looks among the options that show, then by searching, then by scrolling. */
  async find(wanted: string, opened: ListState): Promise<ListState> {
    const found = ({ matches }: ListState): boolean => matches.length > 0;
    let state = found(opened) || !opened.busy ? opened : await this.until(0, found, wanted);
    if (!found(state) && state.searchBox) {
      await this.search(this.target(state.searchBox), wanted);
      const searched = await this.until(SEARCHING_MS, found, wanted);
      state = found(searched)
        ? await this.atRest(searched, wanted)
        : { ...searched, offered: state.offered.concat(searched.offered) };
    }
    return found(state) ? state : this.scrollUntil(found, state, wanted);
  }

  /** Results may come in more than one batch, each of which moves the options. */
  private async atRest(state: ListState, wanted?: string): Promise<ListState> {
    const next = await this.read(wanted);
    return next.drawn === state.drawn || this.act.deadline.expired ? next : this.atRest(next, wanted);
  }

  private async search(box: Target, text: string): Promise<void> {
    this.typedOver ??= { box, text: box.found.value ?? '' };
    // A list may complete the text as it is typed.
    await enterText(this.act, box, { text, existing: 'replace' }).catch(tolerate('value_mismatch'));
  }

  async scrollUntil(holds: (state: ListState) => boolean, start: ListState, wanted?: string): Promise<ListState> {
    if (holds(start) || start.undrawnIn === undefined) return start;
    this.act.allowMore(20_000);
    const { found, unfinished } = await searchByScrolling(
      this.act,
      { ...this.trigger, node: start.undrawnIn },
      async () => {
        const state = await this.read(wanted);
        return holds(state) ? state : undefined;
      },
    );
    if (unfinished)
      throw new TsaaganError('timeout', 'The list was not searched to its end in time.', 'Allow more with timeout=MS.');
    return found ? this.atRest(found, wanted) : start;
  }

  /** Takes back a search that found nothing. */
  async undoSearch(): Promise<void> {
    const { searchBox } = await this.read();
    if (!this.typedOver || !searchBox) return;
    await this.search(this.target(searchBox), this.typedOver.text);
  }

  /** A click marks the chip where that is possible. Elsewhere Backspace takes the last one. */
  async erase(chip: Found): Promise<void> {
    await click(this.act, this.target(chip));
    await this.press('Backspace');
  }

  private press(key: NamedKey): Promise<unknown> {
    return pressKeys(this.act, [{ modifiers: [], key }]).catch(tolerate('focus_lost'));
  }

  /** Escape is tried last inside a dialog, which it might close too. Gives the state that it is left in. */
  async close(mayCloseItself: boolean): Promise<ListState> {
    const isClosed = ({ popup }: ListState): boolean => popup !== 'open';
    let state = await this.until(mayCloseItself ? CLOSING_MS : 0, isClosed);
    const toggle = (): Promise<unknown> => this.clickTrigger().catch(tolerate('covered', 'not_visible'));
    const dismiss = (): Promise<unknown> => this.press('Escape');
    for (const attempt of state.inDialog ? [toggle, dismiss] : [dismiss, toggle]) {
      if (isClosed(state)) break;
      await attempt();
      state = await this.until(CLOSING_MS, isClosed);
    }
    return state;
  }
}
