import { type CallerRules, isModel, rulesFromEnvironment } from '../../base/caller-rules.js';
import { TsaaganError } from '../../base/errors.js';
import type { Caller, DaemonCall } from '../../engine/call.js';
import type { Session } from '../../engine/session/session.js';
import { AllowList } from './allow-list.js';
import type { Pace } from './pace.js';

export { isModel };

/** What the user chose at `start`. */
export interface ChosenRules {
  /** Whether consequential actions are held. Left out, they are wherever the browser may hold the user's accounts. */
  confirm?: boolean;
  allow?: string[];
  files?: boolean;
  /** For sites that have no pace of their own. */
  pace?: Pace;
}

/** What is in force for one caller in one session. */
export type Rules = Omit<ChosenRules, 'allow'> & { allow?: AllowList };

declare module '../../engine/session/session.js' {
  interface SharedBrowser {
    /** Those of the first session that the user started on it. The sessions that join it follow them. */
    rules?: ChosenRules;
    /** If a model started it: those of the browser that it could have joined instead. They bind models only. */
    inheritedRules?: ChosenRules;
  }
  interface SessionState {
    chosenRules?: ChosenRules;
    /** Whose verb runs, or ran last. */
    caller?: Pick<Caller, 'face' | 'rules'>;
    /** The latest, as long lists take time to intersect. */
    allowList?: { key: string; list: AllowList | undefined };
  }
}

const ofDaemon = rulesFromEnvironment();

function allowListOf({ state }: Session, lists: (string[] | undefined)[]): AllowList | undefined {
  const key = JSON.stringify(lists);
  if (state.allowList?.key !== key) {
    const [first, ...others] = lists.flatMap((entries) => (entries ? new AllowList(entries) : []));
    state.allowList = { key, list: first && others.reduce((both, other) => both.intersect(other), first) };
  }
  return state.allowList.list;
}

/**
 * For the user, what they chose for the session comes first. A model gets the stricter of that and its own rules,
 * and from a browser that it joined nothing that loosens.
 */
export function rulesOf(session: Session, caller = session.state.caller): Rules {
  const own = session.state.chosenRules ?? {};
  const forModel = caller !== undefined && isModel(caller);
  const joined = session.browser.rules ?? (forModel ? session.browser.inheritedRules : undefined) ?? {};
  const brought = caller?.rules ?? {};
  const pace = own.pace ?? joined.pace;
  if (forModel) {
    return {
      allow: allowListOf(session, [own.allow ?? joined.allow ?? ofDaemon.allow, brought.allow]),
      confirm: brought.confirm ?? own.confirm ?? (joined.confirm || ofDaemon.confirm),
      files: own.files,
      pace: pace === 'human' ? pace : (brought.pace ?? pace),
    };
  }
  return {
    allow: allowListOf(
      session,
      own.allow ? [own.allow] : [joined.allow, brought.allow ?? (joined.allow ? undefined : ofDaemon.allow)],
    ),
    confirm: own.confirm ?? brought.confirm ?? joined.confirm ?? ofDaemon.confirm,
    files: own.files ?? joined.files,
    pace,
  };
}

/** Makes `caller` the one whose rules the guards apply. It must hold the session's turn. */
export function setCaller(session: Session, { face, rules }: Caller): void {
  session.state.caller = { face, rules };
  if (rules?.fallback === false) session.fallback = false;
}

/** Notes the rules of a `start`. Those of the user's environment stay with the session, unless it has its own. */
export function chooseRules({ caller, hub }: DaemonCall, session: Session, given: ChosenRules): void {
  const { state, browser } = session;
  if (caller.face === 'mcp') browser.inheritedRules ??= hub.runningBrowsers.findLast(({ rules }) => rules)?.rules;
  if (isModel(caller)) return;
  // In place, since the browser may share the object.
  const rules = state.chosenRules ?? {};
  rules.allow = given.allow ?? rules.allow ?? rulesOf(session, caller).allow?.entries;
  rules.confirm = given.confirm ?? rules.confirm ?? caller.rules?.confirm;
  rules.files = given.files ?? rules.files;
  rules.pace = given.pace ?? rules.pace;
  state.chosenRules = rules;
  browser.rules ??= rules;
}

/** For a session that takes the place of another, on a new browser. */
export function carryRules(from: Session, to: Session): void {
  const { chosenRules, caller } = from.state;
  Object.assign(to.state, { chosenRules, caller });
  to.browser.rules ??= from.browser.rules;
  to.browser.inheritedRules ??= from.browser.inheritedRules;
}

/** What a model's client brings to its later calls, so that no `stop` or `start` sheds a guard. */
export function rulesToKeep(session: Session, caller: Caller): CallerRules {
  const { allow, confirm, pace } = rulesOf(session, caller);
  return {
    allow: allow?.entries,
    confirm: confirm || undefined,
    pace: pace === 'fast' ? undefined : pace,
    fallback: session.fallback ? caller.rules?.fallback : false,
  };
}

export function requireUser(caller: Caller, what: string): void {
  if (isModel(caller)) {
    throw new TsaaganError('not_allowed', `Only the user can ${what}.`, 'Ask them to do it on the command line.');
  }
}
