import { createHash, randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { rmSync, writeFileSync } from 'node:fs';
import type { IncomingMessage, Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { z } from 'zod';
import { messageOf, TsaaganError } from '../base/errors.js';
import { homePath } from '../base/home.js';
import { Refusal } from './http.js';
import type { Args } from './wire.js';

const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;
const portNumber = z.union([z.number(), z.string().regex(/^\d+$/).transform(Number)]).pipe(z.int().min(0).max(65535));
const sha256 = (text: string): Buffer => createHash('sha256').update(text).digest();

export function admitLocalCaller({ headers }: IncomingMessage, token: string | undefined): void {
  if (headers.origin !== undefined || !LOOPBACK_HOST.test(headers.host ?? '')) {
    const hint = 'Call 127.0.0.1 from a program, with no Origin header.';
    throw new Refusal(403, 'not_allowed', 'Requests from web pages and for other hosts are refused.', hint);
  }
  if (!token || !timingSafeEqual(sha256(String(headers['x-tsaagan-token'] ?? '')), sha256(token))) {
    const hint = 'Send the x-tsaagan-token header, with TSG_TOKEN or the token in `tokenFile`.';
    throw new Refusal(401, 'not_allowed', 'The token is missing or wrong.', hint);
  }
}

/** The optional TCP port: loopback only, always with a token, and closed to web pages. */
export class TcpPort {
  private readonly tokenFile = homePath('token');
  private opening: Promise<{ port: number; token: string }> | undefined;

  constructor(private readonly server: Server) {}

  async open(args: Args): Promise<{ port: number; tokenFile: string }> {
    const wanted = portNumber.safeParse(args.port).data;
    if (wanted === undefined) {
      throw new TsaaganError(
        'bad_usage',
        `"${String(args.port).slice(0, 100)}" is not a port.`,
        'Give 1 to 65535, or 0 for any free port.',
      );
    }
    const wantedToken = typeof args.token === 'string' ? args.token : '';
    this.opening ??= this.listen(wanted, wantedToken || randomBytes(24).toString('hex')).catch((error: unknown) => {
      this.opening = undefined;
      throw new TsaaganError('bad_usage', `Port ${wanted} cannot be opened: ${messageOf(error)}`, 'Choose another.');
    });
    const { port, token } = await this.opening;
    if ((wanted !== 0 && wanted !== port) || (wantedToken && wantedToken !== token)) {
      throw new TsaaganError(
        'bad_usage',
        `The daemon already serves port ${port}${wanted === port ? ' with another token' : ''}.`,
        'Run `tsaagan stop` first, or set TSAAGAN_HOME to run a second daemon.',
      );
    }
    return { port, tokenFile: this.tokenFile };
  }

  async admit(request: IncomingMessage): Promise<void> {
    admitLocalCaller(request, (await this.opening)?.token);
  }

  close(): void {
    if (!this.server.listening) return;
    this.server.close();
    rmSync(this.tokenFile, { force: true });
  }

  private async listen(port: number, token: string): Promise<{ port: number; token: string }> {
    await once(this.server.listen(port, '127.0.0.1'), 'listening');
    writeFileSync(this.tokenFile, token, { mode: 0o600 });
    return { port: (this.server.address() as AddressInfo).port, token };
  }
}
