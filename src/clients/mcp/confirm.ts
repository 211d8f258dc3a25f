import { isDeepStrictEqual } from 'node:util';
import type { Server } from '@modelcontextprotocol/sdk/server/index.js';
import type { ElicitRequestFormParams } from '@modelcontextprotocol/sdk/types.js';
import { escapeControls } from '../../base/controls.js';
import { type Failure, messageOf } from '../../base/errors.js';
import { isRecord, type Reply, type Request } from '../../daemon/wire.js';
import { ANSWER_MS, askOnDesktop, type DesktopAnswer, grantOf } from './desktop-prompt.js';

const REFUSED = 'The user did not allow it. Do not try it another way.';
const UNANSWERED = 'The user gave no answer. Ask them before trying again.';
const OVERTAKEN = 'Another action was held while the user was being asked. Make one such call at a time.';

/** Some hosts accept a form that has no field to fill without showing it to anyone. */
const CONSENT: ElicitRequestFormParams['requestedSchema'] = {
  type: 'object',
  properties: { allow: { type: 'boolean', title: 'Allow it' } },
  required: ['allow'],
};

type Send = (request: Request, humanAsked?: boolean) => Promise<Reply>;

const confirmed = ({ action, args }: Request): Request => ({ action, args: { ...args, confirm: true } });

function objectionIn(answer: DesktopAnswer): string | undefined {
  if (typeof answer === 'string') return { allowed: undefined, refused: REFUSED, unanswered: UNANSWERED }[answer];
  return (
    `The user could not be asked: this host cannot ask, and ${answer.unreachable}. Tell them. They can do this step ` +
    "themselves, or set TSAAGAN_MCP_HOST_CONFIRMS=1 in this server's environment if their host has them approve each call."
  );
}

/** Puts held actions to the human: through the host if it can ask, and otherwise on the desktop. */
export class Confirmer {
  private lastHeld: { request: Request; failure: Failure } | undefined;
  /** The daemon confirms the latest held action, so an answer counts only if none was held since its question. */
  private holds = 0;

  constructor(private readonly server: Server) {}

  async run({ action, args: { confirm, ...args } }: Request, send: Send, signal: AbortSignal): Promise<Reply> {
    const request = { action, args };
    const { lastHeld } = this;
    if (String(confirm) === 'true' && lastHeld && isDeepStrictEqual(lastHeld.request, request)) {
      this.lastHeld = undefined;
      const { holds } = this;
      if (process.env.TSAAGAN_MCP_HOST_CONFIRMS === '1') return send(confirmed(request));
      const answer = await askOnDesktop(escapeControls(lastHeld.failure.error), signal, grantOf(lastHeld.failure));
      const objection = objectionIn(answer) ?? (holds !== this.holds && OVERTAKEN);
      return objection ? { ...lastHeld.failure, hint: objection } : send(confirmed(request), true);
    }

    const reply = await send(request);
    if (reply.ok || reply.code !== 'needs_confirmation') return reply;
    // The daemon remembers only the latest held action, so an earlier one must not be the one that is shown.
    this.lastHeld = undefined;
    const holds = ++this.holds;
    // Sending it again would repeat the part that has already run.
    if (action === 'replay') return reply;
    if (action === 'batch' || (isRecord(reply.verify) && reply.verify.actionTaken)) {
      return { ...reply, hint: 'Call the tool for the held step by itself.' };
    }
    if (this.server.getClientCapabilities()?.elicitation?.form) {
      const objection = (await this.elicit(reply.error, signal)) ?? (holds !== this.holds && OVERTAKEN);
      return objection ? { ...reply, hint: objection } : send(confirmed(request), true);
    }
    this.lastHeld = { request, failure: reply };
    return reply;
  }

  /** Gives the reason not to go ahead, if there is one. */
  private async elicit(action: string, signal: AbortSignal): Promise<string | undefined> {
    try {
      const answer = await this.server.elicitInput(
        { message: `${escapeControls(action)} Allow it?`, requestedSchema: CONSENT },
        { signal, timeout: ANSWER_MS },
      );
      return answer.action === 'accept' && answer.content?.allow === true ? undefined : REFUSED;
    } catch (error) {
      return `The user gave no answer (${messageOf(error)}). Ask them before trying again.`;
    }
  }
}
