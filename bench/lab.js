import { Site } from '../test/support/site.js';
import { Tsaagan } from '../test/support/tsaagan.js';

/** What the rows of one topic share. All of it is closed before the next topic starts. */
export class Lab {
  // A message to the server for each key would cost more than the key does.
  site = Object.assign(new Site(), { onlyEvents: 'click' });
  #shared = new Map();
  #closers = [() => this.site.close()];

  defer(close) {
    this.#closers.push(close);
  }

  once(key, make) {
    if (!this.#shared.has(key)) this.#shared.set(key, make());
    return this.#shared.get(key);
  }

  /** Temporary folders, a browser script and, if the channel needs one, a display. Nothing is started. */
  async installation(channel = 'fresh', options = {}) {
    const tsaagan = new Tsaagan(channel, options);
    this.defer(() => tsaagan.close());
    return tsaagan.prepare();
  }

  /** The topic's started Tsaagan on a channel. */
  tsaagan(channel = 'fresh', options = {}) {
    return this.once(`tsaagan ${channel} ${JSON.stringify(options)}`, async () => {
      const tsaagan = await this.installation(channel, options);
      await tsaagan.start();
      return tsaagan;
    });
  }

  async close() {
    while (this.#closers.length > 0) await this.#closers.pop()();
  }
}
