import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { distPath } from '../../base/assets.js';
import { TsaaganError } from '../../base/errors.js';
import { type Operations, type Reply, toLine } from './protocol.js';

/** The bridge never drains its autorelease pool, so a process is replaced after this many calls. */
const MOST_CALLS = 5000;
const KEPT_LOG_CHARS = 500;

/** One `osascript` that runs the bridge. It is single-threaded, so it takes one request at a time. */
export class BridgeProcess {
  /** Set once the process has ended. */
  failure: TsaaganError | undefined;
  started = false;
  private calls = 0;
  private log = '';
  private pending:
    | { since: number; abandoned?: boolean; resolve(reply: Reply): void; reject(error: Error): void }
    | undefined;
  private readonly child = spawn('/usr/bin/osascript', ['-l', 'JavaScript', distPath('macos-bridge.js')]);
  private readonly ended = new Promise<void>((resolve) => this.child.once('close', () => resolve()));

  constructor() {
    const note = (text: Buffer | Error): void => {
      this.log = (this.log + String(text)).slice(-KEPT_LOG_CHARS);
    };
    this.child.on('error', note);
    this.child.stdin.on('error', note);
    this.child.stderr.on('data', note);
    createInterface({ input: this.child.stdout }).on('line', (line) => this.receive(line));
    void this.ended.then(() => {
      const cause = this.log.trim().split('\n').at(-1);
      this.failure = new TsaaganError(
        this.started ? 'browser_gone' : 'internal',
        `osascript ended unexpectedly${cause ? `: ${cause}` : '.'}`,
        'Look at the page before repeating the action. If it happens again, report it with the output of `tsaagan doctor`.',
      );
      this.pending?.reject(this.failure);
    });
  }

  get idle(): boolean {
    return this.started && !this.pending && !this.failure;
  }

  get worn(): boolean {
    return this.calls >= MOST_CALLS;
  }

  /** How long the present request has gone unanswered. */
  get busyMs(): number {
    return this.pending ? performance.now() - this.pending.since : 0;
  }

  get abandoned(): boolean {
    return this.pending?.abandoned === true;
  }

  ask(name: keyof Operations, request: object): Promise<Reply> {
    this.calls++;
    return new Promise((resolve, reject) => {
      this.pending = { since: performance.now(), resolve, reject };
      this.child.stdin.write(toLine({ name, request }));
    });
  }

  /** Its caller has given up. An Apple Event cannot be called off, but may yet be answered, which frees the process. */
  abandon(): void {
    if (this.pending) this.pending.abandoned = true;
  }

  /** Lets it finish its request and give back the pasteboard, if it can in `graceMs`. */
  async end(graceMs: number): Promise<void> {
    this.child.stdin.end();
    // A blocked osascript ignores SIGTERM.
    const timer = setTimeout(() => this.child.kill('SIGKILL'), graceMs);
    await this.ended;
    clearTimeout(timer);
  }

  private receive(line: string): void {
    // The first line says that it is up. At its end, osascript may print the script's value.
    if (!line.startsWith('{')) return;
    const { pending } = this;
    this.pending = undefined;
    this.started = true;
    pending?.resolve(JSON.parse(line) as Reply);
  }
}
