import { Deadline } from '../../base/deadline.js';
import { tolerate } from '../../base/errors.js';
import type { Call } from '../../engine/call.js';
import type { Capabilities, Route, ViewportOverride } from '../../engine/capabilities.js';
import type { Guard } from '../../engine/hooks.js';
import type { Session } from '../../engine/session/session.js';
import type { Tab } from '../../engine/session/tab.js';
import { refuseFallback, refuseFallbackAt, withDebugger } from './debugger.js';

/** What a session has changed about its tabs. Each tab that it goes on to act in gets the same. */
interface Overrides {
  routes: Route[];
  viewport?: ViewportOverride;
}

const UNDO_MS = 2000;
const none: Overrides = { routes: [] };

declare module '../../engine/session/session.js' {
  interface SessionState {
    overridden?: { overrides: Overrides; tabs: Set<Tab> };
  }
}

const isNone = ({ routes, viewport }: Overrides): boolean => routes.length === 0 && !viewport;

async function apply(capabilities: Capabilities, { routes, viewport }: Overrides): Promise<void> {
  await Promise.all([capabilities.setRoutes(routes), capabilities.resize(viewport)]);
}

/** The debugger is in these tabs already, so the fallback needs no new leave. */
function reapply(session: Session, tabs: Iterable<Tab>, overrides: Overrides, deadline: Deadline): Promise<unknown>[] {
  return [...tabs]
    .filter(({ closed }) => !closed)
    .map(({ id }) =>
      session.driver
        .withCapabilities(id, deadline, (capabilities) => apply(capabilities, overrides))
        .catch(tolerate('tab_gone')),
    );
}

export function overridesOf(session: Session): Overrides {
  return session.state.overridden?.overrides ?? none;
}

export async function override(call: Call, change: Partial<Overrides>): Promise<void> {
  const { session, deadline } = call;
  const overrides = { ...overridesOf(session), ...change };
  const state = session.state.overridden ?? { overrides, tabs: new Set<Tab>() };
  const earlier = [...state.tabs];
  const current = await session.tab(deadline);
  // Undoing is always allowed, as it is how the debugger leaves.
  const adds =
    change.viewport !== undefined || overrides.routes.some((route) => !overridesOf(session).routes.includes(route));
  if (adds && state.tabs.has(current)) await refuseFallback(call, current);
  if (!isNone(overrides) && !state.tabs.has(current)) {
    await withDebugger(call, (capabilities, tab) => apply(capabilities, overrides).then(() => state.tabs.add(tab)));
  }
  if (!session.state.overridden) {
    // A person's tab outlives the session, and so may the debugger, for other sessions.
    session.signal.addEventListener(
      'abort',
      () => void Promise.allSettled(reapply(session, state.tabs, none, new Deadline(UNDO_MS))),
    );
  }
  session.state.overridden = Object.assign(state, { overrides });
  await Promise.all(reapply(session, earlier, overrides, deadline));
  if (isNone(overrides)) state.tabs.clear();
}

export const overridesGuard: Guard = {
  async admit({ call, tab }): Promise<void> {
    const state = call.session.state.overridden;
    if (state && !isNone(state.overrides) && !state.tabs.has(tab) && !tab.dialog) await override(call, {});
  },
  /** They would take the debugger along to a site on which it is not allowed. */
  async approve({ call }, intent): Promise<void> {
    if (intent.input === 'navigation' && intent.url && !isNone(overridesOf(call.session)))
      refuseFallbackAt(call, intent.url, "The session's route or viewport size");
  },
};
