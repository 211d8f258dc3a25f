import { readFileSync } from 'node:fs';
import { beforeAll, onTestFinished } from 'vitest';
import { useSite, useTsaagan } from '../support/index.js';
import { Person, STEADY_WINDOW } from '../support/person.js';

export const PASSWORD = 'correct-horse-41';

/** A browser with a person at it. SHOWN_IN names another channel than the project's, such as `live`. */
export function useDemonstrations() {
  const site = useSite();
  const tsaagan = useTsaagan({
    channel: process.env.SHOWN_IN,
    start: false,
    display: true,
    browserFlags: STEADY_WINDOW,
  });
  const person = new Person(tsaagan);
  beforeAll(async () => {
    Object.assign(tsaagan.env, { TSG_USER: 'ada', TSG_PASS: PASSWORD, TSG_ORIGIN: site.origins.main });
    await tsaagan.start(tsaagan.channel === 'fresh' ? { headless: false } : {});
    await person.calibrate(await tsaagan.open(site.page('<body style="height:100vh">')));
  });

  /** Records what the person does on a page. `steps` has each step as one line. */
  async function show(page, task) {
    await tsaagan.open(page);
    await tsaagan.ok('record_start', { watch: true });
    onTestFinished(() => tsaagan.call('record_stop'));
    await task();
    const stopped = await tsaagan.ok('record_stop');
    const text = readFileSync(stopped.path, 'utf8');
    const record = JSON.parse(text);
    const steps = record.steps.map(({ action, args }) =>
      [
        action,
        args.name,
        args.from,
        args.to,
        args.text,
        args.value,
        args.keys,
        args.checked,
        args.accept,
        args.submit && 'submit',
      ]
        .filter((part) => part !== undefined)
        .join(' '),
    );
    return { ...stopped, text, record, steps };
  }

  return { site, tsaagan, person, show };
}
