import { randomBytes } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { CallToolRequestSchema, type CallToolResult, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { compileEagerly } from '../../base/eager-compile.js';
import { toFailure } from '../../base/errors.js';
import { inMegabytes, MCP_MESSAGE_BYTES } from '../../base/limits.js';
import { readCatalogue } from '../../daemon/catalogue.js';
import { controlDaemon } from '../../daemon/client.js';
import { SessionClient, startFromEnvironment } from '../../daemon/session-client.js';
import type { Args, Reply, Request } from '../../daemon/wire.js';
import { renderReply } from '../render/reply.js';
import { Confirmer } from './confirm.js';
import { INSTRUCTIONS } from './instructions.js';
import { everyday, rarer } from './offers.js';
import { Toolbox } from './toolbox.js';

export async function serveMcp({ tools, mode }: { tools: 'default' | 'all'; mode?: string }): Promise<void> {
  const catalogue = readCatalogue();
  const toolbox = new Toolbox(catalogue, tools === 'all' ? [...everyday, ...rarer] : everyday);
  const session = `mcp-${randomBytes(4).toString('hex')}`;
  const start = { ...startFromEnvironment(), ...(mode && { mode }) };
  const client = new SessionClient({ session, start, autoStart: process.env.TSAAGAN_MCP_AUTOSTART !== '0' });
  const holdSession = sessionHolder(session);
  const server = new Server(
    { name: 'tsaagan', version: catalogue.version },
    { capabilities: { tools: {} }, instructions: INSTRUCTIONS },
  );
  const confirmer = new Confirmer(server);

  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: toolbox.list() }));
  server.setRequestHandler(CallToolRequestSchema, async ({ params }, { signal, sendNotification }) => {
    const progressToken = params._meta?.progressToken;
    let progress = 0;
    const onProgress = (message: string): void => {
      if (progressToken === undefined) return;
      void sendNotification({
        method: 'notifications/progress',
        params: { progressToken, progress: ++progress, message },
      });
    };
    const send = async (request: Request, humanAsked?: boolean): Promise<Reply> => {
      const reply = await client.call(request, { face: 'mcp', humanAsked, onProgress, signal: withTimeLimit(signal) });
      await holdSession();
      return reply;
    };
    try {
      const request = toolbox.admit(params.name, params.arguments ?? {});
      return await toolResult(request.action, await confirmer.run(request, send, signal), request.args);
    } catch (error) {
      return toolResult(params.name, toFailure(error));
    }
  });

  process.stdin.on('end', () => process.exit());
  // The transport closes only on a message that is too long to read, whose caller would otherwise wait for ever.
  server.onclose = () => {
    console.error(
      `Tsaagan: an MCP message is larger than ${inMegabytes(MCP_MESSAGE_BYTES)}. Send it in smaller parts.`,
    );
    process.exit(2);
  };
  compileEagerly();
  await server.connect(new StdioServerTransport(process.stdin, process.stdout, { maxBufferSize: MCP_MESSAGE_BYTES }));
}

function withTimeLimit(signal: AbortSignal): AbortSignal {
  const limitMs = Number(process.env.TSAAGAN_MCP_TIMEOUT);
  return limitMs > 0 ? AbortSignal.any([signal, AbortSignal.timeout(limitMs)]) : signal;
}

/** Keeps one connection open, by whose end the daemon knows that this client has gone, however it went. */
function sessionHolder(session: string): () => Promise<void> {
  let held: Promise<void> | undefined;
  return () => {
    held ??= new Promise((resolve) => {
      // It ends only with the daemon, which takes the session with it. The next call reports that.
      const ended = (): void => {
        held = undefined;
        resolve();
      };
      controlDaemon('hold', { session }, { onProgress: () => resolve() }).then(ended, ended);
    });
    return held;
  };
}

async function toolResult(action: string, reply: Reply, asked?: Args): Promise<CallToolResult> {
  const content: CallToolResult['content'] = [{ type: 'text', text: renderReply(action, reply, asked) }];
  const picture = reply.screenshot ?? (action === 'screenshot' && reply.path);
  if (typeof picture === 'string')
    content.push({ type: 'image', mimeType: 'image/png', data: await readFile(picture, 'base64') });
  return reply.ok ? { content } : { content, isError: true };
}
