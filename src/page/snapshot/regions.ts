import type { Region } from '../../base/salience.js';
import { is } from '../dom/tree.js';
import type { Entry } from './outline-writer.js';

const FRAME_ROLES = /^(navigation|banner|contentinfo)$/;
const ALERT_CLASS = /(^|[\s_-])(error|danger|invalid-feedback)($|[\s_-])/i;
const STATUS_CLASS = /(^|[\s_-])(toast|snackbar|notice|notification|flash|alert)($|[\s_-])/i;
/** Anything longer is a part of the page that merely announces its changes. */
const MOST_MESSAGE_LINES = 8;

export function regionOf(element: Element, role: string, position: string, outer?: Region): Region | undefined {
  if (outer === 'layer' || (position !== 'static' && element.matches(':popover-open'))) return 'layer';
  // A menu in the flow of the page is a side bar.
  if (role.endsWith('dialog') || (/^(menu|listbox)$/.test(role) && /absolute|fixed/.test(position))) return 'layer';
  if (role === 'main') return undefined;
  const isSectionEnd = (is(element, 'header') || is(element, 'footer')) && element.closest('main, article, section');
  return FRAME_ROLES.test(role) && !isSectionEnd ? 'frame' : outer;
}

/** The kind of message that an element is made to hold, by its ARIA or by the usual words in its class. */
export function messageRoleOf(element: Element): 'alert' | 'status' | undefined {
  const [role, live, classes] = ['role', 'aria-live', 'class'].map((name) => element.getAttribute(name) ?? '');
  if (role === 'tooltip' || classes?.includes('tooltip')) return undefined;
  if (role === 'alert' || ALERT_CLASS.test(classes ?? '')) return 'alert';
  const announces = role === 'status' || live === 'polite' || live === 'assertive';
  return announces || STATUS_CLASS.test(classes ?? '') ? 'status' : undefined;
}

/** `lines` are all those of the element. */
export function markMessage(element: Element, lines: Entry[]): void {
  const role = lines.length <= MOST_MESSAGE_LINES && !is(element, 'body') && messageRoleOf(element);
  if (!role || !lines.some((line) => line.role === 'text' || line.role === 'clickable')) return;
  for (const line of lines) {
    line.region = 'message';
    if (line.role === 'text') line.message = line.message === 'alert' ? 'alert' : role;
  }
}
