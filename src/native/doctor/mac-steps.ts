import { randomUUID } from 'node:crypto';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Deadline } from '../../base/deadline.js';
import { browserChoice } from '../../chrome/browser/find.js';
import { prove, type RunVerb, type Steps } from './steps.js';
import type { TestSite } from './test-site.js';

const REPORT_MS = 5000;

type Proof = { newTabs?: { id: string }[]; downloads?: { path?: string }[] | null };

/** What is known of macOS only from reports, or not at all. No step needs another. */
export function macSteps(run: RunVerb, site: TestSite, browser: string | undefined): Steps {
  const open = (): Promise<unknown> => {
    site.seen.length = 0;
    return run('goto', { url: `${site.url}controls` });
  };
  const saw = async (what: string): Promise<void> => {
    const arrived = await new Deadline(REPORT_MS).poll(() => site.seen.includes(what));
    prove(arrived === true, `The page did not see "${what}", but: ${site.seen.join(', ') || 'nothing'}.`);
  };
  return {
    async mouse(): Promise<string> {
      await open();
      await run('click', { selector: '#plain', double: true });
      await saw('double click');
      await run('click', { selector: '#plain', modifiers: ['Shift'] });
      await saw('shift click');
      await run('drag', { fromSelector: '#level', dx: 100, dy: 0 });
      await saw('level is 2');
      return 'A double click, a click with Shift and a drag arrived as such.';
    },
    async keys(): Promise<string> {
      await open();
      await run('press', { selector: '#word', keys: 'Meta+A n o' });
      await saw('word is no');
      return 'A shortcut worked, and left no modifier on.';
    },
    async scroll(): Promise<string> {
      await open();
      for (const direction of ['right', 'down']) await run('scroll', { direction, pixels: 240 });
      await saw('wheel 1 0');
      await saw('wheel 0 1');
      return 'The wheel turned the way that was asked, on both axes.';
    },
    async tabs(): Promise<string> {
      await open();
      const [tab] = ((await run('click', { selector: '#elsewhere' })).verify as Proof).newTabs ?? [];
      prove(tab !== undefined, 'The tab that a link opened was not noticed.');
      await run('close_tab', { id: tab?.id });
      return 'A new tab was noticed, and closed by its id.';
    },
    async download(): Promise<string> {
      await open();
      const [{ path } = {}] = ((await run('click', { selector: '#download' })).verify as Proof).downloads ?? [];
      prove(path !== undefined, 'The download was not seen in the download folder.');
      await rm(String(path));
      return 'A download was seen in the download folder.';
    },
    async 'file-panel'(): Promise<string> {
      const folder = await mkdtemp(join(tmpdir(), 'tsaagan-'));
      const path = join(folder, 'self test.txt');
      try {
        await Promise.all([open(), writeFile(path, 'Tsaagan')]);
        await run('upload_file', { selector: '#attach', path, confirm: true });
        await saw('got self test.txt');
      } finally {
        await rm(folder, { recursive: true });
      }
      return 'The Open panel took a path.';
    },
    async dialog(): Promise<string> {
      await open();
      await run('click', { selector: '#ask' });
      await run('handle_dialog', { accept: true });
      await saw('answered true');
      return 'A dialog was noticed, and answered by key.';
    },
    async 'own-browser'(): Promise<string> {
      // With one browser installed this is its second process, which the first session must not be led to.
      const session = `selftest-${randomUUID()}`;
      const { browser: name } = await run('status');
      try {
        await run('start', {
          mode: 'fresh',
          headless: true,
          ephemeral: true,
          browser: browserChoice(browser) ?? name,
          session,
        });
        await run('goto', { url: site.url, session });
        await open();
        await run('click', { selector: '#plain', double: true });
        await saw('double click');
      } finally {
        await run('stop', { session });
      }
      return 'A second process of the browser ran, and Apple Events still reached the first.';
    },
  };
}
