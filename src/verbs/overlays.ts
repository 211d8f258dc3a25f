import { z } from 'zod';
import type { Act } from '../engine/actions/act.js';
import { type Proof, perform, proofSchema } from '../engine/actions/perform.js';
import { click } from '../engine/actions/pointing.js';
import type { StepResult } from '../engine/actions/step.js';
import { acrossFrames } from '../engine/session/frames.js';
import { targetOf } from '../engine/targets/targets.js';
import type { OverlayChoice } from '../page/protocol/inspection.js';
import { mayHoldAccount } from '../safety/policy/accounts.js';
import { sessionVerb } from './define.js';

const MOST_LAYERS = 5;
const preference: OverlayChoice[] = ['reject', 'close', 'accept'];

export const dismissOverlaysVerb = sessionVerb({
  name: 'dismiss_overlays',
  summary: 'Get cookie banners and pop-ups out of the way: by rejecting, else by closing, and only else by accepting.',
  kind: 'act',
  args: z.object({
    accept: z
      .boolean()
      .optional()
      .describe(
        "Accept a banner that offers no other way. By default, not in a browser that may hold the user's account.",
      ),
  }),
  result: proofSchema.extend({
    dismissed: z.array(z.string()).describe('The buttons that were pressed, and then went.'),
    url: z.string(),
  }),
  async run(call, { accept }) {
    const pressed = new Map<string, string>();
    const warnings = new Set<string>();
    let showing: string[] = [];

    const pressBest = async (act: Act): Promise<StepResult> => {
      const { answers } = await acrossFrames(act.tab.top, act.deadline, (frame, deadline) =>
        frame.call('dismissers', { floating: frame.host !== undefined }, deadline),
      );
      const buttons = answers
        .flatMap(({ frame, value }) =>
          value.buttons.map((button) => ({ choice: button.choice, target: targetOf(frame, button) })),
        )
        .sort((a, b) => preference.indexOf(a.choice) - preference.indexOf(b.choice));
      showing = buttons.map(({ target }) => target.ref);
      // A refusal that did not work is no reason to accept instead.
      const mayAccept =
        (accept ?? !mayHoldAccount(call.session, act.tab.top.url)) && !showing.some((ref) => pressed.has(ref));
      const best = buttons.find(({ choice, target }) => !pressed.has(target.ref) && (mayAccept || choice !== 'accept'));
      if (!best || pressed.size === MOST_LAYERS) return { effect: 'none' };
      if (best.choice === 'accept') warnings.add('A banner offered no way to refuse, so it was accepted.');
      pressed.set(best.target.ref, best.target.found.name);
      return click(act, best.target);
    };

    const proofs: Proof[] = [];
    const mayGoOn = ({ verify }: Proof): boolean => verify.actionTaken && !verify.dialog && !verify.tabClosed;
    do proofs.push(await perform(call, {}, pressBest));
    while (mayGoOn(proofs.at(-1) as Proof));

    const acted = proofs.filter(({ verify }) => verify.actionTaken);
    const proof = acted.at(-1) ?? (proofs[0] as Proof);
    if (showing.length > 0)
      warnings.add(
        'An overlay is still showing. Look at it with `snapshot`. If it can only be accepted, that takes accept=true or a `click`.',
      );
    if (pressed.size + showing.length === 0) warnings.add('No overlay was found.');
    return {
      ...proof,
      verify: { ...proof.verify, changes: acted.flatMap(({ verify }) => verify.changes) },
      warning: [...warnings].join(' ') || proof.warning,
      dismissed: [...pressed].flatMap(([ref, name]) => (showing.includes(ref) ? [] : name)),
      url: proof.verify.urlAfter,
    };
  },
});
