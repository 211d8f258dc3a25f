// Records jobs on the real apps, restarts Tsaagan, and replays each unedited with other values. The apps' own data
// judges them. Start the apps with `apps.js reset` before each run.
//   node bench/apps/replay.js [PATTERN]    the jobs whose names match; --channel=native for another mode than fresh
//   --record-only                          checks the jobs' own scripts, and replays nothing
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { Tsaagan } from '../../test/support/tsaagan.js';
import { apps } from './replay-jobs.js';
import { ACCOUNT } from './site.js';

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { channel: { type: 'string', default: 'fresh' }, 'record-only': { type: 'boolean' } },
});
const chosen = new RegExp(positionals[0] ?? '');
const tsaagan = await new Tsaagan(options.channel).prepare();

async function eventually(attempt, ms) {
  for (const end = Date.now() + ms; ; await sleep(200)) {
    const answer = await (async () => attempt())().catch(() => undefined);
    if (answer || Date.now() >= end) return answer;
  }
}

/** Looks until it is there. A look is no step, so the record learns nothing of the wait. */
async function see({ text = '', ...asked }) {
  const look = async () => {
    const { matches } = await tsaagan.ok('find', { ...asked, limit: 50 });
    const saying = matches.filter(({ name, value }) => `${name} ${value ?? ''}`.includes(text));
    return saying.find(({ name }) => name === text) ?? saying[0];
  };
  const found = await eventually(look, 20_000);
  if (!found) throw new Error(`Nothing matches ${JSON.stringify({ text, ...asked })}`);
  return found;
}

/** Acts by ref, as a model mostly does, which tells the recorder nothing of how to find the element again. */
const byRef = (verb) => async (query, args) => tsaagan.ok(verb, { ref: (await see(query)).ref, ...args });
const hands = {
  see,
  call: (verb, args) => tsaagan.ok(verb, args),
  click: byRef('click'),
  hover: byRef('hover'),
  check: byRef('check'),
  type: (query, text, args) => byRef('type')(query, { text, ...args }),
  select: (query, value) => byRef('select')(query, { value }),
};

async function signIn({ url, fields: [user, password] }) {
  await tsaagan.ok('goto', { url });
  // Some of the apps keep a sign-in over a restart.
  if ((await tsaagan.ok('find', { selector: password })).count === 0) return;
  if (user) await tsaagan.ok('type', { selector: user, text: ACCOUNT.user });
  await tsaagan.ok('type', { selector: password, text: ACCOUNT.password, submit: true, timeout: 60_000 });
}

/** An app may write its data a moment after it has answered. */
const isDone = (job, values, ms = 3000) => eventually(() => job.isDone(...values), ms);

async function record(app, job) {
  await tsaagan.ok('record_start', { name: job.name });
  const goto = (path) => tsaagan.ok('goto', { url: new URL(path, app.url).href, timeout: 60_000 });
  const problem = await job.steps({ ...hands, goto }, ...job.recorded).then(
    () => undefined,
    (error) => error.message,
  );
  const { path } = await tsaagan.ok('record_stop');
  if (!problem && (await isDone(job, job.recorded))) return path;
  console.log(
    `${job.name}: NOT RECORDED: ${problem?.replace(/\s+/g, ' ').slice(0, 900) ?? 'the app does not have it'}`,
  );
}

/** Gives each variable that holds a recorded value the other one. */
async function replay(job, path) {
  const { variables } = JSON.parse(readFileSync(path, 'utf8'));
  const others = Object.entries(variables).flatMap(([name, value]) =>
    job.recorded.includes(value) ? [[name, job.replayed[job.recorded.indexOf(value)]]] : [],
  );
  if (await isDone(job, job.replayed, 0)) throw new Error(`${job.name} is done already. Reset the apps.`);
  const result = await tsaagan.call('replay', { name: job.name, var: Object.fromEntries(others) });
  const done = await isDone(job, job.replayed);
  const outcome = result.ok ? (done ? 'replayed' : 'FALSE SUCCESS') : 'stopped';
  console.log(`${job.name}: ${outcome}${result.ok ? '' : `${done ? ', though the app has it' : ''}: ${result.error}`}`);
  if (outcome !== 'replayed') console.log(readFileSync(path, 'utf8'));
  return outcome;
}

const outcomes = [];
try {
  for (const app of apps) {
    const jobs = app.jobs.filter(({ name }) => chosen.test(name));
    if (jobs.length === 0) continue;
    const paths = new Map();
    await tsaagan.start();
    await signIn(app);
    for (const job of jobs) paths.set(job, await record(app, job));
    await tsaagan.run('stop');
    if (options['record-only']) continue;
    await tsaagan.start();
    await signIn(app);
    for (const [job, path] of paths) outcomes.push(path ? await replay(job, path) : 'not recorded');
    await tsaagan.run('stop');
  }
} finally {
  await tsaagan.close();
}
const count = (outcome) => `${outcomes.filter((each) => each === outcome).length} ${outcome}`;
console.log(['replayed', 'stopped', 'FALSE SUCCESS', 'not recorded'].map(count).join(', '));
if (outcomes.includes('FALSE SUCCESS')) process.exitCode = 1;
