import type { Deadline } from '../base/deadline.js';
import type { TabId } from '../engine/ports.js';
import type { BrowserPrompt, PromptContext, Prompts } from '../engine/prompts.js';
import { recognisePrompt } from './accessibility/recognise-prompt.js';
import type { AccessibilityTree } from './accessibility/tree.js';
import type { NativeInput } from './input.js';
import type { OsBackend } from './os-backend.js';

export class NativePrompts implements Prompts {
  constructor(
    private readonly desktop: OsBackend,
    private readonly input: NativeInput,
    private readonly tree: AccessibilityTree,
  ) {}

  async read(tab: TabId, context: PromptContext, deadline: Deadline): Promise<BrowserPrompt | 'none' | undefined> {
    const panel = await this.desktop.panelWindow?.title(tab, deadline);
    if (panel !== undefined) return { type: 'file', message: panel };
    if (!this.tree.mayExist || !(context.likely || this.tree.isBuilt)) return undefined;
    const bounds = await this.desktop.windowShowing(tab, deadline);
    const layers = bounds && (await this.tree.layersOver({ bounds, title: context.title }, deadline));
    if (!layers) return undefined;
    return layers.map((layer) => recognisePrompt(layer, context)).findLast(Boolean) ?? 'none';
  }

  commandFor(tab: TabId, { type }: BrowserPrompt, accept: boolean): ReturnType<Prompts['commandFor']> {
    const { panelWindow } = this.desktop;
    if (type !== 'file' || !panelWindow) return undefined;
    return (deadline) => this.input.useOutsideTab(deadline, () => panelWindow.answer(tab, accept, deadline));
  }
}
