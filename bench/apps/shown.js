// A person, played by xdotool, shows ten model-written tasks on the real apps, with slips. Tsaagan is then started
// anew, and replays each record unedited with other values. The apps' own data are the judge.
//   node bench/apps/apps.js reset
//   node bench/apps/shown.js [CHANNEL] [PATTERN]    the channel is native, applescript, extension or live
import { readFileSync } from 'node:fs';
import { Person, STEADY_WINDOW } from '../../test/support/person.js';
import { until } from '../../test/support/processes.js';
import { Site } from '../../test/support/site.js';
import { Tsaagan } from '../../test/support/tsaagan.js';
import { tasks } from './shown-tasks.js';
import { ACCOUNT, addressOf } from './site.js';

const [channel = 'native', pattern = ''] = process.argv.slice(2);
const chosen = tasks.filter(({ name }) => new RegExp(pattern).test(name));
const origins = [0, 1, 2, 3].map((offset) => `http://${addressOf(offset)}`);
const env = { TSG_USER: ACCOUNT.user, TSG_PASS: ACCOUNT.password, TSG_ORIGIN: origins.join() };
const holds = (isDone, values) =>
  until('the data', () => (async () => isDone(values))().catch(() => false), 5000).catch(() => false);

async function withBrowser(work) {
  const tsaagan = await new Tsaagan(channel, {
    env,
    browserFlags: [...STEADY_WINDOW, '--start-maximized'],
    screen: '1500x1000',
  }).prepare();
  try {
    await tsaagan.start();
    await work(tsaagan);
  } finally {
    await tsaagan.close();
  }
}

async function showAll(tsaagan) {
  const person = new Person(tsaagan, 40_000);
  const site = await new Site().start();
  await person.calibrate(await tsaagan.open(site.page('<body style="height:100vh">'))).finally(() => site.close());
  for (const task of chosen) {
    const visit = await tsaagan.call('goto', { url: task.url, waitUntil: 'load', timeout: 60_000 });
    if (visit.code === 'dialog_open') await tsaagan.ok('handle_dialog', { accept: true });
    await tsaagan.ok('record_start', { name: task.name, watch: true });
    const slip = await task.show(person, task.shown).catch((error) => error.message);
    task.isShown = !slip && (await holds(task.isDone, task.shown));
    const { path } = await tsaagan.ok('record_stop');
    task.record = readFileSync(path, 'utf8');
    console.log(`\n${task.name}${task.isShown ? '' : `: THE PERSON DID NOT DO IT. ${slip ?? ''}`}`);
    for (const { action, args, expect = '' } of JSON.parse(task.record).steps)
      console.log(' ', action, JSON.stringify(args), expect && JSON.stringify(expect));
  }
}

/** Each variable that holds a value which was shown gets the other value. */
function otherValues({ record, shown, other }) {
  const keyOf = (value) => Object.keys(shown).find((key) => shown[key] === value?.trim());
  const variables = Object.entries(JSON.parse(record).variables);
  return Object.fromEntries(variables.flatMap(([name, value]) => (keyOf(value) ? [[name, other[keyOf(value)]]] : [])));
}

async function replayAll(tsaagan) {
  console.log();
  for (const task of chosen.filter(({ isShown }) => isShown)) {
    const path = tsaagan.file(`${task.name}.json`, task.record);
    const result = await tsaagan.call('replay', { path, var: otherValues(task), confirm: true });
    const isDone = await holds(task.isDone, task.other);
    const failure = result.code === 'needs_human' ? 'stopped for the person' : 'failed';
    const verdict = result.ok ? (isDone ? 'passed' : 'FALSE SUCCESS') : `${failure}: ${result.error}`;
    console.log(task.name, task.record.includes(ACCOUNT.password) ? 'STORED THE PASSWORD' : verdict);
  }
}

await withBrowser(showAll);
await withBrowser(replayAll);
