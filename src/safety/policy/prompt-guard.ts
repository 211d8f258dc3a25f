import type { Guard } from '../../engine/hooks.js';
import { siteOf } from '../secrets/sites.js';
import { requireConfirmation } from './holds.js';
import { rulesOf } from './rules.js';

/** Granting a permission and printing are consequential, whether or not anyone is signed in. */
export const promptGuard: Guard = {
  async approve({ call, session, tab, notes }, intent): Promise<void> {
    if (intent.input !== 'dialog' || !intent.answer.accept || !intent.prompt) return;
    const { type: kind, message: question } = intent.prompt;
    if (kind !== 'permission' && kind !== 'print') return;
    const site = siteOf(tab.top.url) ?? tab.top.url;
    const message =
      kind === 'print'
        ? `This would print a page of ${site}.`
        : `This would grant ${site} a permission: ${JSON.stringify(question)}.`;
    Object.assign(notes, { consequential: true, caution: message });
    if (call.caller.face === 'agent' || (rulesOf(session).confirm ?? true))
      requireConfirmation(call, [{ site, kind, payment: false, message, identity: message }]);
  },
};
