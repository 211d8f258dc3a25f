// Reading requests and writing replies.

import type { IncomingMessage, ServerResponse } from 'node:http';
import { z } from 'zod';
import { type ErrorCode, hasCode, TsaaganError } from '../base/errors.js';
import { ARGUMENT_CHARACTERS, REQUEST_BYTES, requireModestJson } from '../base/limits.js';
import { type Envelope, JSON_LINES, type Reply, tooLarge } from './wire.js';

/** A request that is turned away before any verb runs, with an HTTP status of its own. */
export class Refusal extends TsaaganError {
  constructor(
    readonly status: number,
    code: ErrorCode,
    message: string,
    hint: string,
  ) {
    super(code, message, hint);
  }
}

const envelope = z.strictObject({
  action: z.string(),
  args: z
    .record(z.string(), z.unknown())
    .nullish()
    .transform((args) => args ?? {}),
  cwd: z.string().max(ARGUMENT_CHARACTERS).optional(),
  face: z.enum(['cli', 'http', 'sdk', 'mcp', 'agent']).optional(),
  build: z.string().max(100).optional(),
  humanAsked: z.boolean().optional(),
  debug: z.boolean().optional(),
  rules: z
    .strictObject({
      allow: z.array(z.string().max(ARGUMENT_CHARACTERS)).max(1000),
      confirm: z.literal(true),
      pace: z.enum(['slow', 'human']),
      fallback: z.literal(false),
    })
    .partial()
    .optional(),
});

const SHAPE_HINT = 'POST a JSON object such as {"action": "goto", "args": {"url": "example.com"}}.';

export async function readEnvelope(request: IncomingMessage): Promise<Envelope> {
  if (request.method !== 'POST') throw new Refusal(405, 'bad_usage', 'Only POST is served.', SHAPE_HINT);
  const parsed = envelope.safeParse(await readJson(request, REQUEST_BYTES, SHAPE_HINT));
  if (parsed.success) return parsed.data;
  const problem = z.prettifyError(parsed.error).slice(0, 300).replace(/\s+/g, ' ');
  throw new Refusal(400, 'bad_usage', `The body is not a call: ${problem}`, SHAPE_HINT);
}

export async function readJson(request: IncomingMessage, largestBytes: number, shapeHint: string): Promise<unknown> {
  const text = await readBody(request, largestBytes);
  try {
    requireModestJson(text, 'The request');
    return JSON.parse(text);
  } catch (error) {
    if (hasCode(error, 'too_large')) throw new Refusal(413, error.code, error.message, error.hint);
    // The parser's own message quotes the body, which may hold a secret.
    throw new Refusal(400, 'bad_usage', 'The body is not valid JSON.', shapeHint);
  }
}

function readBody(request: IncomingMessage, largestBytes: number): Promise<string> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    request.on('data', (chunk: Buffer) => {
      size += chunk.length;
      if (size <= largestBytes) chunks.push(chunk);
      else {
        const { code, message, hint } = tooLarge(largestBytes);
        reject(new Refusal(413, code, message, hint));
      }
    });
    request.on('end', () => resolve(new TextDecoder().decode(Buffer.concat(chunks))));
    request.on('error', reject);
  });
}

export function progressWriter(request: IncomingMessage, response: ServerResponse): (text: string) => void {
  const wanted = request.headers.accept === JSON_LINES;
  return (progress) => {
    if (!wanted || response.writableEnded) return;
    if (!response.headersSent) response.writeHead(200, { 'content-type': JSON_LINES });
    response.write(`${JSON.stringify({ progress })}\n`);
  };
}

export function send(response: ServerResponse, status: number, reply: Reply, keepAlive: boolean): void {
  if (!response.headersSent) {
    response.statusCode = status;
    response.setHeader('content-type', 'application/json');
    if (!keepAlive) response.setHeader('connection', 'close');
  }
  response.end(`${JSON.stringify(reply)}\n`);
}

/** Aborts when the caller goes away before it has its reply. */
export function disconnectSignal(response: ServerResponse): AbortSignal {
  const controller = new AbortController();
  response.on('close', () => {
    if (!response.writableEnded) controller.abort();
  });
  return controller.signal;
}
