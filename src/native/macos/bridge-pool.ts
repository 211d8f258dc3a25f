import type { Deadline } from '../../base/deadline.js';
import { TsaaganError } from '../../base/errors.js';
import { BridgeProcess } from './bridge-process.js';
import { errorFor } from './faults.js';
import type { Operations, Reply } from './protocol.js';

export const STUCK_MS = 400;
const GRACE_MS = 1000;

/**
 * The long-lived bridge, started on first use. It is one process until that is stuck on an event: then, up to `width`,
 * another takes over, so that one session's hung tab does not hold up the others. A stuck one is killed to make room.
 */
export class Bridge {
  private readonly processes = new Set<BridgeProcess>();
  private closed = false;

  constructor(private readonly width = 4) {}

  /** Starts the process ahead of its first call. */
  warm(): void {
    this.freeProcess();
  }

  /** Resolves once a call would go out at once. */
  async ready(deadline: Deadline): Promise<void> {
    await this.onFreeProcess(deadline, (process) => process);
  }

  async call<Name extends keyof Operations>(
    name: Name,
    request: Parameters<Operations[Name]>[0],
    deadline: Deadline,
  ): Promise<ReturnType<Operations[Name]>> {
    const { process, reply } = await this.onFreeProcess(deadline, (free) => ({
      process: free,
      reply: free.ask(name, request),
    }));
    const { value, fault } = await this.answer(process, reply, deadline);
    if (!fault) return value as ReturnType<Operations[Name]>;
    const error = errorFor(fault, request);
    // A process may go on seeing a grant as it was when it first asked.
    if (error.code === 'permission_denied') this.retireIdle();
    throw error;
  }

  /** Makes the next call start a new process. */
  retireIdle(): void {
    for (const process of this.processes) if (process.idle) void this.retire(process);
  }

  async close(): Promise<void> {
    this.closed = true;
    await Promise.all([...this.processes].map((process) => this.retire(process)));
  }

  /** `take` runs at once, so no other call can get the process first. */
  private onFreeProcess<Taken>(deadline: Deadline, take: (process: BridgeProcess) => Taken): Promise<Taken> {
    return deadline.until('osascript to be free', () => {
      deadline.check('osascript to be free');
      const process = this.freeProcess();
      return process && take(process);
    });
  }

  private async answer(process: BridgeProcess, reply: Promise<Reply>, deadline: Deadline): Promise<Reply> {
    try {
      return await deadline.race(reply, 'the browser to answer an Apple Event');
    } catch (error) {
      process.abandon();
      this.refuseIfClosed();
      throw error;
    }
  }

  private refuseIfClosed(): void {
    if (!this.closed) return;
    throw new TsaaganError('browser_gone', 'The connection to the browser is closed.', 'Run `tsaagan start` again.');
  }

  private retire(process: BridgeProcess): Promise<void> {
    this.processes.delete(process);
    return process.end(process.busyMs > STUCK_MS ? 0 : GRACE_MS);
  }

  private freeProcess(): BridgeProcess | undefined {
    this.refuseIfClosed();
    for (const process of this.processes) {
      if (process.failure) this.processes.delete(process);
      if (process.failure && !process.started) throw process.failure;
      if (process.idle && process.worn) void this.retire(process);
    }
    const all = [...this.processes];
    if (all.every(({ busyMs }) => busyMs > STUCK_MS)) {
      const lost = all.find(({ abandoned }) => abandoned);
      if (lost && all.length === this.width) void this.retire(lost);
      if (this.processes.size < this.width) this.processes.add(new BridgeProcess());
    }
    return all.find(({ idle }) => idle);
  }
}
