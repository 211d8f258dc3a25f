import { tabCrashed } from '../../../base/errors.js';
import { type FrameId, type TabId, TOP_FRAME } from '../../../engine/ports.js';
import { documentGone } from './faults.js';
import type { IsolatedWorld } from './reports.js';
import { requestsReported } from './watch.js';

interface Call {
  tabId: number;
  frameId: number;
  abandon(error: Error): void;
}

const calls = new Set<Call>();

// Chrome never answers a call into a document that went into the back/forward cache.
chrome.webNavigation.onCommitted.addListener(({ tabId, frameId, documentLifecycle }) => {
  if (documentLifecycle !== 'active') return;
  for (const call of calls) {
    if (call.tabId === tabId && (frameId === 0 || call.frameId === frameId)) call.abandon(documentGone());
  }
});

/** Runs `func`, which is serialised and so can use nothing around it, in a frame's isolated world. */
export function inFrame<Args extends unknown[], Result>(
  tabId: number,
  frameId: number,
  func: (...args: Args) => Result | Promise<Result>,
  ...args: Args
): Promise<Result | null | undefined> {
  const injection = { target: { tabId, frameIds: [frameId] }, injectImmediately: true, func, args };
  return new Promise((resolve, reject) => {
    const call = { tabId, frameId, abandon: reject };
    calls.add(call);
    chrome.scripting
      .executeScript(injection)
      .then(([first]) => resolve(first?.result as Result | null | undefined), reject)
      .finally(() => calls.delete(call));
  });
}

/** False when the runtime is not installed. The answer never overtakes what the page reported before it. */
function callRuntime(request: string): string | false | Promise<string> {
  const { __tsaagan: runtime, __tsaaganRelay: relay } = globalThis as IsolatedWorld;
  // An element with one of these ids is a global too, but no own one.
  if (!runtime || !Object.hasOwn(globalThis, '__tsaagan')) return false;
  const answer = runtime.call(request);
  return relay?.catchUp?.()?.then(() => answer) ?? answer;
}

export async function run(tab: TabId, frame: FrameId, request: string): Promise<string> {
  try {
    return await callFrame(tab, frame, request);
  } catch (error) {
    // Chrome tells an extension of no crash. Such a tab has no process, though it was not discarded.
    const { status, discarded } = await chrome.tabs.get(Number(tab));
    throw status === 'unloaded' && !discarded ? tabCrashed() : error;
  }
}

async function callFrame(tab: TabId, frame: FrameId, request: string): Promise<string> {
  const tabId = Number(tab);
  const frameId = frame === TOP_FRAME ? 0 : Number(frame);
  let answer = await inFrame(tabId, frameId, callRuntime, request);
  if (answer === false) {
    const target = { tabId, frameIds: [frameId] };
    await chrome.scripting.executeScript({ target, injectImmediately: true, files: ['page.js'] });
    answer = await inFrame(tabId, frameId, callRuntime, request);
  }
  if (typeof answer !== 'string') throw documentGone();
  await requestsReported(tabId);
  return answer;
}

export async function frames(tab: TabId): Promise<FrameId[]> {
  const tabId = Number(tab);
  const [all] = await Promise.all([chrome.webNavigation.getAllFrames({ tabId }), chrome.tabs.get(tabId)]);
  return (all ?? [])
    .filter(({ frameId, documentLifecycle }) => frameId !== 0 && documentLifecycle === 'active')
    .map(({ frameId }) => String(frameId));
}
