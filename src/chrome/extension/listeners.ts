import type { TabEvent, TabId } from '../../engine/ports.js';

export type Listener = (event: TabEvent) => void;

/** Who listens to which tab. `onLast` is told when a tab loses its last listener. */
export class TabListeners {
  private readonly byTab = new Map<TabId, Set<Listener>>();

  constructor(private readonly onLast: (tab: TabId) => void) {}

  get tabs(): TabId[] {
    return [...this.byTab.keys()];
  }

  has(tab: TabId): boolean {
    return this.byTab.has(tab);
  }

  /** Until the returned function is called. */
  add(tab: TabId, listener: Listener): () => void {
    const listeners = this.byTab.get(tab) ?? new Set();
    this.byTab.set(tab, listeners.add(listener));
    return () => {
      if (!listeners.delete(listener) || listeners.size > 0) return;
      this.byTab.delete(tab);
      this.onLast(tab);
    };
  }

  emit(tab: TabId, event: TabEvent): void {
    for (const listener of this.byTab.get(tab) ?? []) listener(event);
  }
}
