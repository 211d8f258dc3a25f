// @ts-check
import { rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { callServer } from './actions.js';
import { modes } from './rig.js';

const headed = modes.filter((mode) => mode !== 'fresh');

/** Runs in the page. */
function ask() {
  saw({ type: 'asked' });
  saw({ type: 'answered', value: confirm('Are you sure') });
}

/** @typedef {{ codes: import('../support/types.js').ErrorCode[], [more: string]: any }} Fault */

/** @type {Fault} */
const dialog = {
  codes: ['dialog_open'],
  perAction: 2,
  /** No key of the action may have answered it. */
  async mend(rig, run) {
    const { page, result } = run;
    const answers = () => page.log.saw.filter(({ type }) => type === 'answered').map(({ value }) => value);
    expect(answers()).toEqual([]);
    if (!result.ok || result.verify.dialog) expect(JSON.stringify(result)).toContain('Are you sure');
    expect(await rig.call('snapshot')).toMatchObject({ code: 'dialog_open' });
    run.answered = await rig.ok('handle_dialog', { accept: false });
    await expect.poll(answers).toEqual([false]);
  },
};

/**
 * `inPage` runs at the chosen moment, and by default has the server run `strike`. `codes` are the failures that
 * explain it; with none, the action must succeed. `fatal` ends the session, and `mend` is what the person then does.
 * @type {Record<string, Fault>}
 */
export const faults = {
  'browser killed': { strike: (rig) => rig.kill('browser'), codes: ['browser_gone'], fatal: true },
  'tab killed': {
    strike: (rig) => rig.kill('tab'), // An extension may see the page go before it can tell why.
    codes: ['tab_crashed', 'document_gone'],
    silences: true,
    async mend(rig, { page }) {
      await (rig.cannotSee('pageErrors') ? rig.ok('goto', { url: page.url }) : rig.ok('reload'));
      expect(page.loads).toBe(2);
    },
  },
  'daemon killed': { strike: (rig) => rig.kill('daemon'), codes: ['browser_gone'], fatal: true },
  'bridge killed': {
    modes: ['native', 'applescript', 'extension'],
    strike: (rig) => rig.kill('bridge'),
    codes: ['browser_gone'],
  },
  'extension killed': {
    modes: ['native', 'extension'],
    strike: (rig) => rig.kill('extension'),
    codes: ['browser_gone'],
  },
  'display lost': {
    modes: headed,
    notOnMac: true,
    strike: (rig) => rig.display.close(),
    mend: (rig) => rig.replaceDisplay(),
    codes: ['no_display', 'browser_gone'],
    fatal: true,
    takesDesk: true,
  },
  'disk full': {
    strike: (rig) => rig.limitFiles(statSync(join(rig.home, 'audit.jsonl')).size + 20),
    mend(rig, { result }) {
      expect(result.auditError).toMatch(/EFBIG/);
      rig.limitFiles('unlimited');
    },
    codes: [],
  },
  'disk read-only': {
    strike: (rig) => rig.setWritable(false),
    mend(rig, { result }) {
      expect(result.auditError).toMatch(/EACCES/);
      rig.setWritable(true);
    },
    codes: [],
  },
  'socket stale': {
    strike(rig) {
      rmSync(rig.socketPath);
      writeFileSync(rig.socketPath, '');
    },
    codes: ['cancelled'],
    fatal: true,
    only: ['type'],
  },
  dialog: { ...dialog, inPage: ask },
  'dialog from a timer': { ...dialog, inPage: `() => setTimeout(${ask})`, perAction: 1 },
  'focus taken': {
    modes: headed,
    needsTerminal: true,
    strike: (rig, { terminal }) => rig.desktop.activate(terminal.window),
    codes: ['focus_lost'],
    perAction: 2,
  },
};

for (const fault of Object.values(faults)) Object.assign(fault, { modes, inPage: callServer, perAction: 1, ...fault });
