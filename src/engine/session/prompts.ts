import { Deadline } from '../../base/deadline.js';
import { hasCode, tolerate } from '../../base/errors.js';
import type { Act } from '../actions/act.js';
import { type BrowserPrompt, isPrompt, promptError } from '../prompts.js';
import type { Outcome } from '../verify/outcome.js';
import type { Frame } from './frame.js';
import type { Tab } from './tab.js';

// Notices the browser's own prompts. The screen is read only when something points to one.

declare module './tab.js' {
  interface TabState {
    /** The address whose server has just asked for a user name and password. */
    challenged?: string;
    /** The latest request of the page's that a result has told of. */
    askedTold?: string;
  }
}

/** How long a prompt that the page has asked for may take to show. */
const APPEARING_MS = 2000;
/** A browser with no window refuses by itself within this time. */
const REFUSING_MS = 300;
const LOADING_MS = 6000;
const READING_MS = 4000;

const unreadable = tolerate('timeout', 'tab_gone', 'permission_denied', 'not_visible');

const framesFrom = (frame: Frame): Frame[] => [frame, ...[...frame.children.values()].flatMap(framesFrom)];
const askingFrame = (tab: Tab): Frame | undefined => framesFrom(tab.top).find(({ asked }) => asked);

/** What the system's accessibility tree and its list of windows tell, of a script's dialog too. */
export async function readPrompt(
  tab: Tab,
  deadline: Deadline,
  { likely = true, blocked = tab.dialog !== undefined || tab.unresponsive } = {},
): Promise<BrowserPrompt | 'none' | undefined> {
  const hosts = framesFrom(tab.top).flatMap(({ url }) => URL.parse(url)?.host || []);
  const context = { hosts, title: tab.title, blocked, likely };
  return tab.session.driver.prompts?.read?.(tab.id, context, deadline).catch(unreadable);
}

async function presumedPrompt(tab: Tab, deadline: Deadline): Promise<BrowserPrompt | undefined> {
  if (tab.dialog) return isPrompt(tab.dialog) ? tab.dialog : undefined;
  const { challenged } = tab.state;
  const frame = challenged ? tab.top : askingFrame(tab);
  const state = await frame
    ?.call('state', undefined, deadline)
    .catch(tolerate('document_gone', 'restricted_page', 'dialog_open', 'tab_gone'));
  // The person may have answered it meanwhile.
  if (challenged && (!state || state.loadError))
    return { type: 'login', message: new URL(challenged).origin, presumed: true };
  if (!state || !frame?.asked) return undefined;
  const { type, message, permissions, saves } = frame.asked;
  return { type, message, permissions, saves, origin: URL.parse(tab.top.url)?.origin, presumed: true };
}

function confirmed(seen: BrowserPrompt, presumed: BrowserPrompt | undefined): BrowserPrompt {
  const known = { ...(presumed?.type === seen.type && presumed), ...seen, presumed: false };
  if (seen.type !== 'file' || !presumed) return known;
  // A panel's title may not say what it is for.
  if (presumed.type === 'print') return { ...known, saves: true };
  return presumed.type === 'file' ? { ...known, message: presumed.message } : known;
}

/** The prompt that is open now. Where the page's requests can be seen, one is `likely` only after such a request. */
export async function openPrompt(
  tab: Tab,
  deadline: Deadline,
  likely = !tab.channel.sees.dialogs,
): Promise<BrowserPrompt | undefined> {
  if (tab.dialog && !isPrompt(tab.dialog) && tab.channel.sees.dialogs) return undefined;
  const presumed = await presumedPrompt(tab, deadline);
  const seen = await readPrompt(tab, deadline, { likely: likely || presumed !== undefined });
  if (typeof seen === 'object') return isPrompt(seen) ? confirmed(seen, presumed) : undefined;
  // Another program may draw a file panel, and the print preview is blank until it has loaded.
  const isCertain = presumed?.type === 'file' || (presumed?.type === 'print' && tab.channel.sees.dialogs);
  return seen === undefined || isCertain ? presumed : undefined;
}

/** As `openPrompt`, but gives a print preview the time to show its buttons, where those can be read. */
export async function loadedPrompt(tab: Tab, deadline: Deadline): Promise<BrowserPrompt | undefined> {
  const isPrinting = performance.now() - (tab.printedAt ?? -LOADING_MS) < LOADING_MS || tab.dialog?.type === 'print';
  if (isPrinting)
    await deadline.within(LOADING_MS).poll(async () => {
      const seen = await readPrompt(tab, deadline);
      return seen !== 'none' && (seen?.type !== 'print' || seen.accept);
    });
  return openPrompt(tab, deadline, isPrinting || undefined);
}

/** For a prompt that is known to be on its way. */
async function awaitPrompt(tab: Tab, deadline: Deadline): Promise<BrowserPrompt | undefined> {
  const patience = deadline.within(tab.session.driver.prompts?.read ? APPEARING_MS : REFUSING_MS);
  let prompt: BrowserPrompt | undefined;
  await patience.poll(async () => {
    prompt = await openPrompt(tab, deadline);
    return prompt?.presumed === false || !(tab.state.challenged || askingFrame(tab));
  });
  return prompt;
}

/** Behind its prompt the browser shows a blank error page. A 401 with no challenge gets one that names the status. */
function challengedAt({ loadError, failures, state, navigation }: Outcome): string | undefined {
  const page = failures.find(({ resource }) => resource === 'document');
  const isChallenge = page?.status === 401 || loadError?.includes('INVALID_AUTH_CREDENTIALS');
  if (loadError === undefined || !isChallenge || state?.loadError?.includes('401')) return undefined;
  return [page?.url, navigation?.to].find((url) => url?.startsWith('http'));
}

/** After settling: the prompt that the action raised, if there is a sign of one or nothing else came of the action. */
export async function noticePrompt({ tab, input, call }: Act, outcome: Outcome): Promise<BrowserPrompt | undefined> {
  if (!input.sent || tab.closed || (tab.dialog && !isPrompt(input.answeredDialog))) return undefined;
  const deadline = new Deadline(READING_MS, call.deadline.signal, call.deadline.log);
  tab.state.challenged = challengedAt(outcome);
  const frame = askingFrame(tab);
  const asked = frame && `${frame.document} ${frame.asked?.id}`;
  const isNew = asked !== undefined && asked !== tab.state.askedTold;
  tab.state.askedTold = asked;
  if (isNew || tab.state.challenged) return awaitPrompt(tab, deadline);
  if ((tab.printedAt ?? 0) > outcome.baseline.at && !input.answeredDialog)
    return loadedPrompt(tab, deadline.extendedBy(LOADING_MS));
  const isUnexplained = outcome.loadError !== undefined || (!outcome.visible && outcome.step.effect !== 'none');
  return isUnexplained || isPrompt(input.answeredDialog) ? openPrompt(tab, deadline) : undefined;
}

/** A failure that a prompt explains becomes one that names it. */
export async function blamePrompt({ tab, call }: Act, error: unknown): Promise<unknown> {
  const isBlocked = hasCode(error, 'covered', 'missed', 'focus_lost') && !('cover' in error.details);
  if (!isBlocked && !(tab.state.challenged && hasCode(error, 'restricted_page', 'not_found'))) return error;
  const prompt = await openPrompt(tab, new Deadline(READING_MS, call.deadline.signal), true).catch(
    tolerate('cancelled', 'browser_gone', 'no_display', 'timeout'),
  );
  if (!prompt) return error;
  return promptError(
    prompt,
    `A prompt of the browser (${prompt.type}) is in the way: ${JSON.stringify(prompt.message)}.`,
  );
}
