import type { Guard } from '../../engine/hooks.js';
import type { Chord } from '../../engine/keys.js';
import type { Target } from '../../engine/targets/targets.js';
import type { Found } from '../../page/protocol/core.js';
import { type Durable, toDurable } from '../durable-target.js';
import { echoingValues } from './variables.js';

declare module '../../engine/call.js' {
  interface CallState {
    /** The stored form of each of `targets`, where it has one. */
    durables?: (Durable | undefined)[];
    /** The first field that text went into, named or not. */
    enteredInto?: Found;
    /** Each key that was to be pressed, and what had the focus then. */
    pressed?: { chord: Chord; into?: Target }[];
  }
}

/** Notes what a step will need while the page is still as the action found it. */
export const recordingGuard: Guard = {
  async found(act, target, want): Promise<void> {
    const { recording } = act.session.state;
    if (!recording) return;
    const durable = await toDurable(act, target, want, echoingValues(recording.record.variables));
    act.call.state.durables = [...(act.call.state.durables ?? []), durable];
  },
  async approve({ session, call: { state } }, intent): Promise<void> {
    if (!session.state.recording) return;
    if (intent.input === 'text') state.enteredInto ??= intent.target.found;
    if (intent.input === 'keys')
      state.pressed = [...(state.pressed ?? []), { chord: intent.chords[0] as Chord, into: intent.target }];
  },
};
