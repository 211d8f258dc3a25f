import type { Deadline } from '../../base/deadline.js';
import type { TsaaganError } from '../../base/errors.js';
import type { CssPoint, CssRect, ScreenPoint } from '../../base/geometry.js';
import type { PageReply, PageRequest, Query, Want } from '../../page/protocol/core.js';
import type { Act } from '../actions/act.js';
import type { StepResult } from '../actions/step.js';
import type { Entry } from '../actions/typing.js';
import type { Call } from '../call.js';
import type { DialogInfo, InputDevice } from '../ports.js';
import type { Tab } from '../session/tab.js';
import type { Target } from './targets.js';

/** Where to read pixels, for how long, and in which language. */
export interface VisionContext {
  tab: Tab;
  deadline: Deadline;
  lang?: string;
}

export function visionContextOf({ args, session, deadline }: Call, tab: Tab): VisionContext {
  return { tab, deadline, lang: (args.lang as string | undefined) ?? session.lang };
}

/** What a target has when it is known by its pixels. Its element is only the canvas or the frame that shows it. */
export interface PixelTarget {
  /** The page is told nothing of the pointer or the keys there. */
  blind: boolean;
  /** Where it was seen, if the picture was of the window. */
  onScreen?: ScreenPoint;
  /** The lines that were read along with it. */
  surroundings: string[];
  /** Fails unless it still shows where it did. */
  confirm(act: Act): Promise<void>;
  /** Types into it, and reads the text back from the screen. */
  enter(act: Act, device: InputDevice, target: Target, entry: Entry): Promise<StepResult>;
}

/** Compares the screen with how it looked just before the input. */
export interface PixelWatch {
  /** `restless` pixels change all the time, and so prove nothing. */
  readonly verdict: 'same' | 'changed' | 'restless';
  update(deadline: Deadline): Promise<void>;
  /** Makes the screen as it is now the one to compare with. */
  restart(deadline: Deadline): Promise<void>;
  showed(text: string, deadline: Deadline): Promise<boolean>;
  /** As lines of `verify.changes`. */
  describe(deadline: Deadline): Promise<string[]>;
}

/** Perception from pixels, for where the DOM has no answer. */
export interface Vision {
  /** With `thorough`, also reads images, and scrolls to what is out of view. With `whole`, takes no part of a line. */
  locate(
    act: Act,
    query: Query,
    want: Want,
    options: { thorough?: boolean; whole?: boolean; first?: boolean },
  ): Promise<Target | undefined>;
  /** The canvas or the unreachable frame that has the keyboard, as something to type in. */
  focused(act: Act): Promise<Target | undefined>;
  shows(visionContext: VisionContext, text: string): Promise<boolean>;
  /** Nothing if the page has nothing to watch, or its pixels cannot be had. */
  watch(act: Act): Promise<PixelWatch | undefined>;
  /** Places the pointer by a picture of the window, where no page will say where it is. */
  moveTo(act: Act, device: InputDevice, point: CssPoint): Promise<void>;
  /** Drags by a picture of the window, on a page that takes no script. */
  drag(act: Act, device: InputDevice, source: Target, end: CssPoint): Promise<void>;
  /** Turns the wheel over a target or the middle of the view, where the DOM cannot tell what scrolls. */
  wheel(act: Act, target: Target | undefined, by: (pane: CssRect) => CssPoint): Promise<void>;
  /** `none` when the screen shows no dialog, and nothing when it cannot be read. */
  readDialog(tab: Tab, deadline: Deadline): Promise<DialogInfo | 'none' | undefined>;
  /** Answers in place of a page that takes no script. Throws `refusal` for what pixels cannot do. */
  answerByPixels(tab: Tab, request: PageRequest, refusal: TsaaganError, deadline: Deadline): Promise<PageReply>;
}

/** The pause between two readings of the screen, which leaves the processor to the page. */
const REST_MS = 60;

/** How long the DOM may have to show a text before the pixels are read for it too. */
const DOM_FIRST_MS = 250;

interface WatchedText {
  restUntil: number;
  /** As of the latest reading to end. */
  shown?: boolean;
  failure?: unknown;
}

/** Keeps reading the screen for texts while the caller polls the DOM, which must not wait for OCR. */
export class TextWatcher {
  private readonly watcher = new Map<string, WatchedText>();

  constructor(private readonly shows: (text: string) => Promise<boolean>) {}

  /** Whether the text shows, or nothing while that is not known. */
  poll(text: string, domFirst: boolean): boolean | undefined {
    const watched = this.watcher.get(text) ?? { restUntil: performance.now() + (domFirst ? DOM_FIRST_MS : 0) };
    const { failure } = watched;
    watched.failure = undefined;
    this.watcher.set(text, watched);
    if (failure) throw failure;
    if (performance.now() >= watched.restUntil) void this.read(text, watched);
    return watched.shown;
  }

  private async read(text: string, watched: WatchedText): Promise<void> {
    watched.restUntil = Number.POSITIVE_INFINITY;
    try {
      watched.shown = await this.shows(text);
    } catch (error) {
      watched.failure = error;
    }
    watched.restUntil = performance.now() + REST_MS;
  }
}
