import type { Deadline } from '../../base/deadline.js';
import type { TsaaganError } from '../../base/errors.js';
import type { CssRect, Mapping } from '../../base/geometry.js';
import type { PageReply, PageRequest, Viewport } from '../../page/protocol/core.js';
import type { Act } from '../actions/act.js';
import type { Call } from '../call.js';
import type { DialogInfo } from '../ports.js';
import type { PromptControl } from '../prompts.js';
import type { Tab } from '../session/tab.js';
import type { PerceptionSource } from './perception.js';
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

/** The page as a picture shows it, for where the page itself cannot say. */
export interface PageGeometry {
  area: CssRect;
  viewport: Viewport;
  /** If the picture was of the window. */
  toScreen?: Mapping<'css', 'screen'>;
}

/** A pane that only pixels show. */
export interface OpaquePane {
  area: CssRect;
  /** Whether `scroll` moved what it shows. */
  movesBy(scroll: () => Promise<unknown>): Promise<boolean>;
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
export interface Vision extends PerceptionSource {
  /** The canvas or the unreachable frame that has the keyboard, as something to type in. */
  focused(act: Act): Promise<Target | undefined>;
  shows(visionContext: VisionContext, text: string): Promise<boolean>;
  /** Nothing if the page has nothing to watch, or its pixels cannot be had. */
  watch(act: Act): Promise<PixelWatch | undefined>;
  measure(act: Act): Promise<PageGeometry>;
  /** The largest PDF or unreachable frame in view. */
  largestPane(act: Act): Promise<OpaquePane | undefined>;
  /** `none` when the screen shows no dialog, and nothing when it cannot be read. */
  readDialog(tab: Tab, deadline: Deadline): Promise<DialogInfo | 'none' | undefined>;
  /** The button of the browser's permission prompt that grants the least. */
  findAllowButton(tab: Tab, deadline: Deadline): Promise<PromptControl | undefined>;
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
