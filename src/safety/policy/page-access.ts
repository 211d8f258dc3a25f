// Keeps every verb off a page that the caller may not see: before it runs, and again in what it gives back.
import { TsaaganError, toFailure, tolerate } from '../../base/errors.js';
import type { Call, Caller, DaemonCall, Result } from '../../engine/call.js';
import type { ListedTab, Session } from '../../engine/session/session.js';
import type { Tab } from '../../engine/session/tab.js';
import type { Verify } from '../../engine/verify/verify.js';
import { rulesOf, setCaller } from './rules.js';

/** Why this session may not open, read or act on an address, if it may not. */
export function refusalOf(session: Session, url: string, caller?: Caller): TsaaganError | undefined {
  const { allow, files } = rulesOf(session, caller);
  if (!url.startsWith('file:')) return allow && !allow.allows(url) ? allow.refusal(url) : undefined;
  if (files) return undefined;
  return new TsaaganError(
    'not_allowed',
    'file: addresses are switched off.',
    `The user can switch them on with \`start files=true session=${session.name}\`.`,
  );
}

/** All that is told of an address that is not allowed. */
function originOf(address: string): string {
  const url = URL.parse(address.replace(/^blob:/, ''));
  return url?.host ? `${url.protocol}//${url.host}/` : (url?.protocol ?? '');
}

/** The session's tabs. One that is not allowed shows its origin and no title. */
export async function visibleTabs(session: Session, { caller, deadline }: DaemonCall): Promise<ListedTab[]> {
  return (await session.listTabs(deadline)).map((tab) =>
    refusalOf(session, tab.url, caller) ? { ...tab, url: originOf(tab.url), title: '' } : tab,
  );
}

/** A person's tab that is not allowed may not even be selected or closed. */
export function requireTabAllowed({ session }: Call, { id, url }: { id: string; url: string }): void {
  const refusal = session.isOurs({ id }) ? undefined : refusalOf(session, url);
  if (refusal) throw refusal;
}

/** Tells the browser to make no request off the list for this tab, where it can be told. */
export async function restrictTab(tab: Tab, { deadline }: DaemonCall): Promise<void> {
  await tab.restrict(rulesOf(tab.session).allow?.hosts, deadline);
}

/** Why the tab's present page is not allowed, if it is not. It may have moved since it was last seen. */
export async function refusalOfTab(tab: Tab, { caller, deadline }: DaemonCall): Promise<TsaaganError | undefined> {
  const { session, top } = tab;
  const seen = refusalOf(session, top.url, caller);
  if (!seen && top.url !== '' && !rulesOf(session, caller).allow) return undefined;
  const url = (await tab.channel.tabs(deadline)).find(({ id }) => id === tab.id)?.url ?? '';
  const refusal = refusalOf(session, url, caller);
  if (refusal || seen) {
    top.url = url;
    tab.title = '';
    tab.console = [];
  }
  return refusal;
}

/** Runs before each verb of a session, in its turn. */
export async function admitCall(call: Call): Promise<void> {
  const { session, traits, deadline } = call;
  setCaller(session, call.caller);
  if (traits.pageless || traits.aboutSteps || session.current?.closed) return;
  // It needs no tab to be chosen for it.
  const tab = traits.leavesPage ? session.current : await session.tab(deadline);
  if (!tab) return;
  const refusal = await refusalOfTab(tab, call);
  if (traits.leavesPage) return;
  if (refusal) throw refusal;
  // Reading alone leaves a person's tab as it is.
  if (traits.kind !== 'read' || session.isOurs(tab)) await restrictTab(tab, call).catch(tolerate('tab_gone'));
}

/** Takes out of a result, a failure too, whatever it tells of a page that is not allowed. */
export function withoutForbiddenPage(result: Result, { session, traits }: Call): Result {
  if (traits.pageless || traits.aboutSteps || !session.current) return result;
  const verify = result.verify as Partial<Verify> | undefined;
  const refusal = refusalOf(session, session.current.top.url);
  if (refusal) {
    const failure = toFailure(refusal);
    if (!result.ok && result.code === 'not_allowed') failure.error = result.error;
    const actionTaken = verify?.actionTaken ?? false;
    return traits.kind === 'act' ? { ...failure, verify: { actionTaken, effect: verify?.effect ?? 'none' } } : failure;
  }
  if (!verify?.urlBefore || !refusalOf(session, verify.urlBefore)) return result;
  return { ...result, verify: { ...verify, urlBefore: originOf(verify.urlBefore) } };
}
