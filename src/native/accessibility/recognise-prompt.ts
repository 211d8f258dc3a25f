import { centreOf } from '../../base/geometry.js';
import type { BrowserPrompt, PromptControl } from '../../engine/prompts.js';
import { descendants, type TreeNode } from './tree.js';

// Prompts are told apart by their parts and the order of those, which are the same in every language.

function controlOf(node: TreeNode | undefined): PromptControl | undefined {
  return node && { name: node.name, point: centreOf(node.box), focused: node.focused };
}

function namesHost(text: string, hosts: string[]): boolean {
  // Chrome leaves out "www.", and may put direction marks around the name.
  const bare = (name: string): string => name.replace(/^www\./, '');
  return text.split(/[^a-z\d.:-]+/i).some((word) => hosts.map(bare).includes(bare(word.replace(/[.:-]+$/, ''))));
}

/** In a row, the last button allows. In a column the last one blocks, and the one above it allows the least. */
function allowingButton(buttons: TreeNode[]): TreeNode | undefined {
  const [previous, last] = buttons.slice(-2);
  if (!previous || !last) return undefined;
  return previous.box.y + previous.box.height <= last.box.y ? previous : last;
}

/** `blocked` says that the page's script has stopped, as it does under its own dialogs and the print preview. */
export function recognisePrompt(
  layer: TreeNode,
  { hosts, blocked }: { hosts: string[]; blocked: boolean },
): BrowserPrompt | undefined {
  const parts = descendants(layer);
  const having = (role: string): TreeNode[] => parts.filter((part) => part.role === role);
  const [heading] = having('heading');
  const title = heading?.name || layer.name;
  const texts = having('static_text')
    .map(({ name }) => name)
    .filter((text) => text !== '' && text !== title);
  const isInTitleRow = ({ box }: TreeNode): boolean => !!heading && box.y < heading.box.y + heading.box.height;
  const buttons = having('button').filter((button) => !isInTitleRow(button));
  const fields = having('text_field');
  const accept = controlOf(buttons.at(-1));
  if (!accept) return undefined;

  if (layer.variant === 'sheet') return { type: 'file', message: title, accept };
  if (having('web_area').length > 0)
    return having('combo_box').length > 0
      ? { type: 'print', message: '', accept: buttons.at(-1)?.enabled ? accept : undefined }
      : undefined;
  const [user, password] = fields.map(controlOf);
  const origin = texts.map((text) => /^\W*(https?:\/\/[\w.:[\]-]+)\W*$/.exec(text)?.[1]).find(Boolean);
  if (user && password && origin && fields[1]?.variant === 'password')
    return { type: 'login', message: origin, accept, fields: { user, password } };
  if (blocked) {
    if (layer.role === 'alert') return undefined;
    const type = fields.length > 0 ? 'prompt' : buttons.length > 1 ? 'confirm' : 'alert';
    const message = layer.description || texts.join(' ');
    return namesHost(title, hosts) ? { type, message } : { type: 'unknown', message: `${title} ${message}`.trim() };
  }
  if (!namesHost(title, hosts) || fields.length > 0 || buttons.length < 2) return undefined;
  return {
    type: 'permission',
    message: `${title}: ${texts.join(', ')}`,
    accept: controlOf(allowingButton(buttons)),
    dismiss: controlOf(having('button').find(isInTitleRow)),
  };
}
