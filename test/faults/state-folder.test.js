// Faults that meet no action: in the state folder, as Tsaagan starts or stores something.
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { done, on, scriptedModel } from '../agent/model-server.js';
import { expectFailure } from '../contract/judge.js';
import { useSite } from '../support/index.js';
import { form } from './actions.js';
import { expectNoOrphan, expectWorkingStart } from './judge.js';
import { modes, Rig } from './rig.js';

const site = useSite();

describe.for(process.env.FULL ? modes : ['extension'])('`start` in %s mode', (mode) => {
  const rig = new Rig(mode);
  beforeAll(async () => {
    await rig.prepare();
    mkdirSync(join(rig.home, 'hosts'), { recursive: true });
  });
  afterAll(() => rig.close());

  test('names a read-only disk, and leaves nothing running', async () => {
    rig.setWritable(false);
    onTestFinished(() => rig.setWritable(true));
    expectFailure(await rig.tryStart(), 'file_error');
    await expectNoOrphan(rig);
  });

  test('names a full disk unless it needs none, and leaves nothing running', async () => {
    const result = await rig.tryStart(['prlimit', '--fsize=10']);
    if (mode === 'live') expect(await rig.run('stop')).toMatchObject({ sessions: 1 });
    else expectFailure(result, 'file_error');
    await expectNoOrphan(rig);
  });

  test('works over the files that a power cut left', async () => {
    for (const name of ['daemon.sock', 'hosts/1', 'hosts/1.json']) writeFileSync(join(rig.home, name), '');
    await expectWorkingStart(rig, site);
  });
});

describe('on a full disk', () => {
  const rig = new Rig('fresh');
  beforeAll(async () => {
    await rig.prepare();
    await rig.start();
    await rig.open(site.page(form));
  });
  afterAll(() => rig.close());

  async function whileFull(work, room = 40) {
    rig.limitFiles(room);
    return work().finally(() => rig.limitFiles('unlimited'));
  }

  const storedFiles = () =>
    readdirSync(rig.home, { recursive: true })
      .filter((name) => !/profile|^(audit|daemon)\./.test(name) && statSync(join(rig.home, name)).isFile())
      .map((name) => [name, readFileSync(join(rig.home, name), 'latin1')]);

  test.for([
    ['remember', (word) => ({ domain: 'a.test', note: word })],
    ['pace', (word) => ({ domain: `${word}.test`, set: 'slow' })],
    ['state_save', () => ({ name: 'kept', overwrite: true, plain: true })],
    ['screenshot', () => ({})],
  ])('%s fails, and leaves every file as it was', async ([verb, args]) => {
    await rig.ok(verb, args('before'));
    const before = storedFiles();
    expectFailure(await whileFull(() => rig.call(verb, args('during'))), 'file_error');
    expect(storedFiles()).toEqual(before);
    await rig.ok(verb, args('after'));
  });

  test('the brain refuses a lesson, and keeps the others', async () => {
    const learn = (query) => ['brain', { op: 'learn', domain: 'a.test', query }];
    await rig.ok(...learn('lesson before'));
    const room = statSync(join(rig.home, 'brain.db-wal')).size + 100;
    expectFailure(await whileFull(() => rig.call(...learn('lesson during')), room), 'file_error');
    await rig.ok(...learn('lesson after'));
    const advice = JSON.stringify(await rig.ok('advise', { domain: 'a.test' }));
    expect(advice.match(/lesson \w+/g).sort()).toEqual(['lesson after', 'lesson before']);
  });

  test('an action goes ahead, and its record stays whole', async () => {
    const page = await rig.open(site.page(form));
    const { path } = await rig.ok('record_start');
    await rig.ok('type', { label: 'Town', text: 'before' });
    const before = readFileSync(path, 'utf8');
    expect(await whileFull(() => rig.ok('click', { selector: '#go' }))).toMatchObject({
      verify: { actionTaken: true },
      warning: expect.stringContaining('not recorded'),
    });
    expect([await page.clicks(), readFileSync(path, 'utf8')]).toEqual([['go'], before]);
    await rig.ok('record_stop');
  });

  test('a run that cannot be filed is still reported', async () => {
    const page = site.page(`<button id="go" onclick="fetch('/fill').then(() => this.after('It went'))">Go</button>`);
    site.route('/fill', (_, response) => {
      rig.limitFiles(40);
      response.end();
    });
    onTestFinished(() => rig.limitFiles('unlimited'));
    const verdict = { success: true, evidence: 'It went', answer: 'Gone' };
    const { env } = scriptedModel(site, { navigator: [on('click', 'Go'), done('Gone')], validator: [verdict] });
    const { result } = await rig.cli(['run', 'Press Go', `start_url=${page}`, 'session=agent'], { env });
    expect(result).toMatchObject({ ok: true, result: 'Gone', warning: expect.stringContaining('not be filed') });
    expect(page.log.events.filter(({ type }) => type === 'click')).toHaveLength(1);
  });
});
