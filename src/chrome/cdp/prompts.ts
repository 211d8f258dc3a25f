import { Deadline } from '../../base/deadline.js';
import { tolerate } from '../../base/errors.js';
import type { TabId } from '../../engine/ports.js';
import type { BrowserPrompt, Prompts } from '../../engine/prompts.js';
import type { Connection } from './connection.js';
import { inBackground, Link } from './link.js';
import { pageScript } from './page-script.js';
import type { CdpTab } from './tab.js';
import { PRINT_PREVIEW } from './targets.js';

/** A page that does not answer in this time, just as a preview opens, is the one that it has stopped. */
const STOPPED_MS = 400;
/** A stopped page may still run the debugger's scripts, but none of its own tasks. */
const NEXT_TASK = "scheduler.postTask(() => 0, { priority: 'user-blocking' })";
/** The preview cannot be closed until it has loaded. */
const AGAIN_MS = 400;

/** Lets the page runtime hear of the calls for which the browser asks the person. */
export function watchAsking({ link, sessions }: CdpTab): Promise<void> {
  const script = { source: pageScript('asking.js'), runImmediately: true };
  return sessions.keep('asking', (session) => link.send('Page.addScriptToEvaluateOnNewDocument', script, session));
}

/** Those of the browser's prompts that the debugger can answer: a permission, and the print preview by cancelling. */
export class CdpPrompts implements Prompts {
  /** The tabs that each preview has stopped. Chrome does not tell which page opened it. */
  private readonly previews = new Map<string, Map<TabId, CdpTab>>();

  constructor(
    private readonly connection: Connection,
    private readonly tabs: ReadonlyMap<TabId, CdpTab>,
  ) {
    for (const event of ['Target.targetCreated', 'Target.targetInfoChanged'] as const)
      connection.link.on(event, ({ targetInfo }) => targetInfo.url === PRINT_PREVIEW && this.open(targetInfo.targetId));
    connection.link.on('Target.targetDestroyed', ({ targetId }) => this.close(targetId));
  }

  commandFor(tab: TabId, prompt: BrowserPrompt, accept: boolean): ReturnType<Prompts['commandFor']> {
    const { permissions, origin } = prompt;
    if (permissions && origin) {
      const setting = accept ? 'granted' : 'denied';
      const set = (name: string): Promise<void> =>
        this.connection.link.send('Browser.setPermission', { permission: { name }, setting, origin });
      return async (deadline) => void (await deadline.race(Promise.all(permissions.map(set)), 'the permission'));
    }
    const [preview] = [...this.previews].find(([, stopped]) => stopped.has(tab)) ?? [];
    return preview && prompt.type === 'print' && !accept ? (deadline) => this.cancel(preview, deadline) : undefined;
  }

  private open(preview: string): void {
    if (this.previews.has(preview)) return;
    const stopped = new Map<TabId, CdpTab>();
    this.previews.set(preview, stopped);
    const probe = async (id: TabId, tab: CdpTab): Promise<void> => {
      const answer = tab.link.send('Runtime.evaluate', { expression: NEXT_TASK, awaitPromise: true });
      if (await new Deadline(STOPPED_MS).race(answer, 'the page').catch(tolerate('timeout'))) return;
      if (tab.dialog || !this.previews.has(preview)) return;
      stopped.set(id, tab);
      tab.dialog = { type: 'print', message: '' };
      tab.emit({ kind: 'dialog', dialog: tab.dialog });
      // A page that was merely busy answers in the end.
      await answer.finally(() => this.release(tab));
    };
    for (const [id, tab] of this.tabs) inBackground(probe(id, tab));
  }

  private release(tab: CdpTab): void {
    if (tab.dialog?.type !== 'print') return;
    tab.dialog = undefined;
    tab.emit({ kind: 'dialogClosed' });
  }

  private close(preview: string): void {
    for (const tab of this.previews.get(preview)?.values() ?? []) this.release(tab);
    this.previews.delete(preview);
  }

  private async cancel(preview: string, deadline: Deadline): Promise<void> {
    const link = new Link(await deadline.race(this.connection.attach(preview), 'the print preview'));
    await deadline.until('the print preview to close', async () => {
      // What its Cancel button does. The debugger's Escape never reaches the window that would close it.
      inBackground(link.send('Runtime.evaluate', { expression: "chrome.send('dialogClose')" }));
      return deadline.within(AGAIN_MS).poll(() => !this.previews.has(preview));
    });
  }
}
