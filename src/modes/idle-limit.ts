import { currentPlatform } from '../base/platform.js';
import { browserKinds } from '../chrome/browser/catalogue.js';
import { isEveryday } from '../chrome/browser/choose.js';
import { inBackground } from '../chrome/cdp/link.js';
import type { Driver } from '../engine/ports.js';

const IDLE_MINUTES = 5;

/** Closes the browser once its page channel, which every verb uses, has been left alone for a while. */
export function closeWhenIdle(driver: Driver): Driver {
  const timer = setTimeout(() => inBackground(driver.close()), IDLE_MINUTES * 60_000).unref();
  void driver.gone.then(() => clearTimeout(timer));
  const channel = new Proxy(driver.channel, {
    get(target, key): unknown {
      timer.refresh();
      return Reflect.get(target, key);
    },
  });
  const warning = `macOS may send your own links to this hidden browser, so it closes after ${IDLE_MINUTES} minutes without a call. To keep it open, install a browser that you leave to Tsaagan, such as Chrome Beta.`;
  const describe = (): Record<string, unknown> => {
    const described = driver.describe();
    return { ...described, note: described.note ? `${described.note} ${warning}` : warning };
  };
  return { ...driver, channel, describe };
}

/** Whether this browser, if headless, could swallow the links and Dock clicks that are meant for the person's. */
export function sharesPersonsApplication(driver: Driver): boolean {
  if (currentPlatform() !== 'macos' || driver.attached) return false;
  const kind = browserKinds.find(({ name }) => name === driver.describe().browser);
  return kind !== undefined && isEveryday({ kind });
}
