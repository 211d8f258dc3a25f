import type { CssPoint, ScreenPoint, ScreenRect } from '../../../src/base/geometry.js';
import type { Chord } from '../../../src/engine/keys.js';
import type { PointerObserver } from '../../../src/engine/ports.js';
import type { DesktopState, OsBackend, TabFocusState } from '../../../src/native/os-backend.js';
import type { PointerSample } from '../../../src/page/protocol/core.js';

export const BROWSER = { id: 'browser-1', name: 'Chromium' };
export const EDITOR = { id: 'editor-1', name: 'Editor' };

/** A screen with one browser window on it. `sent` has all input, with where it landed in the page or who got it. */
export class FakeDesktop implements OsBackend {
  front = BROWSER;
  locked = false;
  cover?: string;
  tabSelected = true;
  /** Whether raising works, and whether it lifts the window above `cover`. */
  raisable = true;
  coverStays = false;
  bounds: ScreenRect = { x: 100, y: 50, width: 800, height: 700 };
  /** Where the viewport really lies, and how large. */
  origin = { x: 100, y: 150 };
  size = { width: 800, height: 600 };
  scale = 1;
  pixelRatio = 1;
  /** How late the page sees a move, and where it sees none. */
  lagMs = 0;
  hides = (_point: CssPoint): boolean => false;
  pointer: ScreenPoint = { x: 0, y: 0 };
  moves = 0;
  buttonHeld = false;
  clipboard = 'copied earlier';
  readonly sent: string[] = [];
  /** Runs after each entry of `sent`. */
  afterInput = (): void => undefined;
  readonly escapeListeners = new Set<() => void>();
  private lastInputAt = Number.NEGATIVE_INFINITY;
  private seen: PointerSample | null = null;

  get inPage(): CssPoint {
    return { x: (this.pointer.x - this.origin.x) / this.scale, y: (this.pointer.y - this.origin.y) / this.scale };
  }

  get observer(): PointerObserver {
    const { size, bounds, pixelRatio } = this;
    const { x: screenX, y: screenY, width: outerWidth, height: outerHeight } = bounds;
    const grid = [0.5, 0.1, 0.9].flatMap((x) =>
      [0.5, 0.1, 0.9].map((y) => ({ x: x * size.width, y: y * size.height })),
    );
    return {
      viewport: { ...size, screenX, screenY, outerWidth, outerHeight, pixelRatio, scrollX: 0, scrollY: 0 },
      sample: async () => this.seen,
      clearPoints: async () => grid.filter((point) => !this.hides(point)),
    };
  }

  /** The person presses a key, or moves the mouse to `point`. */
  personActs(point?: ScreenPoint): void {
    this.lastInputAt = performance.now();
    this.pointer = point ?? this.pointer;
  }

  async desktopState(): Promise<DesktopState> {
    return { locked: this.locked, front: this.front, cover: this.cover, idleMs: performance.now() - this.lastInputAt };
  }

  async tabFocusState(): Promise<TabFocusState> {
    const tabInFront = this.front === BROWSER && this.tabSelected;
    return { ...(await this.desktopState()), tabInFront, bounds: this.bounds };
  }

  async raise(): Promise<void> {
    if (this.raisable) Object.assign(this, { front: BROWSER, tabSelected: true });
    if (!this.coverStays) this.cover = undefined;
  }

  async restoreFocus(id: string): Promise<void> {
    this.front = id === EDITOR.id ? EDITOR : { id, name: BROWSER.name };
  }

  guessScale = async (pixelRatio: number): Promise<number> => pixelRatio;
  pointerPosition = async (): Promise<ScreenPoint> => this.pointer;

  async movePointer(point: ScreenPoint): Promise<void> {
    this.pointer = point;
    this.lastInputAt = performance.now();
    const count = ++this.moves;
    const { x, y } = this.inPage;
    if (x < 0 || y < 0 || x >= this.size.width || y >= this.size.height || this.cover || this.hides({ x, y })) return;
    const show = (): void => {
      this.seen = { x, y, screenX: point.x, screenY: point.y, count };
    };
    if (this.lagMs > 0) setTimeout(show, this.lagMs);
    else show();
  }

  click = async (): Promise<void> => this.record('click');
  wheel = async (x: number, y: number): Promise<void> => this.record(`wheel ${x},${y}`);
  typeText = async (text: string): Promise<void> => this.record(`type ${text}`);
  press = async ({ key, modifiers }: Chord): Promise<void> => this.record(`press ${[...modifiers, key].join('+')}`);

  async setLeftButton(down: boolean): Promise<void> {
    this.buttonHeld = down;
    this.record(down ? 'down' : 'up');
  }

  async overrideClipboard(text: string): Promise<() => Promise<void>> {
    const before = this.clipboard;
    this.clipboard = text;
    return async () => {
      this.clipboard = before;
    };
  }

  watchEscape(onPress: () => void): () => void {
    this.escapeListeners.add(onPress);
    return () => this.escapeListeners.delete(onPress);
  }

  releaseStuckInput = async (): Promise<void> => undefined;
  fillFilePanel = async (): Promise<boolean> => false;
  windowShowing = async (): Promise<undefined> => undefined;
  captureWindow = (): never => {
    throw new Error('The fake desktop has no pixels.');
  };
  close = async (): Promise<void> => undefined;

  private record(input: string): void {
    this.lastInputAt = performance.now();
    this.sent.push(this.front.name === BROWSER.name ? input : `${input} in ${this.front.name}`);
    this.afterInput();
  }
}
