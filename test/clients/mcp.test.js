import { readFileSync, writeFileSync } from 'node:fs';
import { ElicitRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { describe, expect, test } from 'vitest';
import { everyday, rarer } from '../../src/clients/mcp/offers.ts';
import { refOf, signal, useSite, useTsaagan } from '../support/index.js';
import { connectMcp, repository } from './support.js';

const site = useSite();
const form = `<input id="name" aria-label="Name"><button id="save" onclick="this.after('Saved')">Save</button>`;

describe('with no browser running', () => {
  const tsaagan = useTsaagan({ start: false });

  test('the allow-list names only verbs and arguments that exist', () => {
    const outlines = JSON.parse(readFileSync(repository('dist/outlines.json'), 'utf8'));
    const argsOf = (verb) => outlines.find(({ name }) => name === verb)?.args;
    const missing = [...everyday, ...rarer].flatMap(({ verb, args }) =>
      argsOf(verb) ? args.filter((key) => !argsOf(verb)[key]).map((key) => `${verb}.${key}`) : [verb],
    );
    expect(missing).toEqual([]);
  });

  test('the default list has the tools of version 1, is annotated, and is short', async () => {
    const { tools } = await (await connectMcp(tsaagan)).client.listTools();
    const annotations = Object.fromEntries(
      tools.map(({ name, annotations }) => [name.replace('tsaagan_', ''), annotations]),
    );
    const original = `status navigate snapshot click type fill_form select press scroll wait_for extract assert screenshot tabs
      switch_tab new_tab close_tab back console_log network recall`;
    expect(original.split(/\s+/).filter((name) => !annotations[name])).toEqual([]);
    expect(annotations).toMatchObject({
      snapshot: { readOnlyHint: true },
      click: { destructiveHint: true },
      batch: { destructiveHint: true },
    });
    expect(JSON.stringify(tools).length).toBeLessThan(20_000);
  });

  test('what is not on the allow-list never reaches a daemon, in a batch or out of one', async () => {
    const { call } = await connectMcp(tsaagan, { words: ['tools=all'] });
    const forbidden = [
      ['start', { browser: tsaagan.browser }],
      ['start', { Confirm: 'off' }],
      ['start', { cdp: site.origins.main }],
      ['snapshot', { session: 'default' }],
      ['screenshot', { path: 'shot.png' }],
      ['login', { pass: 'secret' }],
      ['pace', { set: 'FAST' }],
      ['network', { headers: true }],
      ...['eval', 'vault', 'totp', 'cookies', 'resume', 'route', 'reset'].map((verb) => [verb, {}]),
    ];
    const inBatch = ([action, args]) => ['batch', { steps: [{ action: 'snapshot' }, { action, args }] }];
    const onlyInBatch = [['start', {}], ['click', { text: 'Buy', confirm: true }], inBatch(['eval', {}])];
    const smuggled = [
      ['batch', { steps: '[{"action": "eval"}]' }],
      ['batch', { steps: [{ action: 'snapshot', Action: 'eval' }] }],
    ];
    for (const [tool, args] of [...forbidden, ...[...forbidden, ...onlyInBatch].map(inBatch), ...smuggled]) {
      expect((await call(tool, args)).text, `${tool} ${JSON.stringify(args)}`).toMatch(
        /^failed \((not_allowed|bad_usage)\)/,
      );
    }
    expect(() => readFileSync(`${tsaagan.home}/daemon.log`)).toThrow('ENOENT');
  });

  test('TSAAGAN_MCP_AUTOSTART=0 leaves starting to the model', async () => {
    const { call } = await connectMcp(tsaagan, { env: { TSAAGAN_MCP_AUTOSTART: '0' } });
    expect((await call('snapshot')).text).toMatch(/^failed \(not_started\)/);
  });

  test('the first call starts a browser, which goes when the server is killed', async () => {
    const { call, pid } = await connectMcp(tsaagan);
    const page = site.page(form);
    await call('navigate', { url: page.url });
    const ref = refOf((await call('snapshot')).text, '"Save"');
    expect((await call('click', { ref, expectText: 'Saved', selector: null })).text).toMatch(
      /^ok; effect: changed; expectText met/,
    );
    expect(await page.clicks()).toEqual(['save']);
    signal(pid, 'SIGKILL');
    await expect.poll(() => tsaagan.processes()).toEqual([]);
  });

  test('after the user stops Tsaagan, no call starts it again but `start`', async () => {
    const { call, client } = await connectMcp(tsaagan);
    expect(await call('tabs')).toMatchObject({ ok: true });
    await tsaagan.run('stop');
    expect((await call('tabs')).text).toMatch(/^failed \(not_started\)/);
    expect(await call('start')).toMatchObject({ ok: true });
    await client.close();
    await expect.poll(() => tsaagan.processes()).toEqual([]);
  });
});

describe("in the user's browser", () => {
  const tsaagan = useTsaagan({ start: { confirm: 'on' } });
  const open = async ({ call }, body) => {
    const page = site.page(body);
    await call('navigate', { url: page.url });
    await page.opened();
    return page;
  };

  test('each client has its own tabs, and takes only those with it', async () => {
    const mine = await tsaagan.open(site.page('Mine'));
    const [first, second] = await Promise.all([connectMcp(tsaagan), connectMcp(tsaagan)]);
    const [firstPage, secondPage] = [await open(first, form), await open(second, form)];
    expect((await first.call('tabs')).text).not.toContain(secondPage.url);
    await first.client.close();
    await expect.poll(() => firstPage.isOpen).toBe(false);
    expect([mine.isOpen, secondPage.isOpen]).toEqual([true, true]);
  });

  test('wrong arguments get a message that says what to change', async () => {
    const { call } = await connectMcp(tsaagan);
    expect(await call('click', { reff: 'e1' })).toMatchObject({
      ok: false,
      text: expect.stringContaining('Did you mean `ref`'),
    });
    expect((await call('click', { ref: 'e1', button: 'top' })).text).toMatch(/button.*right/s);
    expect((await call('navigate', {})).text).toMatch(/bad_usage.*url/s);
  });

  test('a batch reports progress and each step', async () => {
    const mcp = await connectMcp(tsaagan);
    const page = site.page(form);
    const progress = [];
    const steps = [
      { action: 'navigate', args: { url: page.url } },
      { action: 'type', args: { label: 'Name', text: 'Ada' } },
      { action: 'tsaagan_click', args: { text: 'Save' } },
    ];
    const { text } = await mcp.call('batch', { steps }, { onprogress: ({ message }) => progress.push(message) });
    expect(text).toMatch(/^1\. goto: ok.*^2\. type: ok.*^3\. click: ok/ms);
    expect([await page.value('name'), progress.length > 0]).toEqual(['Ada', true]);
  });

  test('screenshots and marks come as images', async () => {
    const mcp = await connectMcp(tsaagan);
    await open(mcp, form);
    for (const { images } of [await mcp.call('screenshot'), await mcp.call('snapshot', { mode: 'vision' })]) {
      expect(Buffer.from(images[0].data, 'base64').toString('latin1', 1, 4)).toBe('PNG');
    }
  });

  test('cancelling a call frees the session', async () => {
    const mcp = await connectMcp(tsaagan);
    const page = await open(mcp, form);
    const controller = new AbortController();
    const steps = [
      { action: 'click', args: { text: 'Save' } },
      { action: 'wait_for', args: { text: 'Never', timeout: 300_000 } },
    ];
    const waiting = mcp.call('batch', { steps }, { signal: controller.signal });
    await expect.poll(() => page.clicks()).toEqual(['save']);
    controller.abort();
    await expect(waiting).rejects.toThrow();
    expect(await mcp.call('snapshot')).toMatchObject({ ok: true });
  });

  test("a held action is put to the human, and the model's own confirm counts for nothing", async () => {
    const mcp = await connectMcp(tsaagan, { capabilities: { elicitation: {} } });
    const accept = (content) => ({ action: 'accept', content });
    const refusals = [{ action: 'decline' }, { action: 'cancel' }, accept({ allow: false }), { action: 'accept' }];
    const answers = [...refusals, accept({ allow: true })];
    const questions = [];
    mcp.client.setRequestHandler(ElicitRequestSchema, ({ params }) => {
      questions.push(params.message);
      // As Codex does when it is set to approve everything.
      return Object.keys(params.requestedSchema.properties).length === 0 ? accept({}) : answers.shift();
    });
    const page = await open(mcp, `<button id="pay" onclick="this.after('Paid')">Pay now</button>`);
    for (const confirm of [false, true, false, false]) {
      expect((await mcp.call('click', { text: 'Pay now', confirm })).text).toContain('did not allow');
    }
    expect(await page.clicks()).toEqual([]);
    expect(await mcp.call('click', { text: 'Pay now' })).toMatchObject({ ok: true });
    expect([await page.clicks(), questions]).toEqual([['pay'], Array(5).fill(expect.stringContaining('Pay now'))]);
  });

  test("the human's answer is not spent on an action that was held while they were being asked", async () => {
    const mcp = await connectMcp(tsaagan, { capabilities: { elicitation: {} } });
    const page = await open(mcp, '<button id="pay">Send draft</button>');
    const click = { selector: '#pay' };
    mcp.client.setRequestHandler(ElicitRequestSchema, async () => {
      await page.eval(() => document.getElementById('pay').replaceChildren('Pay now'));
      await mcp.call('batch', { steps: [{ action: 'click', args: click }] });
      return { action: 'accept', content: { allow: true } };
    });
    expect((await mcp.call('click', click)).text).toContain('Another action was held');
    expect(await page.clicks()).toEqual([]);
  });

  describe('with a host that cannot ask', () => {
    const PAY = `<button id="pay" onclick="this.after('Paid')">Pay now</button>`;
    const payTwice = async ({ call }) => {
      expect((await call('click', { text: 'Pay now', confirm: true })).text).toContain('repeat the call');
      return (await call('click', { text: 'Pay now', confirm: true })).text;
    };

    test('repeating the held call asks on the desktop, and only a yes there counts', async () => {
      const asked = tsaagan.file('asked', '');
      const answerBy = (script) => {
        for (const name of ['zenity', 'osascript'])
          writeFileSync(`${tsaagan.folder}/bin/${name}`, `#!/bin/sh\necho "$@" >> ${asked}; ${script}`, {
            mode: 0o755,
          });
      };
      const mcp = await connectMcp(tsaagan, {
        env: { DISPLAY: 'unused', PATH: `${tsaagan.folder}/bin:${process.env.PATH}` },
      });
      const page = await open(mcp, PAY);
      for (const [script, words] of [
        ['echo "User canceled. (-128)" >&2; exit 1', /did not allow/],
        ['echo "Gtk-WARNING: cannot open display: unused" >&2; exit 1', /could not be asked.*cannot open display/],
        ['kill -TERM $$', /could not be asked.*SIGTERM/],
      ]) {
        answerBy(script);
        expect(await payTwice(mcp)).toMatch(words);
      }
      expect([await page.clicks(), readFileSync(asked, 'utf8').match(/Pay now/g).length]).toEqual([[], 3]);
      answerBy('exit 0');
      expect([await payTwice(mcp), await page.clicks()]).toEqual([expect.stringMatching(/^ok/), ['pay']]);
    });

    test('"always" on the desktop makes a grant, which a payment is not offered', async () => {
      const asked = tsaagan.file('asked', '');
      for (const [name, status] of Object.entries({ zenity: 1, osascript: 0 })) {
        const script = `#!/bin/sh\necho "$@" >> ${asked}; echo Always on this site; exit ${status}`;
        writeFileSync(`${tsaagan.folder}/bin/${name}`, script, { mode: 0o755 });
      }
      const mcp = await connectMcp(tsaagan, {
        env: { DISPLAY: 'unused', PATH: `${tsaagan.folder}/bin:${process.env.PATH}`, TSG_CONFIRM_CONSEQUENTIAL: '1' },
      });
      const page = await open(mcp, `${PAY}<p><button id="send" onclick="this.after('Sent')">Send reminder</button>`);
      for (const confirm of [false, true, false]) await mcp.call('click', { text: 'Send reminder', confirm });
      expect(await page.clicks()).toEqual(['send', 'send']);
      await payTwice(mcp);
      expect(readFileSync(asked, 'utf8').match(/Always on this site/g)).toHaveLength(1);
      expect((await tsaagan.run('grants', { op: 'revoke', id: 'all' })).revoked).toMatchObject([{ kind: 'send' }]);
    });

    test.each([
      [{}, /could not be asked/, []],
      [{ TSAAGAN_MCP_HOST_CONFIRMS: '1' }, /^ok/, ['pay']],
    ])('and no way to the desktop, repeating it with %j gives %s', async (env, words, clicks) => {
      const mcp = await connectMcp(tsaagan, { env: { ...env, PATH: tsaagan.folder } });
      const page = await open(mcp, PAY);
      expect([await payTwice(mcp), await page.clicks()]).toEqual([expect.stringMatching(words), clicks]);
    });
  });
});
