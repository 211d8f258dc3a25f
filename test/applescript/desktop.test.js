// The traps of macOS, met through the daemon, with the person's own Chrome open.
import { afterEach, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { until, useSite, useTsaagan } from '../support/index.js';
import { endChild } from '../support/processes.js';
import { standInMac } from './mac.js';
import { Pasteboard } from './stand-in/jxa/pasteboard.js';

const site = useSite();
const tsaagan = useTsaagan({ channel: 'applescript', start: false });
const counter = '<button id="go" onclick="this.nextSibling.data++">Go</button>0';
const base64 = (text) => Buffer.from(text).toString('base64');
let mac;
let chrome;

const attach = (args) => tsaagan.run('start', { mode: 'native', ...args });
const logDuring = async (work) => {
  const before = mac.log().length;
  await work();
  return mac.log().slice(before);
};

beforeAll(() => {
  mac = standInMac(tsaagan.env);
});
afterEach(() => mac.faults());

describe('starting', () => {
  test('with no browser running says so, and launches none', async () => {
    expect(await attach()).toMatchObject({ code: 'no_browser', hint: expect.stringContaining('launch=true') });
    expect(mac.log().filter((line) => /^(event|launch)/.test(line))).toEqual([]);
  });

  describe("beside the person's Chrome", () => {
    beforeAll(async () => {
      chrome = await mac.openBrowser();
    });

    test('with Automation denied gives the step that cures it', async () => {
      mac.faults({ automation: 'denied' });
      expect(await attach()).toMatchObject({
        code: 'permission_denied',
        hint: expect.stringMatching(/Privacy_Automation/),
      });
    });

    test('with the Automation prompt unanswered says to answer it', async () => {
      mac.faults({ automation: 'unasked' });
      const before = mac.log().length;
      let started;
      // On a busy machine the time can run out before the first event.
      for (let timeout = 4000; !mac.log().slice(before).includes('event windows.tabs.id'); timeout *= 2) {
        started = await attach({ timeout });
      }
      expect(started).toMatchObject({ code: 'permission_denied', hint: expect.stringMatching(/Click Allow/) });
    });

    test('waits for a browser that is still starting', async () => {
      mac.faults({ startingErrors: [-1728, -2700] });
      expect(await attach()).toMatchObject({ ok: true, pid: chrome.pid });
      await tsaagan.ok('stop');
    });

    test('says at once that a script is no application', async () => {
      const refusal = { code: 'no_browser', error: expect.stringContaining('not a macOS application') };
      const log = await logDuring(async () =>
        expect(await attach({ launch: true, browser: tsaagan.browser })).toMatchObject(refusal),
      );
      expect(log.filter((line) => /osascript|chromium/.test(line))).toEqual([]);
    });

    test.for(['clone', 'live'])('in %s mode names Full Disk Access when macOS withholds the profile', async (mode) => {
      mac.faults({ dataFolderWithheld: true });
      const refusal = { code: 'permission_denied', hint: expect.stringContaining('Full Disk Access') };
      expect(await tsaagan.run('start', { mode })).toMatchObject(refusal);
    });

    test('launches a second process of it, with its switch on, and drives and closes only that', async () => {
      expect(await tsaagan.start()).toMatchObject({ browser: 'Google Chrome' });
      await tsaagan.open(site.page('<h1>Our own</h1>'));
      expect(await tsaagan.ok('snapshot')).toMatchObject({ snapshot: expect.stringContaining('Our own') });
      const { checks } = await tsaagan.call('doctor');
      expect(checks.find(({ name }) => name === 'running-browser').message).toContain(`process ${chrome.pid}`);
      await tsaagan.ok('stop');
      await expect.poll(() => mac.state.browsers().map(({ pid }) => pid)).toEqual([chrome.pid]);
    });
  });
});

describe("attached to the person's Chrome", () => {
  beforeAll(async () => {
    chrome ??= await mac.openBrowser();
    expect(await attach()).toMatchObject({ ok: true, browser: 'Google Chrome', pid: chrome.pid });
  });

  test('a verified click starts no process', async () => {
    const page = await tsaagan.open(site.page(counter));
    await tsaagan.ok('click', { text: 'Go' });
    const log = await logDuring(() => tsaagan.ok('click', { text: 'Go' }));
    expect(await page.clicks()).toEqual(['go', 'go']);
    expect(log).toContain('event execute');
    expect(log.filter((line) => line.startsWith('spawn') && line !== 'spawn osascript')).toEqual([]);
  });

  test('a page that is busy for longer than a dialog takes to be noticed is waited for', async () => {
    const work = `for (const end = Date.now() + 3000; Date.now() < end; ); this.after('Finished')`;
    const page = await tsaagan.open(site.page(`<button id="go" onclick="${work}">Go</button>`));
    const { verify } = await tsaagan.ok('click', { text: 'Go', timeout: 40_000 });
    expect(verify.changes.join()).toContain('Finished');
    expect(await page.clicks()).toEqual(['go']);
  });

  test('only a double click is one, however fast two single clicks come', async () => {
    const page = await tsaagan.open(site.page(counter));
    const click = { action: 'click', args: { text: 'Go' } };
    await tsaagan.ok('batch', { steps: [click, click] });
    expect(await page.events('dblclick')).toEqual([]);
    await tsaagan.ok('click', { text: 'Go', double: true });
    expect(await page.events('dblclick')).toHaveLength(1);
  });

  test('no modifier outlasts its chord or its click', async () => {
    const page = await tsaagan.open(site.page(`${counter}<input id="name" aria-label="Name" value="old">`));
    await tsaagan.ok('press', { label: 'Name', keys: 'Meta+A Shift+ArrowLeft Meta+A' });
    await tsaagan.ok('click', { text: 'Go', modifiers: ['Shift'] });
    await tsaagan.ok('click', { text: 'Go' });
    await tsaagan.ok('type', { label: 'Name', text: 'new' });
    const clicks = (await page.events('click')).filter(({ id }) => id === 'go');
    expect(clicks.map(({ modifiers }) => modifiers)).toEqual([['Shift'], []]);
    expect(await page.value('name')).toBe('new');
  });

  test('scrolling is in pixels, and goes the way that was asked', async () => {
    const page = await tsaagan.open(site.page('<div style="height:5000px;width:5000px">Long</div>'));
    await page.eval(() => addEventListener('wheel', ({ deltaX }) => deltaX && saw(Math.sign(deltaX))));
    await tsaagan.ok('scroll', { direction: 'right', pixels: 600 });
    expect([...new Set(await page.saw())]).toEqual([1]);
    await tsaagan.ok('scroll', { pixels: 600 });
    expect(await page.eval('scrollY')).toBeGreaterThan(400);
  });

  test('a paste is marked as concealed, and every item and type is put back', async () => {
    const pasteboard = new Pasteboard(mac.state, mac.env);
    const copied = [
      { 'public.utf8-plain-text': base64('mine'), 'public.html': base64('<b>mine</b>') },
      { 'public.png': Buffer.from([0x89, 0, 0xff]).toString('base64') },
    ];
    pasteboard.write(copied);
    let lent;
    site.route('/pasting', (_, response) => {
      lent = mac.state.read('pasteboard').items;
      response.end();
    });
    const tell = `const request = new XMLHttpRequest(); request.open('GET', '/pasting', false); request.send()`;
    const page = await tsaagan.open(site.page(`<input id="note" aria-label="Note" onpaste="${tell}">`));
    await tsaagan.ok('paste', { label: 'Note', text: 'Zoë 日本' });
    expect(await page.value('note')).toBe('Zoë 日本');
    expect(Object.keys(lent[0])).toContain('org.nspasteboard.ConcealedType');
    expect(pasteboard.read().items).toEqual(copied);
  });

  test('the file panel takes a path with quotes and a backslash as text, and opens no other', async () => {
    const opener = `const picker = document.createElement('input'); picker.type = 'file';
      picker.onchange = () => { saw(picker.files[0].name); document.body.append('Got it') }; picker.click()`;
    const page = await tsaagan.open(site.page(`<button onclick="${opener}">Attach</button>`));
    const name = 'a" & quit & "\\b.txt';
    const upload = { text: 'Attach', path: tsaagan.file(name, 'A'), expectText: 'Got it', timeout: 40_000 };
    expect(await logDuring(() => tsaagan.ok('upload_file', upload))).toContain('event System Events');
    expect(await page.saw()).toEqual([name]);

    mac.faults({ panelKeeps: tsaagan.file('private.txt', 'B') });
    expect(await tsaagan.call('upload_file', upload)).toMatchObject({ code: 'file_error' });
    expect(await page.saw()).toEqual([name]);
  });

  test.for([
    ['without Accessibility', { accessibility: false }, 'permission_denied'],
    ['on a locked screen', { locked: true }, 'screen_locked'],
    ['once Automation is taken away', { automation: 'denied' }, 'permission_denied'],
  ])('%s no input is sent, and all is well again afterwards', async ([, faults, code]) => {
    const page = await tsaagan.open(site.page(counter));
    mac.faults(faults);
    expect(await tsaagan.call('click', { text: 'Go' })).toMatchObject({ code, verify: { actionTaken: false } });
    expect(await page.events()).toEqual([]);
    mac.faults();
    await tsaagan.ok('click', { text: 'Go' });
    expect(await page.clicks()).toEqual(['go']);
  });

  test('without Screen Recording a screenshot is refused, not taken of the wallpaper', async () => {
    await tsaagan.open(site.page(counter));
    mac.faults({ screenRecording: false });
    const refusal = { code: 'permission_denied', hint: expect.stringContaining('Privacy_ScreenCapture') };
    expect(await tsaagan.call('screenshot')).toMatchObject(refusal);
    expect(mac.log()).toContain('prompt screenRecording');
  });

  test('doctor names each missing permission and its cure, and raises no prompt', async () => {
    const failing = async () => {
      const { checks } = await tsaagan.call('doctor');
      return Object.fromEntries(checks.filter(({ fix }) => fix).map(({ name, fix }) => [name, fix]));
    };
    mac.faults({ accessibility: false, screenRecording: false, scriptingOff: true, systemEvents: 'denied' });
    expect(await failing()).toMatchObject({
      accessibility: expect.stringContaining('Privacy_Accessibility'),
      'screen-recording': expect.stringContaining('Privacy_ScreenCapture'),
      'javascript-from-apple-events': expect.stringContaining('View > Developer'),
      'file-panel': expect.stringContaining('System Events'),
    });
    mac.faults({ automation: 'unasked' });
    const log = await logDuring(async () => expect(await failing()).toHaveProperty('automation'));
    expect(log.filter((line) => line.startsWith('event'))).toEqual([]);
  });

  test('an invisible overlay lets a click through, and a solid one stops it', async () => {
    const page = await tsaagan.open(site.page(counter));
    mac.faults({ overlay: 'click-through' });
    await tsaagan.ok('click', { text: 'Go' });
    mac.faults({ overlay: 'solid' });
    expect(await tsaagan.call('click', { text: 'Go' })).toMatchObject({
      code: 'covered',
      error: expect.stringContaining('Overlay'),
    });
    expect(await page.clicks()).toEqual(['go']);
  });

  test("with another tool's process of the browser in front, the person's is found, raised and driven", async () => {
    await tsaagan.ok('stop');
    const theirs = site.page(counter);
    const second = await mac.openBrowser({ dataDir: `${tsaagan.folder}/second`, url: theirs.url });
    onTestFinished(() => endChild(second.child));
    await theirs.opened();
    expect(await attach()).toMatchObject({ pid: chrome.pid });
    const page = await tsaagan.open(site.page(counter));
    await tsaagan.ok('click', { text: 'Go' });
    expect([await page.clicks(), await theirs.clicks()]).toEqual([['go'], []]);

    await tsaagan.ok('screenshot');
    await tsaagan.open(site.page('Next'));
    expect(await tsaagan.ok('back')).toMatchObject({ url: page.url });
    expect(await tsaagan.ok('forward')).not.toMatchObject({ url: page.url });
    await tsaagan.ok('reload');
    await tsaagan.ok('close_tab');
    expect(theirs.loads).toBe(1);
  });

  test('with the JavaScript switch off, it starts, lists tabs and navigates', async () => {
    await tsaagan.ok('stop');
    mac.faults({ scriptingOff: true });
    expect(await attach()).toMatchObject({ ok: true });
    const page = await tsaagan.open(site.page('Reached', { title: 'No scripts' }));
    await expect.poll(async () => (await tsaagan.ok('tabs')).tabs.map(({ title }) => title)).toContain('No scripts');
    const refusal = { code: 'scripting_off', hint: expect.stringContaining('View > Developer') };
    expect(await tsaagan.call('click', { selector: 'body' })).toMatchObject(refusal);
    expect(page.loads).toBe(1);
  });

  test('once the browser has quit, no event launches it again', async () => {
    await endChild(chrome.child, 'SIGKILL');
    await until('the browser to be gone', () => mac.state.browsers().length === 0);
    expect(['browser_gone', 'not_started']).toContain((await tsaagan.run('snapshot')).code);
    expect(mac.log().filter((line) => line.startsWith('launch'))).toEqual([]);
  });
});
