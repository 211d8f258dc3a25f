// Only the debugger can see into a closed shadow root, and asking it costs time for each element. This keeps the list
// of elements worth asking about, from the changes to the page, so that the cost follows the change. Unlikely
// hosts are asked about only when a snapshot reads them, or a search has found nothing without them.

interface Runtime {
  call(request: string): string;
  isBadge(node: Node): boolean;
  queryAll(selector: string): Element[];
  traceWalk<T>(work: () => T): [T, Element[]];
  adoptShadowRoot(root: ShadowRoot): void;
}

const scope = globalThis as unknown as { __tsaagan: Runtime; __tsaaganRoots?: ClosedRoots };

const possibleHosts = new Set(
  'article aside blockquote body div footer h1 h2 h3 h4 h5 h6 header main nav p section span'.split(' '),
);
/** In a document up to this size, every possible host is examined once, likely or not. */
const SMALL_DOCUMENT = 400;
/** How many hosts that had no root yet are watched for getting one. */
const MOST_WATCHED = 500;

/** A text that is awaited is usually missing only because it has not come yet. */
const OVERDUE_MS = 150;
/** How long an answer keeps while the elements that it read are asked about. */
const KEEPS_MS = 250;

const isCustom = (element: Element): boolean => element.localName.includes('-');

function isLikelyHost(element: Element): boolean {
  const first = element.firstElementChild;
  return isCustom(element) || (first ? first.hasAttribute('slot') : !element.textContent?.trim());
}

class ClosedRoots {
  private readonly suspects = new Set<Element>();
  private readonly watchedRoots = new WeakSet<Node>();
  private readonly knownHosts = new WeakSet<Element>();
  private readonly asked = new WeakSet<Element>();
  private hasUnasked = false;
  private missing?: { request: string; since: number };
  private withheld?: { request: string; answer: string; at: number };
  private readonly frames = new Set<HTMLIFrameElement>();
  private readonly notUpgraded = new Set<Element>();
  private readonly sizes = new Map<Element, string | undefined>();
  private readonly arrived = new Set<Element>();
  private readonly additions = new MutationObserver((records) => this.note(records));
  // `attachShadow` on an element that is already in the page is no mutation, but it usually changes the element's size.
  private readonly growth = new ResizeObserver((entries) => {
    for (const { target, contentRect } of entries) {
      const size = `${contentRect.width}x${contentRect.height}`;
      const before = this.sizes.get(target);
      if (!before || before !== size) this.suspects.add(target);
      if (this.sizes.has(target)) this.sizes.set(target, size);
    }
  });

  constructor() {
    this.watch(document);
  }

  /** The runtime's answer, or null if `takeSuspects` must come first. */
  callIfScanned(request: string): string | null {
    // It reads nothing, and may come while a verb's own call is scanning.
    if (request.startsWith('{"method":"badge"')) return scope.__tsaagan.call(request);
    this.catchUp();
    const { withheld } = this;
    this.withheld = undefined;
    if (this.suspects.size > 0) return null;
    if (withheld?.request === request && performance.now() - withheld.at < KEEPS_MS) return withheld.answer;
    const [answer, doubted] = this.hasUnasked ? this.answerWithDoubts(request) : [scope.__tsaagan.call(request), []];
    for (const element of doubted)
      if (possibleHosts.has(element.localName) && !this.asked.has(element) && !element.shadowRoot)
        if (!scope.__tsaagan.isBadge(element)) this.suspects.add(element);
    if (this.suspects.size === 0) return answer;
    this.withheld = { request, answer, at: performance.now() };
    return null;
  }

  /** The runtime's answer, and the elements whose closed roots would make it wrong. */
  private answerWithDoubts(request: string): [string, Element[]] {
    const runtime = scope.__tsaagan;
    const { method } = JSON.parse(request);
    if (method === 'outline' || method === 'extract') return runtime.traceWalk(() => runtime.call(request));
    const answer = runtime.call(request);
    if (method !== 'search' && method !== 'countText') return [answer, []];
    const isMiss = JSON.parse(answer).value?.count === 0;
    const since = this.missing?.request === request ? this.missing.since : performance.now();
    this.missing = isMiss ? { request, since } : undefined;
    if (!isMiss || (method === 'countText' && performance.now() - since < OVERDUE_MS)) return [answer, []];
    this.hasUnasked = false;
    return [answer, runtime.queryAll([...possibleHosts].join())];
  }

  takeSuspects(): Element[] {
    const taken = [...this.suspects];
    this.suspects.clear();
    for (const element of this.sizes.keys()) if (!element.isConnected) this.stopWatchingSize(element);
    for (const element of taken) {
      this.asked.add(element);
      if (this.sizes.size >= MOST_WATCHED || this.sizes.has(element) || element.firstChild) continue;
      this.sizes.set(element, '0x0');
      this.growth.observe(element);
    }
    return taken;
  }

  adopt(root: ShadowRoot): void {
    this.withheld = undefined;
    this.knownHosts.add(root.host);
    this.stopWatchingSize(root.host);
    if (root.mode === 'closed') scope.__tsaagan.adoptShadowRoot(root);
    this.watch(root);
  }

  private stopWatchingSize(element: Element): void {
    this.sizes.delete(element);
    this.growth.unobserve(element);
  }

  private note(records: MutationRecord[]): void {
    for (const record of records) {
      if (this.arrived.size === 0 && !(record.target as ParentNode).firstElementChild) continue;
      const { addedNodes, removedNodes } = record;
      for (const node of removedNodes) this.arrived.delete(node as Element);
      for (const node of addedNodes) if (node.nodeType === Node.ELEMENT_NODE) this.arrived.add(node as Element);
    }
  }

  private catchUp(): void {
    this.note(this.additions.takeRecords());
    for (const element of this.arrived) {
      if (!element.isConnected || (element.parentElement && this.arrived.has(element.parentElement))) continue;
      this.examine(element, false);
      for (const inner of element.querySelectorAll('*')) this.examine(inner, false);
    }
    this.arrived.clear();
    for (const element of this.notUpgraded) {
      if (element.isConnected && !element.matches(':defined')) continue;
      this.notUpgraded.delete(element);
      if (element.isConnected) this.examine(element, false);
    }
    for (const frame of this.frames) {
      if (!frame.isConnected) this.frames.delete(frame);
      else if (frame.contentDocument) this.watch(frame.contentDocument);
    }
  }

  private watch(root: Document | ShadowRoot): void {
    if (this.watchedRoots.has(root)) return;
    this.watchedRoots.add(root);
    this.additions.observe(root, { childList: true, subtree: true });
    const elements = root.querySelectorAll('*');
    const thorough = root.nodeType === Node.DOCUMENT_NODE && elements.length <= SMALL_DOCUMENT;
    for (const element of elements) this.examine(element, thorough);
  }

  private examine(element: Element, thorough: boolean): void {
    const name = element.localName;
    if (name === 'iframe' || name === 'frame') this.frames.add(element as HTMLIFrameElement);
    if ((!possibleHosts.has(name) && !isCustom(element)) || scope.__tsaagan.isBadge(element)) return;
    if (element.shadowRoot) this.watch(element.shadowRoot);
    else if (!this.knownHosts.has(element) && (thorough || isLikelyHost(element))) this.suspects.add(element);
    else this.hasUnasked = true;
    if (isCustom(element) && !element.matches(':defined')) this.notUpgraded.add(element);
  }
}

if (!Object.hasOwn(scope, '__tsaaganRoots')) scope.__tsaaganRoots = new ClosedRoots();
