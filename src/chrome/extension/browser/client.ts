import { toPieces } from '../pieces.js';
import type { Notice, Reply } from '../protocol.js';

const leaveListeners: ((client: Client) => void)[] = [];

/** `listener` undoes whatever a daemon left behind, however that daemon ended. */
export function onClientLeft(listener: (client: Client) => void): void {
  leaveListeners.push(listener);
}

/** One daemon's connection, as the extension sees it. */
export class Client {
  private present = true;

  constructor(
    private readonly id: number,
    private readonly port: chrome.runtime.Port,
  ) {}

  send(message: Reply | Notice): void {
    if (!this.present) return;
    for (const piece of toPieces(this.id, JSON.stringify(message))) this.port.postMessage(piece);
  }

  leave(): void {
    this.present = false;
    for (const listener of leaveListeners) listener(this);
  }
}
