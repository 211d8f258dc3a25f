import type { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { messageOf } from '../base/errors.js';
import { isRecord, type Reply, type Request } from '../daemon/wire.js';
import { escapeControls } from '../render/safe-text.js';

const ANSWER_MS = 5 * 60_000;

type Send = (request: Request, humanAsked?: boolean) => Promise<Reply>;

/** Sends a request, and if it is held, asks the human through the host. The model's own `confirm` is then ignored. */
export async function sendAskingHuman(
  server: Server,
  request: Request,
  send: Send,
  signal: AbortSignal,
): Promise<Reply> {
  if (!server.getClientCapabilities()?.elicitation?.form) return send(request);

  const { confirm, ...args } = request.args;
  const held = await send({ ...request, args });
  if (held.ok || held.code !== 'needs_confirmation') return held;
  // Sending it again would repeat the part that has already run.
  if (request.action === 'batch' || (isRecord(held.verify) && held.verify.actionTaken)) {
    return { ...held, hint: 'Call the tool for the held step by itself, and the user will be asked.' };
  }

  try {
    const question = {
      message: `${escapeControls(held.error)} Allow it?`,
      requestedSchema: { type: 'object', properties: {} },
    } as const;
    const { action } = await server.elicitInput(question, { signal, timeout: ANSWER_MS });
    if (action !== 'accept') return { ...held, hint: 'The user did not allow it. Do not try it another way.' };
  } catch (error) {
    return { ...held, hint: `The user gave no answer (${messageOf(error)}). Ask them before trying again.` };
  }
  return send({ ...request, args: { ...args, confirm: true } }, true);
}
